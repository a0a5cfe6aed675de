// One bug, as the ledger records it.

#ifndef LANEFUZZ_TRIAGE_FINDING_H
#define LANEFUZZ_TRIAGE_FINDING_H

#include "oracles/Verdict.h"
#include "support/Status.h"

#include "llvm/Support/JSON.h"

#include <cstdint>
#include <string>
#include <vector>

namespace lanefuzz {

/// What the real llc made of the reproducer.
namespace confirmation {
constexpr llvm::StringLiteral Confirmed = "confirmed";
constexpr llvm::StringLiteral Sometimes = "sometimes";
constexpr llvm::StringLiteral Differently = "fails-differently";
constexpr llvm::StringLiteral NotReproduced = "not-reproduced";
constexpr llvm::StringLiteral ProbeOnly = "probe-only";
constexpr llvm::StringLiteral NoLlc = "no-llc";
} // namespace confirmation

/// What an older or unpatched llc made of it.
namespace baseline {
constexpr llvm::StringLiteral Regression = "regression";
constexpr llvm::StringLiteral AlsoFails = "also-fails";
constexpr llvm::StringLiteral CannotTell = "cannot-tell";
} // namespace baseline

struct Finding {
  std::string Id;
  std::string Verdict;
  std::string Signature;
  std::string Title;
  /// The log of the reproducer, trimmed.
  std::string Log;
  /// For a miscompile, a program that shows it and the commands that run that.
  std::string DemoSource;
  std::string DemoCommands;
  std::string Target;
  /// The version of the LLVM that it was triaged on.
  std::string Llvm;
  bool Assertions = false;
  /// When it was recorded, and when reduced; empty if it has not been.
  std::string Recorded;
  std::string Reduced;
  /// The report, test or file that the input descends from.
  std::string Origin;
  std::string Confirmation;
  /// "high", "medium" or "low".
  std::string Priority;
  std::string PriorityReason;
  /// Equal for findings that reduce to the same input.
  std::string Essence;
  /// The flags of sibling configurations, and a sentence that sums them up.
  std::vector<std::string> FailsWith;
  std::vector<std::string> PassesWith;
  std::string Scope;
  std::string Baseline;
  /// A line for each other llc that was tried.
  std::vector<std::string> Versions;

  bool isConfirmed() const { return Confirmation == confirmation::Confirmed; }
};

/// The same in every work directory.
std::string findingId(llvm::StringRef Signature);

/// 0 for "high", and more for the others.
unsigned rankOf(llvm::StringRef Priority);

/// What one command did to a work directory.
struct RunRecord {
  /// Starts a record of a command such as "run". Commands that share a \p Batch
  /// count as one occasion; with none, each is its own.
  static RunRecord start(llvm::StringRef Command, llvm::StringRef Batch = "");

  std::string Id;
  std::string Command;
  std::string Batch;
  std::string Started;
  std::string Llvm;
  double Seconds = 0;
  int64_t Inputs = 0;
  /// It is running, or it was killed.
  bool Unfinished = false;
  /// See Tried::rows().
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

/// The time in a form that sorts as text.
std::string timestamp();

llvm::json::Value toJSON(const Finding &Record);
llvm::json::Value toJSON(const RunRecord &Record);
bool fromJSON(const llvm::json::Value &Json, Finding &Record,
              llvm::json::Path Path);
bool fromJSON(const llvm::json::Value &Json, RunRecord &Record,
              llvm::json::Path Path);

/// \p Text as JSON can hold it. Paths and logs need not be UTF-8.
inline std::string jsonText(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_FINDING_H
