#include "ir/Retype.h"

#include "compat/Ir.h"
#include "ir/FunctionEditor.h"
#include "ir/IntrinsicSignature.h"
#include "support/VectorTypes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace lanefuzz {

namespace {
class Retyper {
public:
  Retyper(Function &Old, TypeMap Map)
      : Old(Old), Map(Map), B(Old.getContext()) {}
  bool run();

private:
  Type *type(Type *Ty);
  Constant *constant(Constant *C, Type *To);
  Value *value(Value *V);
  Value *rewrite(Instruction &I);
  Value *rewriteCall(CallInst &Call);
  Value *rewriteShuffle(ShuffleVectorInst &Shuffle);
  Value *copy(Instruction &I);

  Function &Old;
  TypeMap Map;
  IRBuilder<NoFolder> B;
  DenseMap<Value *, Value *> Values;
};
} // namespace

Type *Retyper::type(Type *Ty) {
  auto Each = [&](ArrayRef<Type *> Types) {
    return map_to_vector(Types, [&](Type *Part) { return type(Part); });
  };
  if (auto *Struct = dyn_cast<StructType>(Ty); Struct && Struct->isLiteral())
    return StructType::get(Ty->getContext(), Each(Struct->elements()),
                           Struct->isPacked());
  if (auto *Signature = dyn_cast<FunctionType>(Ty))
    return FunctionType::get(type(Signature->getReturnType()),
                             Each(Signature->params()), Signature->isVarArg());
  return Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy() ||
                 Ty->isPtrOrPtrVectorTy()
             ? Map(Ty)
             : Ty;
}

/// Keeps a constant's meaning where it can, and never turns a divisor into
/// zero.
Constant *Retyper::constant(Constant *C, Type *To) {
  if (C->getType() == To)
    return C;
  if (isa<UndefValue>(C))
    return isa<PoisonValue>(C) ? PoisonValue::get(To) : UndefValue::get(To);
  if (C->isNullValue() && !To->isPtrOrPtrVectorTy())
    return Constant::getNullValue(To);
  if (auto *Vector = dyn_cast<VectorType>(To)) {
    if (!C->getType()->isVectorTy())
      C = ConstantVector::getSplat(ElementCount::getFixed(1), C);
    const bool IsSplat = C->getSplatValue() || Vector->isScalableTy();
    SmallVector<Constant *> Lanes;
    for (unsigned Lane = 0; Lane < (IsSplat ? 1 : lanesOf(To)); ++Lane) {
      Constant *Element =
          C->getSplatValue()
              ? C->getSplatValue()
              : C->getAggregateElement(Lane % lanesOf(C->getType()));
      Lanes.push_back(Element ? constant(Element, Vector->getElementType())
                              : nullptr);
    }
    if (is_contained(Lanes, nullptr))
      return nullptr;
    return IsSplat ? ConstantVector::getSplat(Vector->getElementCount(),
                                              Lanes.front())
                   : ConstantVector::get(Lanes);
  }
  if (C->getType()->isVectorTy()) {
    Constant *Lane = C->getAggregateElement(0U);
    return Lane ? constant(Lane, To) : nullptr;
  }
  const auto *Integer = dyn_cast<ConstantInt>(C);
  if (To->isIntegerTy()) {
    const APInt Value = Integer ? Integer->getValue().sextOrTrunc(bitsOf(To))
                                : APInt(bitsOf(To), 1);
    return ConstantInt::get(To, Value.isZero() ? Value + 1 : Value);
  }
  if (!To->isFloatingPointTy())
    return nullptr;
  APFloat Value =
      isa<ConstantFP>(C) ? cast<ConstantFP>(C)->getValueAPF() : APFloat(1.0);
  bool Inexact = false;
  Value.convert(To->getFltSemantics(), APFloat::rmNearestTiesToEven, &Inexact);
  return ConstantFP::get(To, Value);
}

Value *Retyper::value(Value *V) {
  if (auto *C = dyn_cast<Constant>(V))
    return constant(C, type(C->getType()));
  return isa<MetadataAsValue, InlineAsm>(V) ? V : Values.lookup(V);
}

/// For the overloaded types of an intrinsic. Only the language reference keeps
/// VP operations to integers or to floats, and conversions to their direction.
static bool keepsMeaning(ArrayRef<Type *> Before, ArrayRef<Type *> After) {
  auto Direction = [](ArrayRef<Type *> Types) {
    return bitsOf(Types[0]) <=> bitsOf(Types[1]);
  };
  auto AreFloats = [](ArrayRef<Type *> Types) {
    return all_of(Types, std::mem_fn(&Type::isFPOrFPVectorTy));
  };
  if (Before.size() == 2 && AreFloats(Before))
    return AreFloats(After) && Direction(Before) == Direction(After);
  // What takes nothing but lanes of pointers only moves them.
  if (Before.size() == 1 && Before[0]->isVectorTy() &&
      Before[0]->isPtrOrPtrVectorTy())
    return true;
  const bool Converts =
      Before.size() > 1 && Before[0]->isVectorTy() && Before[1]->isVectorTy();
  return all_of(zip(Before, After), [&](const auto &Pair) {
    const auto [From, To] = Pair;
    return From->isIntOrIntVectorTy() == To->isIntOrIntVectorTy() &&
           From->isPtrOrPtrVectorTy() == To->isPtrOrPtrVectorTy() &&
           (Before.size() == 1 || bitsOf(From) == bitsOf(To) ||
            (!Converts && From->isVectorTy() && bitsOf(From) != 1));
  });
}

Value *Retyper::rewriteCall(CallInst &Call) {
  Function *Callee = Call.getCalledFunction();
  if (!Callee || Callee->isVarArg() || Call.hasOperandBundles())
    return nullptr;
  Module &M = *Old.getParent();
  auto *Signature = cast<FunctionType>(type(Call.getFunctionType()));
  if (const Intrinsic::ID ID = Callee->getIntrinsicID()) {
    const SmallVector<Type *> Before = compat::overloadsOf(*Callee);
    SmallVector<Type *> After;
    for (Type *Overload : Before)
      After.push_back(type(Overload));
    if (!keepsMeaning(Before, After))
      return nullptr;
    if (!IntrinsicSignature(ID).instantiate(M.getContext(), After))
      return nullptr;
    Callee = compat::declareIntrinsic(M, ID, After);
  } else if (Signature != Call.getFunctionType()) {
    Callee =
        Function::Create(Signature, Function::ExternalLinkage, "callee", M);
  }
  SmallVector<Value *> Arguments;
  for (const auto &[Argument, Wanted] :
       zip(Call.args(), Callee->getFunctionType()->params())) {
    Value *New = isa<Constant>(Argument)
                     ? constant(cast<Constant>(Argument), Wanted)
                     : value(Argument);
    if (!New || New->getType() != Wanted)
      return nullptr;
    Arguments.push_back(New);
  }
  if (Callee->getReturnType() != Signature->getReturnType())
    return nullptr;
  CallInst *New = B.CreateCall(Callee, Arguments);
  New->setAttributes(Call.getAttributes());
  New->setCallingConv(Call.getCallingConv());
  New->copyIRFlags(&Call);
  return New;
}

Value *Retyper::rewriteShuffle(ShuffleVectorInst &Shuffle) {
  Value *First = value(Shuffle.getOperand(0)),
        *Second = value(Shuffle.getOperand(1));
  Type *Result = type(Shuffle.getType());
  if (!First || !Second ||
      Result->isScalableTy() != First->getType()->isScalableTy())
    return nullptr;
  const int Lane = std::max(Shuffle.getMaskValue(0), 0);
  if (!First->getType()->isVectorTy())
    return Result->isVectorTy() ? B.CreateVectorSplat(lanesOf(Result), First)
           : Lane               ? Second
                                : First;
  if (!Result->isVectorTy())
    return B.CreateExtractElement(First, Lane % lanesOf(First->getType()));
  const int Before =
      static_cast<int>(lanesOf(Shuffle.getOperand(0)->getType()));
  const int After = static_cast<int>(lanesOf(First->getType()));
  SmallVector<int> Mask;
  for (unsigned Lane = 0; Lane < lanesOf(Result); ++Lane) {
    const int Source = Shuffle.getMaskValue(Lane % lanesOf(Shuffle.getType()));
    Mask.push_back(Source < 0
                       ? Source
                       : Source % Before % After + Source / Before * After);
  }
  return ShuffleVectorInst::isValidOperands(First, Second, Mask)
             ? B.CreateShuffleVector(First, Second, Mask)
             : nullptr;
}

Value *Retyper::copy(Instruction &I) {
  SmallVector<Value *> Operands;
  for (Use &Operand : I.operands()) {
    auto *Number = dyn_cast<ConstantInt>(Operand);
    const bool IsLane = isa<ExtractElementInst, InsertElementInst>(I) &&
                        &Operand == I.op_end() - 1;
    if (IsLane && !Number && type(Operand->getType())->isVectorTy())
      return nullptr;
    if (Number && IsLane)
      Operands.push_back(ConstantInt::get(
          Number->getType(), Number->getLimitedValue() %
                                 lanesOf(type(I.getOperand(0)->getType()))));
    else
      Operands.push_back(Number && isa<GetElementPtrInst, AllocaInst>(I)
                             ? Number
                             : value(Operand));
  }
  if (is_contained(Operands, nullptr))
    return nullptr;
  // The verifier does not check that these results suit their operands.
  if ((isa<CmpInst>(I) && type(I.getType()) != CmpInst::makeCmpResultType(
                                                   Operands[0]->getType())) ||
      (isa<ExtractElementInst>(I) &&
       type(I.getType()) != Operands[0]->getType()->getScalarType()))
    return nullptr;
  // Shifting by the width or more would make the result poison.
  if (const auto *Amount =
          I.isShift() ? dyn_cast<Constant>(Operands[1]) : nullptr;
      Amount && bitsOf(Amount->getType()) < bitsOf(I.getType()) &&
      Amount->getType()->isIntOrIntVectorTy())
    Operands[1] =
        ConstantInt::get(Amount->getType(), bitsOf(Amount->getType()) / 2);
  if (isa<GetElementPtrInst, AllocaInst, SwitchInst>(I) &&
      any_of(zip(I.operand_values(), Operands),
             [](const auto &Pair) {
               return std::get<0>(Pair)->getType()->isVectorTy() !=
                      std::get<1>(Pair)->getType()->isVectorTy();
             }) &&
      !isa<VectorType>(I.getType()))
    return nullptr;
  // The verifier takes the type of its flag for granted.
  if (isa<AtomicCmpXchgInst>(I) && type(B.getInt1Ty()) != B.getInt1Ty())
    return nullptr;
  Instruction *New = I.clone();
  New->mutateType(type(I.getType()));
  for (const auto &[Index, Operand] : enumerate(Operands))
    New->setOperand(Index, Operand);
  if (auto *Slot = dyn_cast<AllocaInst>(New))
    Slot->setAllocatedType(type(Slot->getAllocatedType()));
  return B.Insert(New);
}

Value *Retyper::rewrite(Instruction &I) {
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return B.CreatePHI(type(Phi->getType()), Phi->getNumIncomingValues());
  if (auto *Call = dyn_cast<CallInst>(&I))
    return rewriteCall(*Call);
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return rewriteShuffle(*Shuffle);
  if (isa<ExtractElementInst, InsertElementInst>(I) &&
      !type(I.getOperand(0)->getType())->isVectorTy())
    return value(I.getOperand(isa<InsertElementInst>(I)));
  if (!isa<CastInst>(I))
    return isa<CallBase>(I) || I.isEHPad() ? nullptr : copy(I);
  Value *Source = value(I.getOperand(0));
  Type *To = type(I.getType());
  if (!Source || Source->getType() == To)
    return Source;
  using enum Instruction::CastOps;
  const Instruction::CastOps Opcode = cast<CastInst>(I).getOpcode();
  const bool IsResize =
      is_contained({Trunc, ZExt, SExt, FPTrunc, FPExt}, Opcode);
  for (const Instruction::CastOps Choice :
       {Opcode, Trunc, ZExt, FPTrunc, FPExt})
    if ((Choice == Opcode || IsResize) &&
        CastInst::castIsValid(Choice, Source, To)) {
      Instruction *New = B.Insert(CastInst::Create(Choice, Source, To));
      if (Choice == Opcode)
        New->copyIRFlags(&I);
      return New;
    }
  return nullptr;
}

bool Retyper::run() {
  Function *New =
      Function::Create(cast<FunctionType>(type(Old.getFunctionType())),
                       Old.getLinkage(), "", Old.getParent());
  New->copyAttributesFrom(&Old);
  for (const auto &[From, To] : zip(Old.args(), New->args()))
    Values[&From] = &To;
  // In this order only phis use values that have not been rewritten yet.
  const ReversePostOrderTraversal<Function *> Blocks(&Old);
  for (BasicBlock *Block : Blocks)
    Values[Block] = BasicBlock::Create(Old.getContext(), "", New);
  for (BasicBlock *Block : Blocks) {
    B.SetInsertPoint(cast<BasicBlock>(Values[Block]));
    for (Instruction &I : *Block) {
      Value *Rewritten = rewrite(I);
      if (!Rewritten)
        return false;
      Values[&I] = Rewritten;
    }
  }
  for (BasicBlock *Block : Blocks)
    for (PHINode &Phi : Block->phis())
      for (const auto &[Incoming, From] :
           zip(Phi.incoming_values(), Phi.blocks())) {
        Value *NewIncoming = value(Incoming), *NewFrom = Values.lookup(From);
        if (!NewIncoming || !NewFrom)
          return false;
        cast<PHINode>(Values[&Phi])
            ->addIncoming(NewIncoming, cast<BasicBlock>(NewFrom));
      }
  New->takeName(&Old);
  Old.eraseFromParent();
  dropUnusedDeclarations(*New->getParent());
  return true;
}

bool retype(Function &F, TypeMap Map) { return Retyper(F, Map).run(); }

bool changeElement(Function &F, Type *From, Type *To) {
  return retype(F, [&](Type *Ty) {
    // Conditions and addresses must stay what they are.
    const bool Keep =
        Ty->getScalarType() != From || Ty->isIntegerTy(1) || Ty->isPointerTy();
    return Keep ? Ty : Ty->getWithNewType(To);
  });
}

bool changeLanes(Function &F, function_ref<ElementCount(ElementCount)> Map) {
  return retype(F, [&](Type *Ty) {
    auto *Vector = dyn_cast<VectorType>(Ty);
    return Vector ? VectorType::get(Vector->getElementType(),
                                    Map(Vector->getElementCount()))
                  : Ty;
  });
}

bool unwrapSingleLanes(Function &F) {
  return retype(F, [](Type *Ty) {
    return isa<FixedVectorType>(Ty) && lanesOf(Ty) == 1 ? Ty->getScalarType()
                                                        : Ty;
  });
}

} // namespace lanefuzz
