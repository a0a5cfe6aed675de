#include "execution/Subject.h"

#include "execution/SelfContained.h"
#include "support/VectorTypes.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<std::unique_ptr<Subject>>
Subject::of(const Program &Whole, const Function &F, unsigned Bits,
            std::optional<unsigned> Turn) {
  LET_OR_RETURN(Chip, Hardware::of(Whole.Config, F));
  // The longer a vector, the more it costs, so the short ones come oftener.
  constexpr std::array Rota = {0U, 1U, 0U, 2U, 0U, 1U, 0U, 1U,
                               2U, 0U, 1U, 3U, 0U, 1U, 2U, 4U};
  if (Turn)
    Chip.Lengths = {
        Chip.Lengths[Rota[*Turn % Rota.size()] % Chip.Lengths.size()]};
  else if (Bits)
    Chip.Lengths = {
        std::clamp(Bits, Chip.Lengths.front(), Chip.Lengths.back())};
  const unsigned MaxVScale = Chip.vscaleAt(Chip.Lengths.back());
  auto Made =
      std::make_unique<Subject>(Whole.extract(F, /*WithCallees=*/true), Chip);
  for (const Function &Each : Made->P.module())
    Made->Names[&Each] = Each.getName();
  RETURN_IF_ERROR(makeSelfContained(Made->P, MaxVScale));
  LET_OR_RETURN(Reference, Evaluator::of(Made->P.module()));
  LET_OR_RETURN(Calls, Harness::of(Made->P, MaxVScale));
  Made->Reference = std::move(Reference);
  Made->Calls = std::move(Calls);
  return Made;
}

bool Subject::dependsOnLength() const {
  bool Depends = false;
  for (const Function &F : P.module()) {
    Depends |= F.isTargetIntrinsic() || F.getName().contains("vscale") ||
               F.getName().contains("vector.length") ||
               any_of(F.getFunctionType()->subtypes(),
                      [](Type *Ty) { return Ty->isScalableTy(); });
    for (const Instruction &I : instructions(F)) {
      forEachType(I, [&](Type *Ty) { Depends |= Ty->isScalableTy(); });
      if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
        Depends |= Address->getSourceElementType()->isScalableTy();
      if (const auto *Slot = dyn_cast<AllocaInst>(&I))
        Depends |= Slot->getAllocatedType()->isScalableTy();
    }
  }
  return Depends;
}

} // namespace lanefuzz
