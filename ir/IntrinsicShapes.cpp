#include "ir/IntrinsicShapes.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace lanefuzz {

/// Whether \p F works lane by lane, and gives other lanes than it takes.
static bool mixesLaneCounts(const Function &F) {
  auto CountOf = [](Type *Ty) {
    return Ty->isVectorTy() ? cast<VectorType>(Ty)->getElementCount()
                            : ElementCount::getFixed(0);
  };
  return isTriviallyVectorizable(F.getIntrinsicID()) && !F.arg_empty() &&
         !F.getReturnType()->isStructTy() &&
         CountOf(F.getReturnType()) != CountOf(F.getArg(0)->getType());
}

/// Where an intrinsic has one integer of any width: 0 is its result, and its
/// operands follow. LLVM's tables cannot tell that from a vector of integers.
static std::optional<unsigned> placeOfScalar(StringRef Name) {
  return StringSwitch<std::optional<unsigned>>(Name)
      .EndsWith("cttz.elts", 0)
      .Case("vscale", 0)
      .Case("get.vector.length", 1)
      .Case("get.active.lane.mask", 1)
      .EndsWith("powi", 2)
      .Case("vp.strided.load", 2)
      .Case("vp.strided.store", 3)
      .StartsWith("mem", 3)
      .Default(std::nullopt);
}

absl::Status checkIntrinsicShape(const Function &F) {
  if (!F.getIntrinsicID() || F.isTargetIntrinsic())
    return absl::OkStatus();
  StringRef Name = Intrinsic::getBaseName(F.getIntrinsicID());
  Name.consume_front("llvm.");
  Name.consume_front("experimental.");
  const ArrayRef<Type *> Types = F.getFunctionType()->subtypes();
  if (Name.contains("partial.reduce.") &&
      !all_of(Types, std::mem_fn(&Type::isVectorTy)))
    return failure(F.getName() + " takes only vectors");
  if (mixesLaneCounts(F))
    return failure(F.getName() + " must give as many lanes as it takes");
  if (const std::optional<unsigned> Place = placeOfScalar(Name);
      Place && *Place < Types.size() && Types[*Place]->isVectorTy())
    return failure(F.getName() + " has a vector where a scalar belongs");
  return absl::OkStatus();
}

} // namespace lanefuzz
