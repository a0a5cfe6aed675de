#include "oracles/SecondOpinion.h"

#include "codegen/Notes.h"
#include "oracles/Evidence.h"
#include "oracles/Judge.h"
#include "oracles/Miscompile.h"

using namespace llvm;

namespace lanefuzz {

bool needsAssertions(const Diagnosis &Failure) {
  return Failure.isFinding() &&
         (Failure.ProbeOnly || Evidence(Failure.Log).IsAssertion);
}

bool Opinion::confirms(const Diagnosis &Ours) const {
  if (!Found)
    return false;
  if (isEndless(Ours.Kind))
    return isEndless(Found->Kind);
  // Without the probe, a wrong result number may look like any assertion.
  const bool SameKind =
      Ours.Kind == Found->Kind ||
      (Ours.Kind == Verdict::ResultNumber && Found->Kind == Verdict::Assertion);
  return SameKind && (Ours.Kind == Verdict::Crash || Ours.Gist == Found->Gist);
}

Opinion askAbout(const Toolchain &Tools, const Program &P,
                 const Diagnosis &Expected) {
  // What is known not to end need not be waited for as long.
  const unsigned Patience = !isEndless(Expected.Kind) ? FullPatience
                            : Evidence(Expected.Log).Ending == note::DagLoop
                                ? 2
                                : 4;
  Diagnosis Found = compileOnce(Tools, P.toInput(), {.Patience = Patience});
  if (Found.passed() && Expected.Kind == Verdict::Miscompile)
    Found = judgeExecution(Tools, P,
                           std::max(Tools.ArgumentSets, Executor::ManySets));

  if (Found.Interrupted)
    return {std::nullopt, "interrupted"};
  if (Found.Kind == Verdict::Invalid)
    return {std::nullopt, Found.Title};
  if (Found.Kind == Verdict::Unsupported)
    return {std::nullopt, "it does not support the input: " + Found.Title};
  if (!Found.Declined.empty())
    return {std::nullopt, "its code cannot be judged: " + Found.Declined};
  if (!Found.isFinding() && !Tools.Tested.identity().HasAssertions &&
      needsAssertions(Expected))
    return {std::nullopt, "it lacks the assertions that the failure needs"};
  return {std::move(Found)};
}

} // namespace lanefuzz
