#include "triage/Study.h"

#include "ir/MainOperations.h"
#include "ir/Mir.h"
#include "oracles/Evidence.h"
#include "triage/Identity.h"
#include "triage/Title.h"
#include "triage/WrongCode.h"
#include "triage/list/Priority.h"
#include "triage/reach/Reach.h"
#include "triage/versions/Condition.h"
#include "triage/versions/Scope.h"

using namespace llvm;

namespace lanefuzz {

void describe(Finding &Record, const Failure &Seen, const Toolchain &Tools,
              StringRef Llc) {
  const CompilerIdentity &Subject = Tools.Tested.identity();
  Record.Kind = Seen.Found.Kind;
  Record.Signature = Seen.Found.Signature;
  Record.Headline = Seen.Found.Title;
  Record.Title = titleOf(Seen, Record.isReduced(), Record.Fault);
  Record.Log = trimLog(Seen.Found.Log);
  Record.Target = Machine::of(Seen.P.Config, firstBodyOf(Seen.P)).family().Name;
  Record.On = {Subject.Version, Subject.HasAssertions, Subject.Path,
               toolSuffixOf(Llc, Subject.Version)};
  Record.Origin = Seen.P.Origin;
  Record.Like.Variety = varietyOf(Seen.P);
  Record.Like.FollowedOn = llvmBuildId();
  if (Record.Kind == Verdict::Miscompile)
    Record.Like.BroadKey = broadKeyOf(Seen, Record.Fault);
  prioritize(Record, Seen.P);
}

void study(Finding &Record, const Failure &Small, const Toolchain &Tools,
           StringRef Llc, const Clang *Frontend, StringRef Source) {
  // There are no types or operations to vary, and nothing says who writes such
  // MIR.
  if (isMir(Small.P.Config)) {
    Record.Reach.Kind = ReachKind::Ir;
    Record.Reach.Evidence = "only its MIR is known";
    return describe(Record, Small, Tools, Llc);
  }
  const std::optional<Failure> Lone =
      findLoneFailure(Small, Tools, /*InSameWay=*/false);
  Record.Extent = findScope(Small, Tools);
  if (Record.Kind == Verdict::Miscompile)
    Record.Extent.Condition = findCondition(Small, Tools);
  Record.Like.ReducedIr = reducedIrOf(Small);
  Record.Like.Cause = causeOf(Lone ? Lone->P : Small.P, Small.Found.Kind);
  findReach(Record, Small, Lone ? &Lone->P : nullptr, Tools, Frontend, Source);
  describe(Record, Small, Tools, Llc);
  if (Record.Kind == Verdict::Miscompile)
    Record.Code = explainWrongCode(Small, Tools, Llc);
}

} // namespace lanefuzz
