// Evaluates a function on numbered sets of arguments.

#ifndef LANEFUZZ_EXECUTION_HARNESS_TRIALS_H
#define LANEFUZZ_EXECUTION_HARNESS_TRIALS_H

#include "execution/harness/Arguments.h"
#include "execution/harness/Placement.h"
#include "execution/harness/Solving.h"

namespace lanefuzz {

class Trials {
public:
  /// \p Oracle may be null.
  Trials(const Harness &Calls, const Hardware &Chip, const Evaluator &Reference,
         CallOracle *Oracle)
      : Calls(Calls), Chip(Chip), Reference(Reference), Oracle(Oracle) {}

  /// Nothing if this set is undefined, or does not apply. The numbers decide
  /// all.
  std::optional<Trial> evaluate(unsigned Set, unsigned VScale);
  /// Whether the calls so far have shown that every call is undefined.
  bool isSurelyUndefined() const;

  /// Code that may run in any rounding mode is tried in all, unless this is
  /// set.
  bool KeepsDefaultRounding = false;

private:
  struct Choices {
    unsigned Set, VScale;
    Placement Places;
    ChosenInputs Inputs;
    decltype(Environment::OnStep) OnStep;
  };

  std::optional<Trial> make(const Choices &Chosen);
  void passArguments(const Choices &Chosen, Trial &Call, Environment &World,
                     unsigned Everything, ArgumentSource &Source) const;
  /// Makes the call in \p World, and stores its result. False if it is
  /// undefined.
  bool run(Environment World, Trial &Call, unsigned Everything,
           Environment *After = nullptr);
  /// The inputs that take each comparison and branch a way that others have
  /// not.
  const std::vector<std::pair<unsigned, ChosenInputs>> &
  steeredAt(unsigned VScale);

  const Harness &Calls;
  const Hardware &Chip;
  const Evaluator &Reference;
  CallOracle *Oracle;
  /// By vscale, each with the set that it changes.
  std::map<unsigned, std::vector<std::pair<unsigned, ChosenInputs>>> Steered;
  bool MetDeadSlot = false;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_HARNESS_TRIALS_H
