#include "execution/harness/Subject.h"

#include "execution/harness/SelfContained.h"
#include "support/VectorTypes.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<std::unique_ptr<Subject>>
Subject::of(const Program &Whole, const Function &F, unsigned Bits,
            std::optional<unsigned> Turn) {
  Program Part = Whole.extract(F, /*WithCallees=*/true);
  LET_OR_RETURN(Chip, Hardware::of(Part.Config, *Part.module().begin()));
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
  auto Made = std::make_unique<Subject>(std::move(Part), Chip);
  for (const Function &Each : Made->P.module())
    if (!Each.isDeclaration())
      Made->Names[&Each] = Each.getName();
  RETURN_IF_ERROR(makeSelfContained(Made->P, MaxVScale));
  LET_OR_RETURN(Reference, Evaluator::of(Made->P.module()));
  LET_OR_RETURN(Calls, Harness::of(Made->P, Made->Chip));
  Made->Reference = std::move(Reference);
  Made->Calls = std::move(Calls);
  return Made;
}

bool Subject::dependsOnLength() const {
  return Chip.HasState || any_of(P.module(), [](const Function &F) {
           return lanefuzz::dependsOnLength(F);
         });
}

} // namespace lanefuzz
