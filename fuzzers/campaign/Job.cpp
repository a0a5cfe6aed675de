#include "fuzzers/campaign/Job.h"

#include "contract/Attested.h"
#include "fuzzers/campaign/IntrinsicCache.h"
#include "ir/MainOperations.h"
#include "llvm/IR/InstIterator.h"
#include <malloc.h>

using namespace llvm;

namespace lanefuzz {

/// For a call of a target intrinsic that does not compile alone.
static bool isBrokenByPatch(const Program &Lone, const CampaignOptions &Options,
                            const Toolchain &Tools) {
  return Options.Change && Options.Triaging.Baseline &&
         any_of(Lone.module(),
                [&](const Function &F) {
                  return F.isTargetIntrinsic() &&
                         is_contained(
                             Options.Favoured,
                             Intrinsic::getBaseName(F.getIntrinsicID()));
                }) &&
         compilesAlone(Tools.testing(*Options.Triaging.Baseline), Lone);
}

void runJob(const JobContext &Context, const Toolchain &Fast, Toolchain Clean) {
  const WorkDirectory &Directory = Context.Store.directory();
  const auto FormerlyUsable = std::make_shared<StringSet<>>();
  Clean.FormerlyUsable = FormerlyUsable;
  JobTriage Findings(Context, Fast, Clean);
  Search Loop(Context, Fast, Clean, Findings);
  *FormerlyUsable = loadIntrinsics(Directory, Loop.intrinsics());
  // A call that should compile and does not is a bug, where any other is a bad
  // guess.
  Loop.intrinsics().OnUnusable = [&](const Program &Lone, StringRef Key) {
    if (isBrokenByPatch(Lone, Context.Options, Clean))
      FormerlyUsable->insert(Key);
    if (FormerlyUsable->contains(Key) ||
        any_of(instructions(*firstBodyOf(Lone)), [&](const Instruction &I) {
          return callsTargetIntrinsic(I) &&
                 isAttested(cast<CallBase>(I), Lone.Config);
        }))
      if (const Diagnosis Found =
              judge(Fast, Lone,
                    {.Compiles = Effort::Passes::Strict, .Reviews = false});
          Found.isFinding())
        Findings.handle(Lone, Found, /*IsStored=*/true);
  };

  Deadline NextChores(Context.Time, absl::Minutes(1));
  for (bool GoesOn = true; GoesOn;) {
    GoesOn = Loop.step();
    Findings.catchUp(/*IsLastCall=*/!GoesOn);
    if (GoesOn && !NextChores.hasPassed())
      continue;
    Context.require(
        exchangeIntrinsics(Directory, Loop.intrinsics(), Context.Time));
    NextChores = {Context.Time, absl::Minutes(1)};
    // Otherwise the heap stays as large as the largest blame has made it.
    malloc_trim(0);
  }
  Context.State.CodegenMilliseconds += absl::ToInt64Milliseconds(
      Fast.Tested.codegenTime() + Clean.Linked.codegenTime());
  Context.State.TriageMilliseconds +=
      absl::ToInt64Milliseconds(Findings.timeSpent());
}

} // namespace lanefuzz
