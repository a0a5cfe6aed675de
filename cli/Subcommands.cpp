#include "cli/Command.h"
#include "compat/Version.h"

using namespace llvm;

namespace lanefuzz {

ArrayRef<Subcommand> subcommands() {
  static constexpr Subcommand All[] = {
      {"run", "Fuzz, resuming from the work directory", defineRun},
      {"findings", "List the findings", defineFindings},
      {"show", "Print a finding's report, ready for LLVM's tracker",
       defineShow},
      {"mute", "Take a finding off the short list, with a reason", defineMute},
      {"unmute", "Put a muted finding back", defineUnmute},
      {"link", "Record where a bug is filed or fixed", defineLink},
      {"unlink", "Forget such a link", defineUnlink},
      {"check", "Give each input's verdict", defineCheck},
      {"triage", "Group, reduce and record failing inputs", defineTriage},
      {"reduce", "Reduce one failing input", defineReduce},
      {"blame", "Name the step in LLVM that is at fault", defineBlame},
      {"bisect", "Try an input on other versions of llc", defineBisect},
      {"import", "Seed the corpus from bug reports and tests", defineImport},
      {"generate", "Write new inputs as .ll files", defineGenerate},
      {"export", "Write the corpus as .ll files", defineExport},
      {"retest", "Replay the findings, to see which are fixed", defineRetest},
      {"merge", "Join work directories", defineMerge},
      {"minimize", "Drop the inputs that add no coverage", defineMinimize},
      {"report", "Write a site, a summary and JUnit XML", defineReport},
      {"info", "Say which LLVM is tested", defineInfo},
  };
  return All;
}

std::string versionLine() {
  return "lanefuzz " LANEFUZZ_VERSION ", testing LLVM " + llvmVersion();
}

} // namespace lanefuzz
