#include "cli/Command.h"

int main(int Argc, char **Argv) {
  return lanefuzz::runCommandLine({Argv + 1, Argv + Argc});
}
