// Once a bug is known, hitting it again costs a process and hides the bugs
// behind it. This learns which operations fail, and mostly avoids them.

#ifndef LANEFUZZ_MUTATORS_STEERING_H
#define LANEFUZZ_MUTATORS_STEERING_H

#include "ir/Input.h"
#include "support/Random.h"

#include <array>
#include <cstdint>
#include <vector>

namespace lanefuzz {

/// Starts as zero bytes and holds no pointers, so that jobs can share one. They
/// may then lose an update now and then, which only delays the learning.
class Steering {
public:
  /// Whether \p P is worth compiling. A few risky programs are, to notice what
  /// was wrongly suspected.
  bool allows(const Program &P, Random &Rng) const;

  /// Whether an operation of \p P has been seen to fail by itself.
  bool holdsKnownFault(const Program &P) const;

  void notePass(const Program &P);

  /// Finds out what in \p P is to blame, by giving operations one at a time to
  /// \p FailsAlone.
  void noteFailure(const Program &P,
                   llvm::function_ref<bool(const Program &)> FailsAlone);

private:
  enum class Status : uint8_t {
    Untried,
    PassedAmongOthers,
    PassedAlone,
    FailedAlone
  };
  struct Tally {
    uint8_t Failures;
    uint8_t Passes;
  };
  struct Keys;

  static std::vector<Keys> keysOf(const Program &P);
  void count(uint64_t Key, bool Failed);
  void learn(const Keys &Operation, Status Learnt);
  double riskOf(const Keys &Operation) const;

  // Indexed by hash. The rare collision misjudges one operation.
  std::array<Status, 1U << 24> Statuses;
  std::array<Tally, 1U << 23> Tallies;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_STEERING_H
