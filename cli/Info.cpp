#include "cli/Command.h"
#include "cli/Output.h"
#include "compat/Version.h"
#include "execution/emulator/Emulators.h"
#include "fuzzers/BlindSpots.h"
#include "sandbox/HookCheck.h"

using namespace llvm;

namespace lanefuzz {

static std::string listed(const auto &Names) {
  return Names.empty() ? "none" : join(Names, ", ");
}

void defineInfo(Command &C) {
  C.Body = [&]() -> ExitStatus {
    Sandbox Linked;
    const std::vector<StringRef> Silent = findSilentHooks(Linked);
    const std::vector<std::string> Qemus =
        findQemus(Triple(families().front()->Triple));
    const std::string Emulator = Qemus.empty() ? "" : Qemus.front();
    const auto Targets = map_to_vector(
        families(), [](const TargetFamily *Each) { return Each->Name; });
    Executor Emulators;
    const BlindSpots Blind = BlindSpots::find(Emulators);
    if (C.Json)
      printJson(json::Object{{"llvm", llvmVersion()},
                             {"llc", jsonText(llcPath())},
                             {"assertions", llvmHasAssertions()},
                             {"edges", hasEdgeCounters()},
                             {"targets", json::Array(Targets)},
                             {"emulator", jsonText(Emulator)},
                             {"hooks_off", Silent},
                             {"not_written", Blind.NotWritten},
                             {"not_judged", Blind.NotJudged},
                             {"out_of_scope", Blind.OutOfScope},
                             {"only_guessed", Blind.OnlyGuessed},
                             {"features_not_executed", Blind.NotExecuted}});
    else
      outs() << "llvm: " << llvmVersion() << "\nllc: " << llcPath()
             << "\nassertions: " << (llvmHasAssertions() ? "yes" : "no")
             << "\nedges: " << (hasEdgeCounters() ? "yes" : "no")
             << "\ntargets: " << join(Targets, ", ")
             << "\nemulator: " << (Emulator.empty() ? "none" : Emulator)
             << "\nhooks off: " << listed(Silent)
             << "\nnot written: " << listed(Blind.NotWritten)
             << "\nnot judged: " << listed(Blind.NotJudged)
             << "\nfeatures that the emulator lacks: "
             << listed(Blind.NotExecuted)
             << "\ntarget intrinsics whose types are guessed: "
             << Blind.OnlyGuessed.size()
             << "\nout of scope: " << Blind.OutOfScope.size()
             << " (--json names these and those)\n";
    return exit_status::Success;
  };
}

} // namespace lanefuzz
