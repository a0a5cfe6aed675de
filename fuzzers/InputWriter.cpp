#include "fuzzers/InputWriter.h"

#include "fuzzers/ParentChain.h"

#include "execution/Hardware.h"
#include "triage/reach/CSource.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefuzz {

void InputWriter::keepToExecutable() {
  Configs.keepIf(runsOnAnyEmulator);
  Mutations.Accept = isExecutable;
}

Mutator::Mutant InputWriter::mutate(const Program *Parent, StringRef Donor) {
  const std::optional<Input> Second = storedInput(Donor);
  if (Wanted.isSet()) {
    const SaveAndRestore Condition(
        Mutations.Accept, decltype(Mutations.Accept)([this](const Program &P) {
          return Wanted.isMetBy(P);
        }));
    // A rare operation is found once, and then kept by its descendants.
    const SaveAndRestore Patience(Mutations.FirstAttempts, 100U);
    return Mutations.mutate(Parent, Second ? &*Second : nullptr);
  }
  constexpr unsigned PercentInC = 15;
  if (!Rng.percent(PercentInC))
    return Mutations.mutate(Parent, Second ? &*Second : nullptr);

  // Few mutants of the corpus are still what C can say, so those have their own
  // line.
  const SaveAndRestore Condition(
      Mutations.Accept, decltype(Mutations.Accept)([](const Program &P) {
        return writeC(P, CStyle::Vectors) || writeC(P, CStyle::Loop);
      }));
  const SaveAndRestore Patience(Mutations.FirstAttempts, 12U);
  if (LastInC && countInstructions(LastInC->module()) > 6)
    LastInC.reset();
  Mutator::Mutant Made = Mutations.mutate(LastInC ? &*LastInC : nullptr);
  LastInC = Made.P.clone();
  return Made;
}

} // namespace lanefuzz
