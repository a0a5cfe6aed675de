#include "oracles/Compile.h"

#include "ir/MainOperations.h"
#include "ir/OwnNames.h"
#include "oracles/Diagnose.h"
#include "oracles/Evidence.h"

using namespace llvm;

namespace lanefuzz {

Flags withStrictChecks(const Flags &Config) {
  static const Flags Strict =
      Flags::fromString("-verify-machineinstrs -filetype=obj");
  return Config.overriddenBy(Strict);
}

Flags untilSelection(const Flags &Config) {
  static const Flags Short = Flags::fromString(
      "-stop-after=finalize-isel -filetype=null -disable-verify");
  return Config.overriddenBy(Short);
}

Diagnosis compileOnce(const Toolchain &Tools, const Input &In,
                      const CompileOptions &Options) {
  const absl::Time Began = Tools.Time.now();
  const CompileResult Result = Tools.Tested.compile(In, Options);
  Diagnosis Found = diagnose(Result.Log);
  Found.Features = Result.Features;
  Found.Interrupted = Result.Interrupted;
  Found.Took = Tools.Time.now() - Began;

  // A message may quote the input, which names neither the bug nor anything to
  // publish.
  if (is_contained({Verdict::FatalError, Verdict::Unsupported}, Found.Kind) &&
      !Options.ReadOnly)
    if (const absl::StatusOr<Program> P = Program::parse(In); P.ok()) {
      Found.Gist = withoutOwnNames(Found.Gist, P->module());
      if (Found.isFinding())
        for (std::string *Text : {&Found.Signature, &Found.Title})
          *Text = withoutOwnNames(*Text, P->module());
    }

  // Without the probe and the frames, few messages tell one bug from another.
  if (Found.isFinding() && !Evidence(Found.Log).note(note::Opaque).empty() &&
      !is_contained({Verdict::CannotSelect, Verdict::Verifier}, Found.Kind))
    if (const absl::StatusOr<Program> P = Program::parse(In); P.ok()) {
      const std::string Operations =
          nameOperations(*P, P->module().getFunction(Found.Function));
      Found.SignatureStart = Found.Signature + " for ";
      Found.Signature = Found.SignatureStart + Operations;
      Found.Title += " for " + Operations;
    }
  return Found;
}

Diagnosis compileVariant(const Toolchain &Tools, const Input &In,
                         const Diagnosis &Original, Deadline End) {
  return compileOnce(
      Tools, In,
      {.MaxWait = std::min(End.left(), absl::Seconds(5) + 5 * Original.Took)});
}

absl::StatusOr<Program> readInput(const Toolchain &Tools, const Input &In) {
  const Diagnosis Read =
      compileOnce(Tools.testing(Tools.Linked), In, {.ReadOnly = true});
  if (!Read.passed())
    return failure(Read.Interrupted ? "interrupted" : Read.Title);
  return Program::parse(In);
}

} // namespace lanefuzz
