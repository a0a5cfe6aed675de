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

enum class Outcome : uint8_t {
  /// All of its code has been compared with the reference.
  Right,
  /// It compiles, and nobody has asked for more.
  Compiles,
  Wrong,
  FailsToCompile,
  /// It is invalid, or breaks a rule of the contract.
  Excused,
  /// Diagnosis::Skipped says why, and of which code.
  NotJudged,
};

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
  /// The flags with which it failed, if the judge has added to those of the
  /// input.
  std::optional<Flags> FailsWith;
  /// The program as a whole behaves differently at -O0, as Log says.
  bool IsOfWholeProgram = false;
  /// The backend is not at fault, but the IR is not what the source means.
  /// The title says how.
  bool IsOptimizersFault = false;
  /// The code has an instruction of a feature that is off.
  bool LacksFeature = false;
  /// How long the compile took.
  absl::Duration Took;
  /// Whether it was to be executed, and what of it was not.
  bool WasRun = false, WasRunWhole = false;
  std::vector<Unjudged> Skipped;
  /// For a miscompile: a program that shows it, and the one call that does.
  Demonstration Demo;
  CallPlan Call;

  /// What the compile did, if that was asked for.
  std::vector<uint32_t> Features;

  bool isFinding() const { return lanefuzz::isFinding(Kind); }
  Outcome outcome() const {
    using enum Outcome;
    if (Interrupted || (Kind == Verdict::Ok && !Skipped.empty()))
      return NotJudged;
    if (Kind == Verdict::Ok)
      return WasRun ? Right : Compiles;
    return Kind == Verdict::Miscompile ? Wrong
           : isFinding()               ? FailsToCompile
                                       : Excused;
  }
  /// Why a function, or all of it, was not judged. Blocks that did not run do
  /// not count.
  const Unjudged *declined() const {
    const auto Found = llvm::find_if(Skipped, [](const Unjudged &Each) {
      return Each.Why != Cause::BlocksUnreached;
    });
    return Found == Skipped.end() ? nullptr : &*Found;
  }
  bool wasDeclinedFor(Cause Why) const {
    return declined() && declined()->Why == Why;
  }
  bool isNamedByInput() const { return !SignatureStart.empty(); }
  /// Nothing has failed, which may be because nothing was tried.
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
