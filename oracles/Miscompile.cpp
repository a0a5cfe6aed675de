#include "oracles/Miscompile.h"

#include "ir/Subject.h"
#include "oracles/Excuse.h"
#include "oracles/WholeProgram.h"
#include "support/Process.h"

using namespace llvm;

namespace lanefuzz {

static std::string headlineOf(Ending Symptom) {
  switch (Symptom) {
  case Ending::Returned:
    return "Wrong result of ";
  case Ending::ClobberedRegister:
    return "Callee-saved register clobbered in the code for ";
  case Ending::IllegalInstruction:
    return "Illegal instruction in the code for ";
  case Ending::StorePastSlot:
    return "Store past a stack slot in the code for ";
  case Ending::EndlessLoop:
    return "Endless loop in the code for ";
  default:
    return "Crash in the code for ";
  }
}

Diagnosis judgeExecution(const Toolchain &Tools, const Program &P,
                         Effort Wanted) {
  Wanted.Sets = Wanted.Sets ? Wanted.Sets : Tools.ArgumentSets;
  auto [Wrong, Skipped, Features] =
      Tools.Emulators.execute(P, Tools.Tested, Wanted);
  Diagnosis Found = {.Interrupted = stopRequested(),
                     .Skipped = Skipped,
                     .Features = std::move(Features)};
  if (!Wrong) {
    Found.Declined = Skipped.empty() ? "" : Skipped.front().Cause;
    for (const NotRun &Each : Skipped)
      if (Each.isInDoubt())
        Found.Doubt = Each.Cause + " (@" + Each.Function + ")";
    // A breach of the contract may be why it means nothing.
    if (const std::vector<Breach> Broken =
            Found.Declined == AlwaysUndefined && !Wanted.Turn && !isFromClang(P)
                ? findBreaches(P)
                : std::vector<Breach>();
        !Broken.empty())
      return {.Kind = Verdict::Unsupported,
              .Title = Broken.front().Detail,
              .Excuse = Broken.front().Broken};
    if (Wanted.RunsMain && !Wanted.Set && !Wanted.Turn && hasMain(P))
      judgeProgram(Tools, P, Found);
    return Found;
  }
  const std::string What = nameOperations(P, nullptr);
  Found.Kind = Verdict::Miscompile;
  Found.SignatureStart = "miscompile: ";
  Found.Signature = Found.SignatureStart + What;
  Found.Function = Wrong->Function;
  Found.Title = headlineOf(Wrong->Symptom) + What;
  Found.Log = Wrong->Details;
  Found.Demo = Wrong->Demo;
  Found.Call = {.Bits = Wrong->Bits, .Set = Wrong->Set};
  return excuseIfMisuse(Tools, P, std::move(Found));
}

} // namespace lanefuzz
