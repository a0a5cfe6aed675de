// One bug, as the ledger records it.

#ifndef LANEFUZZ_TRIAGE_FINDING_H
#define LANEFUZZ_TRIAGE_FINDING_H

#include "oracles/Verdict.h"
#include "support/Status.h"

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

enum class RetestOutcome : uint8_t {
  CannotTell,
  Passes,
  Fails,
  FailsDifferently
};
constexpr auto namesOf(RetestOutcome) {
  return std::array{"cannot-tell", "passes", "fails", "fails-differently"};
}

/// One input that shows a bug. The list that users see has an Entry for
/// several.
struct Finding {
  std::string Id;
  Verdict Kind = Verdict::Ok;
  std::string Signature;
  std::string Title;
  /// The title of the failure alone, without what the reproducer adds to it.
  std::string Headline;
  /// The log of the reproducer, trimmed.
  std::string Log;
  /// For a miscompile, a program that shows it and the commands that run that.
  std::string DemoSource;
  std::string DemoCommands;
  /// For a miscompile, the code, and the pass without which it is right.
  std::string Assembly;
  std::string Culprit;
  /// The folders of the tools that its commands name, as a value of PATH. Like
  /// Llc, this is only ever shown.
  std::string Tools;
  std::string Target;
  /// The version of the LLVM that it was triaged on.
  std::string Llvm;
  bool Assertions = false;
  /// The llc that `run --llc` tested, if it was not the linked LLVM. This is
  /// only ever shown: no path from a work directory is run.
  std::string Llc;
  /// The linked LLVM did not show it, so it takes that llc to reduce it.
  bool NeedsLlc = false;
  /// When it was recorded, and when reduced; empty if it has not been.
  std::string Recorded;
  std::string Reduced;
  /// The report, test or file that the input descends from.
  std::string Origin;
  LlcResult Confirmation = LlcResult::NoLlc;
  PriorityLevel Priority = PriorityLevel::Low;
  std::string PriorityReason;
  /// Equal for findings that reduce to the same input.
  std::string ReducedHash;
  /// Equal for findings that probably have one cause, and for those that at
  /// least have the same operations on one backend.
  std::string Cause;
  std::string Operations;
  /// The finding with this signature that came first, unless this is it. That
  /// one lists the variety of each that has been kept, its own among them.
  std::string VariantOf;
  std::vector<std::string> Varieties;

  ReachKind Reach = ReachKind::Unknown;
  std::string ReachEvidence;
  /// The file that shows it with clang.
  std::string CSource;
  /// The C that a user gave, after a RUN line with its command.
  std::string OriginalSource;

  /// The flags of sibling configurations, and a sentence that sums them up.
  std::vector<std::string> FailsWith;
  std::vector<std::string> PassesWith;
  std::string Scope;
  BaselineResult Baseline = BaselineResult::NotTried;
  /// A line for each other llc that was tried.
  std::vector<std::string> Versions;

  /// Reductions that began and never ended, and the llvmBuildId() that they
  /// had.
  int64_t Attempts = 0;
  std::string AttemptedBy;
  /// Not stored: it was reduced, but the files of that are gone.
  bool LostReduction = false;

  bool isConfirmed() const { return Confirmation == LlcResult::Confirmed; }
  /// An old record may have no reach.
  bool needsRefining() const {
    return Reduced.empty() || Reach == ReachKind::Unknown;
  }
  bool isRegression() const { return Baseline == BaselineResult::Regression; }
};

/// The same in every work directory. \p Variety is for a variant.
std::string findingId(llvm::StringRef Signature, llvm::StringRef Variety = "");

/// What a user or another compiler has said of some findings. It changes no
/// status, and of two about the same thing the later counts.
struct Remark {
  static Remark at(const Clock &Time);

  std::string Id;
  std::string Made;
  /// The version of the compiler that gave the answers.
  std::string Llvm;
  /// By finding.
  std::map<std::string, RetestOutcome> Answers;
  std::map<std::string, std::string> Muted;
  std::vector<std::string> Unmuted;
};

/// What one command did to a work directory.
struct RunRecord {
  /// Starts a record of a command such as "run". Commands that share a \p Batch
  /// count as one occasion; with none, each is its own.
  static RunRecord start(llvm::StringRef Command, llvm::StringRef Batch = "",
                         const Clock &Time = systemClock());

  std::string Id;
  std::string Command;
  std::string Batch;
  std::string Started;
  std::string Llvm;
  double Seconds = 0;
  int64_t Inputs = 0;
  /// Stored inputs that this LLVM cannot read.
  int64_t Unreadable = 0;
  /// It is running, or it was killed.
  bool Unfinished = false;
  /// See OperationGrid::rows().
  std::map<std::string, int64_t> Tried;
  /// Failing inputs, by finding. A retest that still fails counts 0.
  std::map<std::string, int64_t> Hits;
  /// Inputs that could not be executed, by cause.
  std::map<std::string, int64_t> Declined;
  /// Findings whose reproducers compiled.
  std::vector<std::string> Passed;
  /// Findings that were seen to be regressions.
  std::vector<std::string> Regressions;
  /// Now and then: seconds, inputs, features, findings, and hits of known bugs.
  std::vector<std::vector<int64_t>> Progress;
};

llvm::json::Value toJSON(const Finding &Record);
llvm::json::Value toJSON(const RunRecord &Record);
llvm::json::Value toJSON(const Remark &Record);
bool fromJSON(const llvm::json::Value &Json, Remark &Record,
              llvm::json::Path Path);
bool fromJSON(const llvm::json::Value &Json, Finding &Record,
              llvm::json::Path Path);
bool fromJSON(const llvm::json::Value &Json, RunRecord &Record,
              llvm::json::Path Path);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_FINDING_H
