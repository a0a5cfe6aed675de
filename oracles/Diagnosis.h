// What became of one input.

#ifndef LANEFUZZ_ORACLES_DIAGNOSIS_H
#define LANEFUZZ_ORACLES_DIAGNOSIS_H

#include "contract/Contract.h"
#include "execution/Executor.h"
#include "store/Verdict.h"
#include "support/Names.h"
#include "llvm/ADT/StringRef.h"
#include <absl/time/time.h>

#include <cstdint>
#include <optional>
#include <string>

namespace lanefuzz {

struct Diagnosis {
  Verdict Kind = Verdict::Ok;
  /// Names the bug, not the input. Empty unless this is a finding.
  std::string Signature;
  /// One line for a person. If this is not a finding, it says why.
  std::string Title;
  /// The part of the signature that a stripped llc shows too.
  std::string Gist;
  /// What LLVM printed, with our notes.
  std::string Log;
  /// Nothing failed, but the probe saw a wrong result number.
  bool ProbeOnly = false;
  /// If the signature ends in the operations of the input, the part before
  /// them. It then names the bug only once the input has been reduced.
  std::string SignatureStart;
  /// The function at fault, if that is known.
  std::string Function;
  /// For what is unsupported, the rule that says so, and the failure that it
  /// excuses. That is null where LLVM itself has cited the rule.
  const Rule *Excuse = nullptr;
  std::shared_ptr<const Diagnosis> Excused;
  /// A stop or a deadline came first, so the verdict says nothing.
  bool Interrupted = false;
  /// Why a pass says nothing of what the user asked, or nothing.
  std::string Doubt;
  /// The program as a whole behaves differently at -O0, as Log says.
  bool IsOfWholeProgram = false;
  /// The backend is not at fault, but the IR is not what the source means.
  /// Doubt says how.
  bool IsOptimizersFault = false;
  /// How long the compile took.
  absl::Duration Took;
  /// The functions of an input that was to be executed which were not, and the
  /// cause for the first of them.
  std::vector<NotRun> Skipped;
  std::string Declined;
  /// For a miscompile: a program that shows it, and the one call that does.
  Demonstration Demo;
  Effort Call;

  /// What the compile did, if that was asked for.
  std::vector<uint32_t> Features;

  bool isFinding() const { return lanefuzz::isFinding(Kind); }
  bool isNamedByInput() const { return !SignatureStart.empty(); }
  bool passed() const { return Kind == Verdict::Ok && !Interrupted; }

  /// Whether this is the failure \p Other again, on a variant of its input.
  bool repeats(const Diagnosis &Other) const {
    if (Other.Excuse)
      return Excuse == Other.Excuse && Gist == Other.Gist;
    return Other.isNamedByInput() ? SignatureStart == Other.SignatureStart
                                  : Signature == Other.Signature;
  }
};

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_DIAGNOSIS_H
