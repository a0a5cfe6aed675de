// Stores a failure, and takes it to a bug that is ready to file.

#ifndef LANEFUZZ_TRIAGE_TRIAGER_H
#define LANEFUZZ_TRIAGE_TRIAGER_H

#include "oracles/SecondOpinion.h"
#include "sandbox/Clang.h"
#include "triage/BugIndex.h"
#include "triage/Failure.h"

namespace lanefuzz {

struct TriageOptions {
  /// The llc that has to reproduce a failure. Null if there is none.
  std::shared_ptr<Compiler> Llc;
  /// An older or unpatched llc to compare with, or null.
  std::shared_ptr<Compiler> Baseline;
  /// The newest llc that the user has, to ask about each new finding; or null.
  std::shared_ptr<Compiler> Latest;
  /// The clang of the tested LLVM, or null.
  std::shared_ptr<Clang> Frontend;
  /// The folder with its source, or nothing.
  std::string LlvmSource;
  /// The chip that a campaign is for, or nothing. Reproducers name it in place
  /// of features.
  std::string Cpu;
};

class Triager {
public:
  /// What became of a failure.
  struct Filed {
    /// The finding that it is a hit of. Empty if llc does not show it, though
    /// it shows the bug that it would be a hit of.
    std::string Id;
    /// It is the input of that finding, which needs refine().
    bool IsStored = false;
    /// No finding had its key.
    bool IsNew = false;
    BaselineResult Baseline = BaselineResult::NotTried;
  };

  /// What can be told of a failure without reducing it.
  struct FirstLook {
    /// Empty if nothing can.
    std::string Key;
    /// Whether a reduction would not change the key.
    bool IsSure = false;
    /// The operation that fails in the same way by itself.
    std::optional<Failure> Lone;
    Blame Fault;
  };

  Triager(const Ledger &Store, const Toolchain &Tools,
          const TriageOptions &Options)
      : Store(Store), Tools(Tools), Options(Options), Index(Store) {}

  FirstLook identify(const Failure &Seen) const;

  /// Tries \p Seen with llc and the baseline, and stores it unless it is sure
  /// to be a repeat. With \p WantsVariant, a repeat of another variety is kept
  /// too.
  absl::StatusOr<Filed> record(const Failure &Seen, const FirstLook &Known,
                               bool WantsVariant);

  /// Stores the first failure that each rule excuses in each way.
  absl::Status recordExcused(const Failure &Seen);

  /// Reduces a stored finding, blames it, and makes it a part of its bug.
  /// Returns the id that it has then, which is another finding's if it proves a
  /// repeat.
  absl::StatusOr<std::string> refine(const std::string &Id, Deadline End);

  /// Whether \p Record was last seen on another build of the linked LLVM.
  bool needsFollowing(const Finding &Record) const;
  /// Learns what its reproducer is called on this build, where a function or a
  /// message may have been renamed.
  absl::StatusOr<Finding> follow(const Finding &Record);

  /// Empty if there is no baseline.
  std::string baselineVersion() const {
    return Options.Baseline ? Options.Baseline->identity().Version : "";
  }

  /// Optional: a quicker way to the linked LLVM, whose results are checked.
  Compiler *Quick = nullptr;

private:
  LlcResult confirm(const Failure &Seen, unsigned MaxTries = 4) const;
  /// Updates \p Record for the result. False if the search was cut short.
  bool reduce(Finding &Record, Failure &Seen, Deadline End) const;
  /// The same, and blames the result. That keeps the step that was at fault.
  bool reduceAndBlame(Finding &Record, Failure &Seen, Deadline End) const;
  /// The stored input of \p Record, if it still fails as it did.
  std::optional<Failure> recall(const Finding &Record) const;
  /// The key for a regression with \p Key. A bug that the baseline has too is
  /// another bug.
  std::string keyOfRegression(std::string Key, llvm::StringRef OwnId);
  absl::Status noteBaseline(const std::string &Id, const Opinion &Answer,
                            BaselineResult Result);
  /// The finding that \p Record adds nothing to, if there is one.
  std::optional<std::string> findOriginal(const Finding &Record);
  absl::Status save(const Finding &Record, const Program &Small);
  std::string askWhatLlcPrints(const Failure &Small) const;
  std::string llcName() const;

  const Ledger &Store;
  const Toolchain Tools;
  const TriageOptions Options;
  BugIndex Index;
  /// By finding, whether the baseline fails on it.
  llvm::StringMap<bool> FailsOnBaseline;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_TRIAGER_H
