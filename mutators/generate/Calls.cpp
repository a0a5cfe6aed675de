// Where a value has to be in the place that an ABI or a constraint names.

#include "mutators/generate/Operations.h"
#include "targets/Configurations.h"

#include "mutators/Traits.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace lanefuzz {

/// Attributes that change where an argument travels, or what it holds there.
static void describeParameters(Builder &B, CallInst &Call) {
  for (const Argument &Each : Call.getCalledFunction()->args()) {
    Attribute::AttrKind Kind = Attribute::None;
    if (Each.getType()->isIntegerTy() && B.Rng.percent(50))
      Kind = B.Rng.pick({Attribute::SExt, Attribute::ZExt});
    else if (Each.getType()->isPointerTy() && B.Rng.percent(50) &&
             is_contained({CallingConv::Swift, CallingConv::SwiftTail},
                          Call.getCallingConv()))
      Kind = Attribute::SwiftSelf;
    if (!Kind)
      continue;
    Call.getCalledFunction()->addParamAttr(Each.getArgNo(), Kind);
    Call.addParamAttr(Each.getArgNo(), Kind);
  }
}

/// Replaces \p Call with one through a pointer, which may be signed.
static CallInst *madeIndirect(Builder &B, CallInst *Call, bool IsSigned) {
  B.SetInsertPoint(Call);
  Call->setCalledOperand(B.variable(B.getPtrTy()));
  if (IsSigned) {
    CallInst *Plain = Call;
    Call = CallInst::Create(
        Plain,
        OperandBundleDef("ptrauth",
                         std::vector<Value *>{B.getInt32(B.Rng.below(2)),
                                              B.discriminator()}),
        Plain->getIterator());
    Plain->eraseFromParent();
  }
  B.SetInsertPoint(Call->getNextNode());
  return Call;
}

/// Enough arguments may spill to the stack, and a struct has several results.
static Value *call(Builder &B, VectorType *Ty) {
  auto AnyType = [&]() -> Type * {
    if (B.Rng.percent(35))
      return randomElement(B.getContext(), Domain::Any, B.Rng);
    return B.Rng.percent(60)
               ? Ty
               : randomVector(B.getContext(), Domain::Any, B.Target, B.Rng);
  };
  SmallVector<Value *> Arguments(B.Rng.percent(15) ? 9 : 1, B.variable(Ty));
  while (B.Rng.percent(45))
    Arguments.append(B.Rng.percent(12) ? 9 : 1, B.operand(AnyType()));
  Type *Result = AnyType();
  if (B.Rng.percent(45)) {
    SmallVector<Type *> Fields = {Result, Ty};
    if (B.Rng.percent(30))
      Fields.push_back(AnyType());
    B.Rng.shuffle(Fields);
    // A struct with a scalable field may hold nothing else.
    if (any_of(Fields, [](Type *Field) { return Field->isScalableTy(); }))
      Fields.assign(Fields.size(), Ty);
    Result = StructType::get(B.getContext(), Fields);
  }
  const bool CopiesMemory = !Ty->isScalableTy() && B.Rng.percent(10);
  if (CopiesMemory)
    Arguments.insert(Arguments.begin(), B.pointer());
  const bool ReturnsInMemory =
      !CopiesMemory && !Result->isScalableTy() && B.Rng.percent(8);
  if (ReturnsInMemory)
    Arguments.insert(Arguments.begin(), B.pointer());
  const auto Types =
      map_to_vector(Arguments, [](Value *V) { return V->getType(); });
  // No ABI passes a scalable vector among variable arguments.
  const bool IsVariadic =
      none_of(Types, [](Type *Each) { return Each->isScalableTy(); }) &&
      B.Rng.percent(12);
  Function *Callee = B.declare(
      ReturnsInMemory ? B.getVoidTy() : Result,
      ArrayRef(Types).take_front(IsVariadic ? 1 : Types.size()), IsVariadic);
  CallInst *Call = B.CreateCall(Callee, Arguments);
  if (CopiesMemory)
    Call->addParamAttr(0, Attribute::getWithByValType(B.getContext(), Ty));
  if (ReturnsInMemory) {
    const Attribute Where =
        Attribute::getWithStructRetType(B.getContext(), Result);
    Callee->addParamAttr(0, Where);
    Call->addParamAttr(0, Where);
  }
  if (!IsVariadic && B.Rng.percent(15))
    setConvention(*Callee,
                  B.Rng.pick(B.Target.backend().FromClang.Conventions));
  describeParameters(B, *Call);
  if (B.Target.has(B.Target.backend().StreamingFeature) && B.Rng.percent(50))
    toggleTrait(*Callee, B.Target, B.Rng);
  if (B.Rng.percent(3))
    Callee->addFnAttr(Attribute::ReturnsTwice);
  else
    Call->setTailCall(B.Rng.percent(35));
  const bool IsSigned =
      B.Target.has(B.Target.backend().FromClang.SigningFeature) &&
      B.Rng.percent(15);
  return IsSigned || B.Rng.percent(5) ? madeIndirect(B, Call, IsSigned) : Call;
}

/// Empty assembly, which pins a value to a register or to memory.
static Value *inlineAssembly(Builder &B, VectorType *Ty) {
  const bool IsWhole =
      (Ty->isScalableTy() || B.Target.backend().ConstrainsFixedVectors) &&
      bitsOf(Ty) > 1 && !Ty->isPtrOrPtrVectorTy() &&
      fitsRegister(Ty, B.Target.family());
  Type *Data = IsWhole ? static_cast<Type *>(Ty)
                       : B.getIntNTy(B.Rng.pick({8, 16, 32, 64}));
  const std::string Class =
      IsWhole ? B.Target.backend().VectorConstraint.str() : "r";
  const bool ReadsMemory = B.Rng.percent(25);
  SmallVector<Value *> Arguments = {B.operand(Data)};
  std::string Constraints =
      B.Rng.pick({"=", "=&"}) + Class + "," + (B.Rng.percent(50) ? "0" : Class);
  if (ReadsMemory) {
    Arguments.push_back(B.pointer());
    Constraints += ",*m";
  }
  if (B.Rng.percent(25))
    Constraints += B.Rng.pick({",~{memory}", ",~{v8}"});
  auto *Signature = FunctionType::get(
      Data, map_to_vector(Arguments, [](Value *V) { return V->getType(); }),
      false);
  CallInst *Call = B.CreateCall(
      InlineAsm::get(Signature, "", Constraints, B.Rng.percent(50)), Arguments);
  if (ReadsMemory)
    Call->addParamAttr(1, Attribute::get(B.getContext(), Attribute::ElementType,
                                         B.getInt64Ty()));
  return Call;
}

/// Assembly that only prints its operands, in a comment.
static Value *assemblyOperands(Builder &B, VectorType *) {
  SmallVector<Value *> Arguments;
  SmallVector<std::string> Constraints;
  std::string Text;
  for (const unsigned Index : seq(B.Rng.between(1, 2))) {
    const Surroundings::Operand &Row =
        B.Rng.pick(B.Target.backend().FromClang.Operands);
    SMDiagnostic Error;
    Type *Ty = parseType(Row.Type, Error, B.module());
    if (!Row.Immediate)
      Arguments.push_back(B.variable(Ty));
    else if (Ty->isPointerTy())
      Arguments.push_back(ConstantExpr::getGetElementPtr(
          B.getInt8Ty(), B.declare(B.getVoidTy()), B.getInt64(*Row.Immediate)));
    else
      Arguments.push_back(B.number(Ty, *Row.Immediate));
    Constraints.push_back(Row.Constraint.str());
    const StringRef Modifier =
        Row.Modifiers.substr(B.Rng.below(Row.Modifiers.size() + 1), 1);
    Text +=
        formatv(" ${{{0}{1}{2}}", Index, Modifier.empty() ? "" : ":", Modifier);
  }
  return B.CreateCall(
      InlineAsm::get(
          FunctionType::get(
              B.getVoidTy(),
              map_to_vector(Arguments, std::mem_fn(&Value::getType)), false),
          "/*" + Text + " */", join(Constraints, ","), /*hasSideEffects=*/true),
      Arguments);
}

/// A call of a function in the same module, which combines its arguments.
static Value *localCall(Builder &B, VectorType *Ty) {
  if (Ty->isPtrOrPtrVectorTy() || B.getIsFPConstrained())
    return nullptr;
  const unsigned Count = B.Rng.pick({2, 2, 3, 9});
  Type *Passed = B.Rng.percent(20) && !Ty->isScalableTy()
                     ? static_cast<Type *>(ArrayType::get(Ty, 2))
                     : Ty;
  SmallVector<Value *> Arguments(Count - 1, B.variable(Ty));
  Arguments.push_back(B.operand(Ty));
  if (Passed != Ty)
    Arguments.back() = B.CreateInsertValue(
        B.CreateInsertValue(PoisonValue::get(Passed), Arguments.front(), 0),
        Arguments.back(), 1);
  Function *Callee = Function::Create(
      FunctionType::get(
          Ty, map_to_vector(Arguments, std::mem_fn(&Value::getType)), false),
      Function::InternalLinkage, "local", B.module());
  Callee->setCallingConv(
      B.Rng.pick({CallingConv::C, CallingConv::C, CallingConv::Fast}));
  Callee->addFnAttrs(AttrBuilder(
      B.getContext(), B.Editor.function().getAttributes().getFnAttrs()));
  IRBuilder<> Inside(BasicBlock::Create(B.getContext(), "", Callee));
  Value *Last = Callee->getArg(Count - 1);
  Inside.CreateRet(Inside.CreateBinOp(
      Ty->isFPOrFPVectorTy() ? Instruction::FSub : Instruction::Sub,
      Passed == Ty ? Last : Inside.CreateExtractValue(Last, 1),
      Callee->getArg(0)));
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setCallingConv(Callee->getCallingConv());
  return Call;
}

/// A function of libm on one lane. Without errno, it is selected as an
/// operation.
static Value *libraryCall(Builder &B, VectorType *Ty) {
  Type *Element = Ty->getElementType();
  if (!Element->isFloatTy() && !Element->isDoubleTy())
    return nullptr;
  Value *Whole = B.variable(Ty), *Lane = B.lane(Ty);
  SmallVector<Value *> Arguments = {B.CreateExtractElement(Whole, Lane)};
  std::string Name = B.Rng.pick({"sin", "cos", "tan", "sqrt", "fabs", "floor",
                                 "ceil", "trunc", "rint", "nearbyint", "round",
                                 "log2", "exp2", "exp10", "atan", "tanh"});
  if (B.Rng.percent(25)) {
    Name = B.Rng.pick({"fmin", "fmax", "copysign"});
    Arguments.push_back(B.operand(Element));
  }
  CallInst *Call = B.CreateCall(
      B.module().getOrInsertFunction(
          Name + (Element->isFloatTy() ? "f" : ""),
          FunctionType::get(
              Element, SmallVector<Type *>(Arguments.size(), Element), false)),
      Arguments);
  Call->setDoesNotAccessMemory();
  return B.CreateInsertElement(Whole, Call, Lane);
}

/// Keeps several vectors live across a point that leaves them few registers.
static Value *pressure(Builder &B, VectorType *Ty) {
  if (Ty->isPtrOrPtrVectorTy() || bitsOf(Ty) == 1)
    return nullptr;
  SmallVector<Value *> Live = {B.variable(Ty)};
  Value *From = B.pointer();
  for (unsigned Index = B.Rng.pick({2, 3, 4, 10, 20}); Index > 0; --Index)
    Live.push_back(
        B.CreateAlignedLoad(Ty, B.CreateConstGEP1_64(Ty, From, Index - 1),
                            B.alignmentFor(Ty), /*isVolatile=*/true));
  FunctionType *Nothing = FunctionType::get(B.getVoidTy(), false);
  std::string Clobbers = "~{memory}";
  for (unsigned Register = B.Rng.pick({0, 2, 8}); Register < 32; ++Register)
    Clobbers += ",~{v" + std::to_string(Register) + "}";
  if (B.Rng.percent(30)) {
    B.CreateCall(
        InlineAsm::get(Nothing, "", Clobbers, /*hasSideEffects=*/true));
  } else {
    const bool Passes = B.Rng.percent(40);
    Function *Callee =
        B.declare(B.getVoidTy(), ArrayRef<Type *>(Ty).take_front(Passes));
    B.CreateCall(Callee, ArrayRef(Live).take_front(Passes));
    if (B.Rng.percent(50))
      setConvention(*Callee,
                    B.Rng.pick(B.Target.backend().FromClang.Conventions));
    if (B.Target.has(B.Target.backend().StreamingFeature) && B.Rng.percent(70))
      toggleTrait(*Callee, B.Target, B.Rng);
  }
  Value *Result = Live.pop_back_val();
  for (Value *Each : Live)
    Result = Ty->isFPOrFPVectorTy() ? B.CreateFSub(Each, Result)
                                    : B.CreateSub(Each, Result);
  return Result;
}

ArrayRef<Operation> callOperations() {
  static constexpr Operation Rows[] = {
      {"call", 4, Domain::Any, call},
      {"local-call", 1.5, Domain::Any, localCall},
      {"library-call", 1, Domain::Float, libraryCall},
      {"pressure", 3, Domain::Any, pressure},
      {"inline-assembly", 1, Domain::Any, inlineAssembly},
      {"assembly-operands", 0.5, Domain::Any, assemblyOperands},
  };
  return Rows;
}

} // namespace lanefuzz
