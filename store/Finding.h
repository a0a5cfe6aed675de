// What the ledger records of one failing input.

#ifndef LANEFUZZ_STORE_FINDING_H
#define LANEFUZZ_STORE_FINDING_H

#include "support/Status.h"

#include "store/Blame.h"
#include "store/Verdict.h"
#include "support/Clock.h"
#include "llvm/Support/JSON.h"

#include <cstdint>
#include <string>
#include <vector>

namespace lanefuzz {

/// What the real llc made of the reproducer.
enum class LlcResult : uint8_t {
  NoLlc,
  Confirmed,
  Sometimes,
  Differently,
  NotReproduced,
  ProbeOnly
};
constexpr auto namesOf(LlcResult) {
  return std::array{"no-llc",         "confirmed",
                    "sometimes",      "fails-differently",
                    "not-reproduced", "probe-only"};
}

/// What an older or unpatched llc made of it.
enum class BaselineResult : uint8_t {
  NotTried,
  Regression,
  AlsoFails,
  CannotTell
};
constexpr auto namesOf(BaselineResult) {
  return std::array{"", "regression", "also-fails", "cannot-tell"};
}

/// The most pressing is the least.
enum class PriorityLevel : uint8_t { High, Medium, Low };
constexpr auto namesOf(PriorityLevel) {
  return std::array{"high", "medium", "low"};
}

/// Who can hit a bug, the most people first.
enum class ReachKind : uint8_t { C, Optimizer, Ir, Unknown, Gap };
constexpr auto namesOf(ReachKind) {
  return std::array{"c", "optimizer", "ir", "", "gap"};
}

/// The compiler that showed a failure.
struct TestedCompiler {
  std::string Llvm;
  bool Assertions = false;
  /// The llc that `--llc` named, if it was not the linked LLVM. No path from a
  /// work directory is ever run.
  std::string Llc;
  /// What follows the names of its tools on the PATH, such as "-22".
  std::string ToolSuffix;
};

/// What happened. It is stored beside the input as it came, and neither is ever
/// changed.
struct Observation {
  Verdict Kind = Verdict::Ok;
  std::string Signature, Log, Recorded;
  /// The report, test or file that the input descends from or, failing that,
  /// the source that wrote it.
  std::string Origin;
  TestedCompiler On;
};

/// Which bug a finding shows, and which others it may be like.
struct Likeness {
  /// Equal for findings that are shown to be one bug.
  std::string Key;
  /// What sets it apart from the others with its key.
  std::string Variety;
  /// Guesses. Bugs that share one are listed side by side, and share nothing
  /// else: the same reduced IR, and the same operations on one class of type.
  std::string ReducedIr, Cause;
  /// The keys and the sites that its reproducer has had on later builds of
  /// LLVM, and the llvmBuildId() of the last.
  std::vector<std::string> LaterKeys;
  std::string FollowedOn;
  /// For wrong code, the key by its function or its operations alone. Ids of
  /// format 2 are made of that.
  std::string BroadKey;
};

struct ReductionState {
  /// When the search came to its end. Empty if it has not.
  std::string Finished;
  /// The search was cut short, and its best so far is stored.
  bool IsPartial = false;
  /// Searches that began and never ended, and the llvmBuildId() that they had.
  int64_t Attempts = 0;
  std::string AttemptedBy;
  /// The time that a campaign has given it, if that was not enough.
  double CutAfterSeconds = 0;
  /// Not stored: it was reduced, but the files of that are gone.
  bool IsLost = false;

  bool hasResult() const { return !Finished.empty() || IsPartial; }
};

struct Reachability {
  ReachKind Kind = ReachKind::Unknown;
  std::string Evidence;
  /// A file that shows it with clang, written from the reduced IR. A user's own
  /// is never here.
  std::string CSource;
};

/// The flags of sibling configurations, and a sentence that sums them up.
struct Scope {
  std::vector<std::string> FailsWith, PassesWith;
  std::string Summary;
  /// For wrong code, on which types and in which modes it shows.
  std::string Condition;
};

/// The code of a miscompile, a program that shows it in IR and in C, and the
/// commands that run that. Without a program, the commands say why there is
/// none.
struct WrongCode {
  std::string Assembly, DemoSource, DemoDriver, DemoCommands;
};

/// An observation, and all that has been derived from it. That may be done
/// again. The list that users see has an Entry for those that are one bug.
struct Finding {
  std::string Id;
  Verdict Kind = Verdict::Ok;
  std::string Signature;
  std::string Title;
  /// The title of the failure alone, without what the reproducer adds to it.
  std::string Headline;
  /// The log of the reproducer, trimmed.
  std::string Log;
  /// For a failure to compile, what llc itself prints, less its backtrace.
  std::string LlcOutput;
  std::string Target, Origin, Recorded;
  /// The rule of the contract that the reproducer breaks, and how; or nothing.
  std::string Excuse;
  LlcResult Confirmation = LlcResult::NoLlc;
  PriorityLevel Priority = PriorityLevel::Low;
  std::string PriorityReason;
  /// It needs no float of 16 bits, no strict one, no intrinsic of a target and
  /// no mode.
  bool IsEveryday = false;
  BaselineResult Baseline = BaselineResult::NotTried;
  /// A line for each other llc that was tried.
  std::vector<std::string> Versions;

  TestedCompiler On;
  Likeness Like;
  ReductionState Reduction;
  Reachability Reach;
  Scope Extent;
  WrongCode Code;
  Blame Fault;

  /// The ids that it has had, and those of the repeats that it stands for.
  std::vector<std::string> FormerIds;
  /// Its id was announced before its key was known, and so stays.
  bool KeepsId = false;

  /// What proves another finding to be the same bug, if that has one of them
  /// too.
  std::vector<std::string> proofs() const;
  bool isConfirmed() const { return Confirmation == LlcResult::Confirmed; }
  bool isReduced() const { return !Reduction.Finished.empty(); }
  bool needsRefining() const {
    return Excuse.empty() && (!isReduced() || Reach.Kind == ReachKind::Unknown);
  }
  bool wasCompared() const {
    return isRegression() || Baseline == BaselineResult::AlsoFails;
  }
  bool isRegression() const { return Baseline == BaselineResult::Regression; }
};

/// The id of the bug with \p Key, which is the same in every work directory.
std::string idOf(llvm::StringRef Key);

llvm::json::Value toJSON(const Observation &Record);
bool fromJSON(const llvm::json::Value &Json, Observation &Record,
              llvm::json::Path Path);
llvm::json::Value toJSON(const Finding &Record);
bool fromJSON(const llvm::json::Value &Json, Finding &Record,
              llvm::json::Path Path);

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_FINDING_H
