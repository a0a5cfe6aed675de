#include "cli/Command.h"
#include "cli/Output.h"
#include "triage/list/History.h"

using namespace llvm;

namespace lanefuzz {

namespace {

struct MuteOptions {
  std::string Id, Why;
};

} // namespace

/// A remark is a file of its own, so this works beside a campaign too.
static ExitStatus setMuted(const Command &C, const MuteOptions &O, bool Mutes) {
  LET_OR_RETURN(Directory, WorkDirectory::open(C.Directory));
  const Ledger Store(Directory);
  LET_OR_RETURN(Found, about(C.Directory, findEntry(listEntries(Store), O.Id)));
  Remark Said = Remark::at(systemClock());
  for (const Finding &Member : Found.Members)
    if (Mutes)
      Said.Muted[Member.Id] = O.Why;
    else
      Said.Unmuted.push_back(Member.Id);
  RETURN_IF_ERROR(Store.store(Said));
  LET_OR_RETURN(Now, findEntry(listEntries(Store), Found.Record.Id));
  if (C.Json)
    printJson(toJSON(Now));
  errs() << (Mutes ? "Muted " : "Unmuted ") << Now.Record.Id << ": "
         << Now.Record.Title << "\n";
  return exit_status::Success;
}

void defineMute(Command &C) {
  auto &O = C.state<MuteOptions>();
  C.option("ID", O.Id, "A finding's id, or the start of it")
      .required()
      .option("--why", O.Why, "The note to show beside it")
      .required()
      .usesDirectory();
  C.Body = [&] { return setMuted(C, O, true); };
}

void defineUnmute(Command &C) {
  auto &O = C.state<MuteOptions>();
  C.option("ID", O.Id, "A finding's id, or the start of it")
      .required()
      .usesDirectory();
  C.Body = [&] { return setMuted(C, O, false); };
}

} // namespace lanefuzz
