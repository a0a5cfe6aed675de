#include "fuzzers/InputWriter.h"

#include "fuzzers/parents/ParentChain.h"

#include "execution/Hardware.h"
#include "ir/Subject.h"
#include "triage/reach/CSource.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefuzz {

void InputWriter::keepToExecutable() {
  Configs.keepIf(runsOnAnyEmulator);
  Mutations.Accept = isExecutable;
}

const Flags &InputWriter::steadyConfig() {
  if (!Steady || Rng.percent(4))
    Steady = Configs.pick(Rng);
  return *Steady;
}

std::optional<Program>
InputWriter::generateOrdinary(ArrayRef<Sketch> Sketches) {
  const Flags &Config = steadyConfig();
  const SaveAndRestore Condition(Mutations.Accept,
                                 decltype(Mutations.Accept)(hasOrdinaryTypes));
  const SaveAndRestore Patience(Mutations.FirstAttempts, 20U);
  if (!Sketches.empty() && Rng.percent(85))
    return Mutations.generate(Config, Rng.pick(Sketches));
  return Mutations.generateShape(Config);
}

Mutator::Mutant InputWriter::mutate(const Program *Parent, StringRef Donor) {
  const std::optional<Input> Second = storedInput(Donor);
  auto MutateKeepingTo = [&](decltype(Mutations.Accept) Fits,
                             unsigned FirstAttempts, const Program *From,
                             const Input *With) {
    const SaveAndRestore Condition(Mutations.Accept, std::move(Fits));
    const SaveAndRestore Patience(Mutations.FirstAttempts, FirstAttempts);
    return Mutations.mutate(From, With);
  };
  // A rare operation is found once, and then kept by its descendants.
  if (Wanted.isSet())
    return MutateKeepingTo(
        [this](const Program &P) { return Wanted.isMetBy(P); },
        /*FirstAttempts=*/100, Parent, Second ? &*Second : nullptr);
  constexpr unsigned PercentInC = 15;
  if (Mutations.StaysNear || !Mutations.Favoured.empty() ||
      !Rng.percent(PercentInC))
    return Mutations.mutate(Parent, Second ? &*Second : nullptr);

  // Few mutants of the corpus are still what C can say, so those have their own
  // line.
  if (LastInC && countInstructions(LastInC->module()) > 6)
    LastInC.reset();
  Mutator::Mutant Made = MutateKeepingTo(
      [](const Program &P) {
        return writeC(P, CStyle::Vectors) || writeC(P, CStyle::Loop);
      },
      /*FirstAttempts=*/12, LastInC ? &*LastInC : nullptr, nullptr);
  LastInC = Made.P.clone();
  return Made;
}

Mutator::Mutant InputWriter::vary(const Program *Parent, StringRef Donor) {
  const SaveAndRestore Near(Mutations.StaysNear, true);
  return mutate(Parent, Donor);
}

} // namespace lanefuzz
