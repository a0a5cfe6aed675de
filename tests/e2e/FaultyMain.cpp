// lanefuzz with a bug in its LLVM: while $FAULT is set, any function whose name
// starts with "trigger" is a fatal error. lib.bash writes the llc to match.

#include "cli/Command.h"
#include "tests/Faults.h"

int main(int Argc, char **Argv) {
  return lanefuzz::runCommandLine(
      {Argv + 1, Argv + Argc}, lanefuzz::faultyPass([](llvm::Function &F) {
        if (getenv("FAULT") && F.getName().starts_with("trigger"))
          llvm::report_fatal_error("planted fault");
      }));
}
