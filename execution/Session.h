// The calls of one function: which are made, and whether they come out right.

#ifndef LANEFUZZ_EXECUTION_SESSION_H
#define LANEFUZZ_EXECUTION_SESSION_H

#include "execution/LoneCalls.h"
#include "execution/harness/Subject.h"
#include "execution/harness/Trials.h"

namespace lanefuzz {

/// Which calls to make.
struct CallPlan {
  /// The sets of arguments for each vector length. More sets include fewer.
  static constexpr unsigned FewSets = 8, ManySets = 32;

  /// How many sets of arguments, besides those that are aimed. 0 leaves it to
  /// the toolchain.
  unsigned Sets = 0;
  /// With a turn, one vector length and a few of the aimed sets are tried. They
  /// change from one turn to the next.
  std::optional<unsigned> Turn;
  /// Keeps to the allowed length that is nearest to this, and to one set.
  unsigned Bits = 0;
  std::optional<unsigned> Set;
  CompileOptions Compiles;
  /// For the variants of a program that has not ended: a call gets a twentieth
  /// of the time.
  bool IsHasty = false;
  /// The other functions of a program run only where the first calls them.
  bool OnlyFirst = false;
};

class CallQueue;

struct Session {
  /// A call as the reference has made it, and as the emulator has.
  struct Call {
    std::shared_ptr<const Trial> Expected;
    unsigned Set, Bits;
    Invocation Made;
  };

  /// \p Trusted compiles the lone calls of target intrinsics.
  Session(const Subject *One, Compiler &Trusted, Workshop &Shop)
      : One(One), Shop(Shop), Oracle(One->P, One->Chip, Trusted, Shop),
        Reference(*One->Calls, One->Chip, One->Reference, &Oracle) {}

  /// Evaluates each set of \p Plan and queues its calls, until one has gone
  /// wrong.
  absl::Status makeCalls(const CallPlan &Plan, CallQueue &Queue);
  Invocation invocationOf(const Trial &Expected, unsigned Bits,
                          const LoadableCode &Of) const;
  bool hasRightResult(const Trial &Expected, const Invocation &Made) const;
  bool isRight(const Trial &Expected, const Invocation &Made) const {
    return hasRightResult(Expected, Made) && !wrongExceptions(Expected, Made);
  }
  /// The exceptions that \p Made has got wrong, as Exceptions numbers them.
  unsigned wrongExceptions(const Trial &Expected, const Invocation &Made) const;
  /// Why nothing has been learnt, if no call had a result to compare.
  absl::Status checkCompared() const;

  const Subject *One;
  Workshop &Shop;
  LoneCalls Oracle;
  Trials Reference;
  LoadableCode Code;
  /// The first that has gone wrong. A wrong result wins over wrong flags.
  std::optional<Call> Suspect;
  /// The blocks that the calls with a known effect have entered.
  llvm::SmallPtrSet<const llvm::BasicBlock *, 4> Compared;
  bool WasDefined = false, IsHasty = false;
};

/// Gathers the calls of many functions, so that an emulator gets them in one
/// message.
class CallQueue {
public:
  explicit CallQueue(EmulatorPool &Pool) : Pool(Pool) {}

  /// \p Owner must last until the next flush.
  void add(Session &Owner, Session::Call Next);
  /// Makes the calls, and tells each session of the first that goes wrong.
  void flush();

private:
  EmulatorPool &Pool;
  std::vector<std::pair<Session *, Session::Call>> Waiting;
  size_t Bytes = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_SESSION_H
