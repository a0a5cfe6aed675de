// Near misses in memory: accesses that nearly meet, or nearly do not.

#include "mutators/near/NearMisses.h"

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

} // namespace lanefuzz
