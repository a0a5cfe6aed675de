#include "cli/Command.h"
#include "cli/FailOn.h"
#include "cli/Output.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct FindingsOptions {
  bool All = false;
  FailOn Failing;
};
} // namespace

static ExitStatus list(const Command &C, const FindingsOptions &O) {
  LET_OR_RETURN(Directory, WorkDirectory::open(C.Directory));
  const std::vector<Entry> Entries = listEntries(Ledger(Directory), C.Known);
  if (C.Json) {
    for (const Entry &Each : Entries)
      if (O.All || Each.Record.isConfirmed())
        printJson(toJSON(Each));
  } else if (Entries.empty()) {
    outs() << "No findings.\n";
  } else {
    printEntries(Entries);
  }
  return O.Failing.statusFor(Entries);
}

void defineFindings(Command &C) {
  auto &O = C.state<FindingsOptions>();
  C.usesDirectory().usesKnownBugs().flag(
      "--all", O.All, "With --json, also list what llc does not reproduce");
  O.Failing.define(C);
  C.Body = [&] { return list(C, O); };
}

} // namespace lanefuzz
