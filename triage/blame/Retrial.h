// Makes the call that went wrong again, with a part of LLVM turned off.

#ifndef LANEFUZZ_TRIAGE_BLAME_RETRIAL_H
#define LANEFUZZ_TRIAGE_BLAME_RETRIAL_H

#include "triage/Failure.h"

namespace lanefuzz {

class Retrial {
public:
  /// \p Call names the one call of \p P that goes wrong.
  Retrial(const Program &P, const CallPlan &Call, const Toolchain &Tools)
      : P(P), Call(Call), Tools(Tools) {}

  /// Turning a step off may break what relies on it, which says nothing.
  enum class Answer : uint8_t { Right, Wrong, CannotTell };

  /// With \p Options added to the flags, and the steps of \p Veto left out.
  Answer run(llvm::StringRef Options, uint64_t Veto = 0) const;
  /// What a compile with \p Options prints.
  std::string logWith(llvm::StringRef Options) const;

  const Program &P;
  const CallPlan Call;
  const Toolchain &Tools;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_RETRIAL_H
