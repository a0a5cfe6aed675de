#include "cli/Command.h"
#include "codegen/Backend.h"

using namespace lanefuzz;

constexpr Subcommand Subcommands[] = {
    {"run", "Fuzz, resuming from the work directory", defineRun},
    {"findings", "List the findings", defineFindings},
    {"show", "Print a finding's report, ready for LLVM's tracker", defineShow},
    {"check", "Give each input's verdict", defineCheck},
    {"triage", "Group, reduce and record failing inputs", defineTriage},
    {"reduce", "Reduce one failing input", defineReduce},
    {"bisect", "Try an input on other versions of llc", defineBisect},
    {"generate", "Write new inputs as .ll files", defineGenerate},
    {"export", "Write the corpus as .ll files", defineExport},
};

int main(int Argc, char **Argv) {
  return runCommandLine(Subcommands,
                        "lanefuzz " LANEFUZZ_VERSION ", testing LLVM " +
                            llvmVersion(),
                        {Argv + 1, Argv + Argc});
}
