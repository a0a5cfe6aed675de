// Takes a failure to a finding that is ready to file.

#ifndef LANEFUZZ_TRIAGE_TRIAGER_H
#define LANEFUZZ_TRIAGE_TRIAGER_H

#include "oracles/SecondOpinion.h"
#include "sandbox/Clang.h"
#include "triage/Failure.h"
#include "triage/Ledger.h"

namespace lanefuzz {

struct TriageOptions {
  /// The llc that has to reproduce a failure. Null if there is none.
  std::shared_ptr<Compiler> Llc;
  /// Whether findings are about that llc, and not about the linked LLVM. What
  /// it does not reproduce is then dropped.
  bool TestsLlc = false;
  /// An older or unpatched llc to compare with, or null.
  std::shared_ptr<Compiler> Baseline;
  /// The newest llc that the user has, to ask about each new finding; or null.
  std::shared_ptr<Compiler> Latest;
  /// The clang of the tested LLVM, or null.
  std::shared_ptr<Clang> Frontend;
  /// Optional: writes the report.md of a finding, given its reproducer.
  std::function<std::string(const Finding &, llvm::StringRef)> RenderReport;
};

class Triager {
public:
  /// What became of a failure.
  enum class Recorded : uint8_t {
    /// It is no evidence of any finding.
    Dropped,
    /// The ledger has its signature, with as good an input.
    Known,
    /// It is the input of a finding now, which needs refine().
    New,
  };

  Triager(const Ledger &Store, const Toolchain &Tools,
          const TriageOptions &Options)
      : Store(Store), Tools(Tools), Options(Options) {}

  /// Tries \p Seen with llc and records it. \p NeedsLlc says that only the
  /// tested llc shows it. A failure that llc does not show is no hit of a
  /// confirmed finding.
  absl::StatusOr<Recorded> record(const Failure &Seen, bool NeedsLlc = false);

  /// Reduces a recorded finding, confirms it again, finds its scope, its reach
  /// and its priority, and writes its report. False if a stop request came
  /// first.
  absl::StatusOr<bool> refine(llvm::StringRef Id, Deadline End);

  /// Whether the finding of \p Seen has room for a variant, and Seen may be
  /// one.
  bool mayBeVariant(const Failure &Seen) const;

  /// Reduces \p Seen, whose signature is known. If it then differs in kind from
  /// the inputs that have been kept, it becomes a finding of its own, and gives
  /// its id.
  absl::StatusOr<std::optional<std::string>>
  keepVariant(Failure Seen, bool NeedsLlc, Deadline End);

  /// Tries \p Seen on the baseline. A regression takes the place of an older
  /// input with the same signature, which then needs refine().
  absl::StatusOr<BaselineResult> compareWithBaseline(const Failure &Seen);

private:
  LlcResult confirm(const Failure &Seen, unsigned MaxTries = 4) const;
  Opinion ask(Compiler &Other, const Program &P,
              const Diagnosis &Expected) const {
    return askAbout(Tools.testing(Other), P, Expected);
  }
  /// Updates \p Record for the result. False if the deadline cut the search
  /// short.
  bool reduce(Finding &Record, Failure &Seen, const Toolchain &With,
              Deadline End) const;
  void describe(Finding &Record, const Failure &Seen,
                bool IsMinimal = false) const;
  /// All that takes a reduced input. \p IsMinimal says that the search was
  /// finished.
  void study(Finding &Record, const Failure &Small, bool IsMinimal) const;
  /// What findings are about, and what shows \p Record fastest.
  Toolchain subject() const {
    return Options.TestsLlc ? Tools.testing(*Options.Llc) : Tools;
  }
  Toolchain toolsFor(const Finding &Record) const {
    return Record.NeedsLlc ? subject() : Tools;
  }
  absl::Status replace(Finding &Record, const Failure &Seen) const;
  absl::Status storeInput(const Finding &Record, const Program &P) const;

  const Ledger &Store;
  const Toolchain Tools;
  const TriageOptions Options;
};

} // namespace lanefuzz

#endif
