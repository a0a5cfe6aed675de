// Reductions of types, toward few lanes and common elements.

#include "ir/Retype.h"
#include "support/VectorTypes.h"
#include "triage/reduce/Reduction.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

static SmallSetVector<VectorType *, 8> vectorsIn(const Function &F) {
  SmallSetVector<VectorType *, 8> Found;
  auto Add = [&](Type *Ty) {
    if (auto *Vector = dyn_cast<VectorType>(Ty))
      Found.insert(Vector);
  };
  for_each(F.getFunctionType()->params(), Add);
  for (const Instruction &I : instructions(F))
    forEachType(I, Add);
  return Found;
}

/// One lane is a special case for LLVM and looks like one to a reader, so two
/// count as simpler. So does any power of two, against any other count.
static bool isSimpler(unsigned Lanes, unsigned Than) {
  auto Rank = [](unsigned Count) {
    return std::pair(Count == 1 || !isPowerOf2_32(Count),
                     Count == 1 ? 4 : Count);
  };
  return Lanes > 1 && Rank(Lanes) < Rank(Than);
}

bool narrowLanes(Program &P, Selection &Chosen) {
  for (Function *F : editableFunctions(P)) {
    SmallSetVector<unsigned, 4> Counts;
    for (VectorType *Ty : vectorsIn(*F))
      Counts.insert(lanesOf(Ty));
    if (Counts.empty())
      continue;
    if (Counts.size() > 1 &&
        all_of(Counts,
               [](unsigned Count) { return Count % 2 == 0 && Count > 2; }) &&
        Chosen.take())
      return changeLanes(
          *F, [](ElementCount Old) { return Old.divideCoefficientBy(2); });
    for (const unsigned From : Counts)
      for (const unsigned To :
           {2U, 4U, llvm::bit_floor(From - 1), llvm::bit_ceil(From), 3U})
        if (isSimpler(To, From) && Chosen.take())
          return changeLanes(*F, [&](ElementCount Old) {
            return Old.getKnownMinValue() == From
                       ? ElementCount::get(To, Old.isScalable())
                       : Old;
          });
    const auto Vectors = vectorsIn(*F);
    if (any_of(Vectors, [](Type *Ty) { return Ty->isScalableTy(); }) &&
        Chosen.take())
      return changeLanes(*F, [](ElementCount Old) {
        return ElementCount::getFixed(Old.getKnownMinValue());
      });
  }
  return false;
}

bool narrowElements(Program &P, Selection &Chosen) {
  LLVMContext &Context = P.context();
  // From the simplest on. An element that is not listed comes after them all.
  const SmallVector<Type *> Integers = {
      Type::getInt8Ty(Context), Type::getInt16Ty(Context),
      Type::getInt32Ty(Context), Type::getInt64Ty(Context)};
  const SmallVector<Type *> Floats = {Type::getFloatTy(Context),
                                      Type::getDoubleTy(Context),
                                      Type::getHalfTy(Context)};
  for (Function *F : editableFunctions(P)) {
    SmallSetVector<Type *, 4> Elements;
    for (VectorType *Ty : vectorsIn(*F))
      Elements.insert(Ty->getElementType());
    for (Type *From : Elements) {
      // A mask that could be integers is as plain as they are.
      if (From->isIntegerTy(1))
        continue;
      for (Type *To : From->isFloatingPointTy() ? Floats : Integers) {
        if (To == From)
          break;
        if (Chosen.take())
          return changeElement(*F, From, To);
      }
    }
  }
  return false;
}

} // namespace lanefuzz
