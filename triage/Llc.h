// A real llc, of this LLVM or of another.

#ifndef LANEFUZZ_TRIAGE_LLC_H
#define LANEFUZZ_TRIAGE_LLC_H

#include "codegen/Input.h"
#include "execution/Executor.h"
#include "oracles/Verdict.h"
#include "support/Process.h"

namespace lanefuzz {

class Llc {
public:
  /// Asks the program for its version. Fails if it is not an llc.
  static absl::StatusOr<Llc> open(const std::string &Path);

  const std::string &path() const { return Path; }
  const std::string &version() const { return Version; }
  bool hasAssertions() const { return Assertions; }

  struct Answer {
    /// Empty if this llc cannot tell.
    std::optional<Diagnosis> Found;
    /// Why it cannot.
    std::string Reason;
    /// The assembly or the object, if it compiled.
    std::string Output;

    bool fails() const { return Found && Found->isFinding(); }
    /// A verdict, or "cannot-tell".
    llvm::StringRef verdict() const {
      return Found ? nameOf(Found->Kind) : "cannot-tell";
    }
  };

  /// Compiles \p P, spelt so that this version can read it. \p Expected is what
  /// is known of the failure: a pass says nothing if that needs assertions
  /// which this llc lacks, and a known loop is not waited for as long.
  Answer compile(const Program &P, const Diagnosis &Expected = {}) const;
  /// Like compile(), and runs the code too if a miscompile is expected.
  Answer retry(const Program &P, const Diagnosis &Expected,
               Executor &Emulators) const;

private:
  /// An old llc would compile such a call as one to an external function.
  std::string findUnknownIntrinsic(llvm::StringRef Text,
                                   const Flags &Config) const;

  std::string Path;
  std::string Version;
  unsigned Major = 0;
  bool Assertions = false;
};

/// Whether llc's failure is the one that we saw.
bool isSameFailure(const Diagnosis &Ours, const Diagnosis &Theirs);

/// Whether only an LLVM with assertions is sure to show \p Failure.
bool needsAssertions(const Diagnosis &Failure);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_LLC_H
