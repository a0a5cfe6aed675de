// What commands and users have said of findings.

#ifndef LANEFUZZ_STORE_RUNS_H
#define LANEFUZZ_STORE_RUNS_H

#include "support/Clock.h"
#include "support/Names.h"

#include <map>

namespace lanefuzz {

enum class RetestOutcome : uint8_t {
  CannotTell,
  Passes,
  Fails,
  FailsDifferently
};
constexpr auto namesOf(RetestOutcome) {
  return std::array{"cannot-tell", "passes", "fails", "fails-differently"};
}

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
  /// By finding: the addresses of issues, each with "open", "closed" or
  /// nothing.
  std::map<std::string, std::map<std::string, std::string>> Linked;
  std::map<std::string, std::string> Unlinked;
};

/// Whether \p Url can be shown as a link.
bool isIssueAddress(llvm::StringRef Url);

/// How far a run has left one shard of one stage of the sweep.
struct SweepMark {
  bool isOfSameStage(const SweepMark &Other) const {
    return Target == Other.Target && Stage == Other.Stage &&
           Blocks == Other.Blocks;
  }

  /// Changes whenever the sweep must start again.
  std::string Edition;
  std::string Target, Stage;
  int64_t Shard = 0, Shards = 1;
  /// Of the whole stage.
  int64_t Blocks = 0, Programs = 0;
  /// Of the blocks that are the shard's own.
  int64_t Done = 0;
  /// The blocks in which this run has found new bugs.
  std::vector<int64_t> Fruitful;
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
  /// The version of the llc that findings were compared with, or nothing.
  std::string Baseline;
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
  /// How often each test was swept, by a hash of its name and size. One that
  /// was tried but could not be used has 0.
  std::map<std::string, int64_t> Swept;
  std::vector<SweepMark> Sweep;
};

llvm::json::Value toJSON(const SweepMark &Mark);
bool fromJSON(const llvm::json::Value &Json, SweepMark &Mark,
              llvm::json::Path Path);
llvm::json::Value toJSON(const RunRecord &Record);
llvm::json::Value toJSON(const Remark &Record);
bool fromJSON(const llvm::json::Value &Json, Remark &Record,
              llvm::json::Path Path);
bool fromJSON(const llvm::json::Value &Json, RunRecord &Record,
              llvm::json::Path Path);

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_RUNS_H
