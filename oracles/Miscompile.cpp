#include "oracles/Miscompile.h"

#include "oracles/Operations.h"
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
  case Ending::EndlessLoop:
    return "Endless loop in the code for ";
  default:
    return "Crash in the code for ";
  }
}

Diagnosis judgeExecution(const Toolchain &Tools, const Program &P,
                         unsigned Sets) {
  const absl::StatusOr<std::optional<Mismatch>> Result =
      Tools.Emulators.execute(P, Tools.Tested,
                              Sets ? Sets : Tools.ArgumentSets);
  if (!Result.ok() || !*Result)
    return {.Interrupted = stopRequested(),
            .Declined = messageOf(Result.status())};
  const Mismatch &Found = **Result;
  const std::string Stem = "miscompile: ",
                    What = nameOperations(
                        P, P.module().getFunction(Found.Function));
  return {.Kind = Verdict::Miscompile,
          .Signature = Stem + What,
          .Title = headlineOf(Found.Symptom) + What,
          .Log = Found.Details,
          .Stem = Stem,
          .Interrupted = stopRequested(),
          .Demo = Found.Demo};
}

} // namespace lanefuzz
