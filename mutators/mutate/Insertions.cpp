// Mutations that add an operation, or put one in the place of another.

#include "ir/Retype.h"
#include "mutators/TargetIntrinsics.h"
#include "mutators/mutate/Mutations.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

/// Puts an operation between a value and one of its uses.
static bool insertOnEdge(const Workbench &Bench, ArrayRef<Operation> Table,
                         Use &Edge) {
  Builder B(Bench, *cast<Instruction>(Edge.getUser()));
  auto *Ty = cast<VectorType>(Edge->getType());
  B.prefer(Edge);
  Value *Result = buildOperation(B, Table, Ty);
  if (!Result || Result->getType()->isVoidTy())
    return Result;
  // What is returned or stored can simply change its type.
  if (isa<ReturnInst>(Edge.getUser()) && Bench.Editor.soleReturn())
    Bench.Editor.setResult(Result);
  else if (Value *Converted = Result->getType() == Ty || B.Rng.percent(50)
                                  ? B.convert(Result, Ty)
                                  : nullptr)
    Edge.set(Converted);
  return true;
}

bool insertOperation(MutationContext &C, ArrayRef<Operation> Table) {
  return C.edit([&](const Workbench &Bench) {
    Use *Edge = C.pickVectorOperand();
    if (Edge && C.Rng.percent(72))
      return insertOnEdge(Bench, Table, *Edge);

    // A new branch of the computation, which gives a value a second use.
    Builder B(Bench, C.pickPosition());
    VectorType *Ty = randomVector(B.getContext(), Domain::Any, B.Target, C.Rng);
    if (const ArrayRef<Value *> Values = B.available();
        !Values.empty() && C.Rng.percent(85)) {
      Value *Anchor = C.Rng.pick(Values);
      B.prefer(Anchor);
      if (auto *Vector = dyn_cast<VectorType>(Anchor->getType()))
        Ty = Vector;
    }
    return buildOperation(B, Table, Ty) != nullptr;
  });
}

static bool isNumber(const Value *V) {
  return V->getType()->isIntegerTy() || V->getType()->isFloatingPointTy();
}

/// Writes an operation on vectors of one lane, between a scalar and its use if
/// there is one.
static bool insertOnOneLane(MutationContext &C, const Workbench &Bench) {
  // A length or an offset has to stay within its bounds.
  Use *Edge = C.pickOperand([](Use &Operand) {
    return isNumber(Operand) && !isa<Constant>(Operand) &&
           !isa<IntrinsicInst, GetElementPtrInst>(Operand.getUser());
  });
  Builder B(Bench,
            Edge ? *cast<Instruction>(Edge->getUser()) : C.pickPosition());
  Type *Scalar = Edge ? Edge->get()->getType()
                      : randomElement(B.getContext(), Domain::Any, C.Rng);
  auto *Ty = FixedVectorType::get(Scalar, 1);
  SmallVector<Value *> Offered;
  if (Edge)
    Offered.push_back(B.CreateBitCast(*Edge, Ty));
  if (const ArrayRef<Value *> Values = B.available(); !Values.empty())
    if (Value *Other = C.Rng.pick(Values); isNumber(Other))
      Offered.push_back(
          B.CreateBitCast(Other, FixedVectorType::get(Other->getType(), 1)));
  for (Value *Each : Offered)
    B.prefer(Each);

  Value *Result = buildOperation(
      B, C.Rng.percent(25) ? formulaOperations() : pickOperationTable(C.Rng),
      Ty);
  if (!Result)
    return false;
  if (Edge && !Result->getType()->isVoidTy()) {
    if (isa<ReturnInst>(Edge->getUser()) && Bench.Editor.soleReturn())
      Bench.Editor.setResult(Result);
    else if (Value *Converted = B.convert(Result, Ty))
      Edge->set(B.CreateBitCast(Converted, Scalar));
  }
  for (Value *Each : Offered)
    if (Each->use_empty())
      cast<Instruction>(Each)->eraseFromParent();
  return true;
}

/// Gives every operation a scalar form, as vector code has around it and as the
/// legalizer makes of it.
bool insertScalar(MutationContext &C) {
  const std::string Name = C.F.getName().str();
  if (Name.empty() || !C.edit([&](const Workbench &Bench) {
        return insertOnOneLane(C, Bench);
      }))
    return false;
  // Each step replaces the function, and an edit drops one that nothing calls.
  Function *Edited = C.P.module().getFunction(Name);
  if (!Edited || !unwrapSingleLanes(*Edited))
    return false;
  // A vector whose only lane is overwritten has lost that use.
  return MutationContext{C.P,          *C.P.module().getFunction(Name),
                         C.Rng,        C.Configs,
                         C.Intrinsics, C.Sources}
      .edit([](const Workbench &) { return true; });
}

/// Computes a value in another way, from the same operands where they fit.
bool replaceOperation(MutationContext &C) {
  Instruction *Old = C.pickInstruction([](Instruction &I) {
    return I.getType()->isVectorTy() && !isa<PHINode>(I) && !I.isTerminator();
  });
  return Old && C.edit([&](const Workbench &Bench) {
    Builder B(Bench, *Old);
    auto *Ty = cast<VectorType>(Old->getType());
    for (Value *Operand : Old->operand_values())
      if (Operand->getType()->isVectorTy())
        B.prefer(Operand);
    Value *Result = buildOperation(B, pickOperationTable(C.Rng), Ty);
    Result = Result ? B.convert(Result, Ty) : nullptr;
    if (!Result)
      return false;
    Old->replaceAllUsesWith(Result);
    Old->eraseFromParent();
    dropDeadCode(C.F);
    return true;
  });
}

static bool canBeLater(Use &Operand) {
  return !isa<Constant, ExtractValueInst>(Operand) &&
         !Operand->getType()->isPointerTy() &&
         !Operand->getType()->isStructTy() &&
         !isa<InsertValueInst, ReturnInst>(Operand.getUser());
}

/// Passes operands through a later field of a struct. In the DAG their users
/// then read a node whose first result has another type, which shows any code
/// that confuses a node with its first result. The struct is soon folded away,
/// so one compile can try several users.
bool makeLaterResult(MutationContext &C) {
  return C.edit([&](const Workbench &Bench) {
    LLVMContext &Context = C.F.getContext();
    Type *First = C.Rng.pick<Type *>(
        {Type::getInt32Ty(Context), Type::getDoubleTy(Context),
         randomVector(Context, Domain::Any, Bench.Target, C.Rng)});
    const unsigned Wanted = C.Rng.between(1, 8);
    unsigned Done = 0;
    for (; Done < Wanted; ++Done) {
      Use *Edge = C.pickOperand([&](Use &Operand) {
        return canBeLater(Operand) && Operand->getType() != First;
      });
      if (!Edge)
        break;
      Builder B(Bench, *cast<Instruction>(Edge->getUser()));
      Value *Pair =
          PoisonValue::get(StructType::get(First, Edge->get()->getType()));
      Edge->set(B.CreateExtractValue(B.CreateInsertValue(Pair, *Edge, 1), 1));
    }
    return Done > 0;
  });
}

/// Adds a guess at a target intrinsic, on a machine that has most.
bool guessIntrinsic(MutationContext &C) {
  C.P.Config = C.Configs.pickRich(C.Rng);
  return C.edit([&](const Workbench &Bench) {
    Builder B(Bench, C.F.front().front());
    return B.Intrinsics.guess(B, Intrinsic::not_intrinsic) != nullptr;
  });
}

/// Copies \p V and the \p Depth instructions behind it, on other inputs.
static Value *twinOf(Builder &B, Value *V, unsigned Depth) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == 0 || isa<PHINode, AllocaInst>(I) || I->isTerminator() ||
      I->isEHPad())
    return B.variable(V->getType());
  Instruction *Twin = I->clone();
  bool IsFirst = true;
  for (const Use &Operand : I->operands())
    if (!isa<Constant>(Operand) && acceptsAnyValue(Operand) &&
        (std::exchange(IsFirst, false) || B.Rng.percent(50)))
      Twin->setOperand(Operand.getOperandNo(), twinOf(B, Operand, Depth - 1));
  return B.Insert(Twin);
}

/// Makes an operand the same way as another operand of its user, or as that
/// user itself. Many combines match f(a) with f(b), or f(f(a)).
bool mirror(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    return !Operand->getType()->isPointerTy() &&
           !cast<Instruction>(Operand.getUser())->isTerminator();
  });
  if (!Edge)
    return false;
  auto *User = cast<Instruction>(Edge->getUser());
  SmallVector<Value *> Models;
  for (Value *Each : User->operand_values())
    if (Each != *Edge && isa<Instruction>(Each) &&
        Each->getType() == Edge->get()->getType())
      Models.append(2, Each);
  if (User->getType() == Edge->get()->getType())
    Models.push_back(User);
  return !Models.empty() && C.edit([&](const Workbench &Bench) {
    Builder B(Bench, *User);
    Value *Model = C.Rng.pick(Models);
    if (Model == User || C.Rng.percent(30))
      B.prefer(*Edge);
    Edge->set(twinOf(B, Model, Model == User ? 1 : C.Rng.between(1, 3)));
    dropDeadCode(C.F);
    return true;
  });
}

} // namespace lanefuzz
