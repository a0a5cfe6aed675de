// Mutations of addresses.

#include "mutators/mutate/Mutations.h"

using namespace llvm;

namespace lanefuzz {

static bool isPlainAccess(Instruction &I) {
  if (!isa<LoadInst, StoreInst>(I) || I.isVolatile() || I.isAtomic())
    return false;
  Type *Ty = getLoadStoreType(&I);
  return (Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy()) &&
         bitsOf(Ty) >= 8;
}

/// \p Ty, a part of it, or other lanes in the same bits.
static Type *overlapping(Type *Ty, Random &Rng) {
  auto *Vector = dyn_cast<VectorType>(Ty);
  const unsigned Way = Rng.below(8);
  if (Way == 0)
    return Ty->getScalarType();
  if (Way == 1 && bitsOf(Ty) > 8)
    return Ty->getWithNewType(
        Type::getIntNTy(Ty->getContext(), bitsOf(Ty) / 2));
  if (Way == 2 && Vector && lanesOf(Ty) > 1)
    return withLanes(Vector, lanesOf(Ty) / 2);
  if (Way == 3 && Vector && bitsOf(Ty) > 8)
    return withLanes(withIntegers(Vector, bitsOf(Ty) / 2), 2 * lanesOf(Ty));
  return Ty;
}

bool accessNearby(MutationContext &C) {
  Instruction *Old = C.pickInstruction(isPlainAccess);
  return Old && C.edit([&](const Workbench &Bench) {
    Builder B(Bench, C.Rng.percent(50) ? *Old : *Old->getNextNode());
    Type *Whole = getLoadStoreType(Old), *Ty = overlapping(Whole, C.Rng);
    Value *Address = getLoadStorePointerOperand(Old);
    // A pointer of its own may be the same one.
    if (C.Rng.percent(12))
      Address = Bench.Editor.addArgument(Address->getType());
    else if (C.Rng.percent(75))
      Address = B.CreateConstGEP1_64(
          C.Rng.pick({Whole, Whole, Ty, Whole->getScalarType()}), Address,
          C.Rng.pick({1, 1, 1, 2, -1}));
    if (C.Rng.percent(45)) {
      B.CreateAlignedLoad(Ty, Address, Align(1));
      return true;
    }
    if (isa<StoreInst>(Old) && C.Rng.percent(40))
      B.prefer(Old->getOperand(0));
    B.CreateAlignedStore(B.operand(Ty), Address, Align(1));
    return true;
  });
}

/// What it loads or, if it has no result, its operands that are like the first.
static SmallVector<Type *> typesMovedBy(const Instruction &Access) {
  Type *Result = Access.getType();
  if (Result->isStructTy())
    return to_vector(Result->subtypes());
  if (!Result->isVoidTy())
    return {Result};
  SmallVector<Type *> Stored;
  for (const Value *Each : Access.operand_values())
    if (Each->getType() == Access.getOperand(0)->getType())
      Stored.push_back(Each->getType());
  return Stored;
}

/// An integer operand of something that follows \p Access, and works on what it
/// loads. May be null.
static Use *operandBeside(const MutationContext &C, Instruction &Access) {
  SmallPtrSet<const Value *, 8> Loaded = {&Access};
  for (Instruction *I = Access.getNextNode(); I; I = I->getNextNode())
    if (any_of(I->operand_values(),
               [&](Value *Each) { return Loaded.contains(Each); }))
      Loaded.insert(I);
  return C.pickOperand([&](Use &Operand) {
    return Operand->getType()->isIntegerTy() && !Loaded.contains(Operand) &&
           Loaded.contains(Operand.getUser()) &&
           isa<BinaryOperator, ICmpInst>(Operand.getUser());
  });
}

/// Moves a pointer past what an access through it touches, as a loop does.
/// Backends fold that into the access, which then has one more result.
bool advancePointer(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    return Operand->getType()->isPointerTy() &&
           cast<Instruction>(Operand.getUser())->mayReadOrWriteMemory();
  });
  return Edge && C.edit([&](const Workbench &Bench) {
    auto *Access = cast<Instruction>(Edge->getUser());
    const SmallVector<Type *> Moved = typesMovedBy(*Access);
    if (Moved.empty() || !Moved.front()->isSized())
      return false;
    Builder B(Bench, *Access);
    // Some accesses move one lane of each vector.
    Value *Next = B.CreateGEP(
        C.Rng.percent(70) ? Moved.front() : Moved.front()->getScalarType(),
        *Edge,
        C.Rng.percent(70) ? B.getInt64(Moved.size())
                          : B.variable(B.getInt64Ty()));
    if (Use *Other = C.Rng.percent(70) ? operandBeside(C, *Access) : nullptr)
      Other->set(B.CreatePtrToInt(Next, Other->get()->getType()));
    else
      Builder(Bench, *Access->getParent()->getTerminator()).store(Next);
    if (C.Rng.percent(40))
      Edge->set(Next);
    dropDeadCode(C.F);
    return true;
  });
}

} // namespace lanefuzz
