#include "cli/Command.h"
#include "cli/Output.h"
#include "compat/Version.h"
#include "execution/emulator/Emulators.h"
#include "sandbox/HookCheck.h"

using namespace llvm;

namespace lanefuzz {

void defineInfo(Command &C) {
  C.Body = [&]() -> ExitStatus {
    Sandbox Linked;
    const std::vector<StringRef> Silent = findSilentHooks(Linked);
    const std::vector<std::string> Qemus =
        findQemus(Triple(families().front()->Triple));
    const std::string Emulator = Qemus.empty() ? "" : Qemus.front();
    const auto Targets = map_to_vector(
        families(), [](const TargetFamily *Each) { return Each->Name; });
    if (C.Json)
      printJson(json::Object{{"llvm", llvmVersion()},
                             {"llc", jsonText(llcPath())},
                             {"assertions", llvmHasAssertions()},
                             {"edges", hasEdgeCounters()},
                             {"targets", json::Array(Targets)},
                             {"emulator", jsonText(Emulator)},
                             {"hooks_off", Silent}});
    else
      outs() << "llvm: " << llvmVersion() << "\nllc: " << llcPath()
             << "\nassertions: " << (llvmHasAssertions() ? "yes" : "no")
             << "\nedges: " << (hasEdgeCounters() ? "yes" : "no")
             << "\ntargets: " << join(Targets, ", ")
             << "\nemulator: " << (Emulator.empty() ? "none" : Emulator)
             << "\nhooks off: "
             << (Silent.empty() ? "none" : join(Silent, ", ")) << "\n";
    return exit_status::Success;
  };
}

} // namespace lanefuzz
