#include "cli/Command.h"
#include "cli/Output.h"
#include "codegen/Backend.h"

using namespace llvm;

namespace lanefuzz {

void defineInfo(Command &C) {
  C.Body = [&]() -> ExitStatus {
    if (C.Json)
      printJson(json::Object{{"llvm", llvmVersion()},
                             {"llc", jsonText(llcPath())},
                             {"assertions", llvmHasAssertions()},
                             {"edges", hasEdgeCounters()}});
    else
      outs() << "llvm: " << llvmVersion() << "\nllc: " << llcPath()
             << "\nassertions: " << (llvmHasAssertions() ? "yes" : "no")
             << "\nedges: " << (hasEdgeCounters() ? "yes" : "no") << "\n";
    return exit_status::Success;
  };
}

} // namespace lanefuzz
