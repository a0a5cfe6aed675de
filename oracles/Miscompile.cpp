#include "oracles/Miscompile.h"

#include "oracles/Misuse.h"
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
  const auto [Wrong, Skipped] = Tools.Emulators.execute(
      P, Tools.Tested, Sets ? Sets : Tools.ArgumentSets);
  Diagnosis Found = {.Interrupted = stopRequested(), .Skipped = Skipped};
  if (const std::string Misuse = Wrong ? findMisuse(P) : ""; !Misuse.empty()) {
    Found.Skipped.push_back({"", Found.Declined = "misuse: " + Misuse});
    return Found;
  }
  if (!Wrong) {
    Found.Declined = Skipped.empty() ? "" : Skipped.front().Cause;
    return Found;
  }
  const std::string What = nameOperations(P, nullptr);
  Found.Kind = Verdict::Miscompile;
  Found.Stem = "miscompile: ";
  Found.Signature = Found.Stem + What;
  Found.Title = headlineOf(Wrong->Symptom) + What;
  Found.Log = Wrong->Details;
  Found.Demo = Wrong->Demo;
  return Found;
}

} // namespace lanefuzz
