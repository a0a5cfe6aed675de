#include "cli/Command.h"
#include "cli/Output.h"
#include "report/StoredReports.h"
#include "support/Pattern.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct LinkOptions {
  std::string Id, Url, State;
};
} // namespace

/// A remark is a file of its own, so this works beside a campaign too.
static ExitStatus setLinked(const Command &C, const LinkOptions &O,
                            bool Links) {
  const std::string Url = StringRef(O.Url).trim().rtrim('/').str();
  if (!isIssueAddress(Url))
    return failure("'" + O.Url +
                   "' is not an address that starts with https:// or http://");
  LET_OR_RETURN(Directory, WorkDirectory::open(C.Directory));
  const Ledger Store(Directory);
  LET_OR_RETURN(Found, about(C.Directory, findEntry(listEntries(Store), O.Id)));
  if (!Links && !Found.Issues.contains(Url))
    return failure(Found.Record.Id + ": is not linked to " + Url);
  Remark Said = Remark::at(systemClock());
  for (const Finding &Member : Found.Members)
    if (Links)
      Said.Linked[Member.Id][Url] = O.State;
    else
      Said.Unlinked[Member.Id] = Url;
  RETURN_IF_ERROR(Store.store(Said));
  LET_OR_RETURN(Now, findEntry(listEntries(Store), Found.Record.Id));
  RETURN_IF_ERROR(storeReports(Store, Now));
  if (C.Json)
    printJson(toJSON(Now));
  errs() << (Links ? "Linked " : "Unlinked ") << Now.Record.Id << ": "
         << Now.Record.Title << "\n";
  return exit_status::Success;
}

static LinkOptions &defineCommon(Command &C) {
  auto &O = C.state<LinkOptions>();
  C.option("ID", O.Id, "A finding's id, or the start of it")
      .required()
      .option("URL", O.Url, "The issue or the pull request")
      .required()
      .usesDirectory();
  return O;
}

void defineLink(Command &C) {
  LinkOptions &O = defineCommon(C);
  C.option("--state", O.State, "What the tracker says of it")
      .oneOf({"open", "closed"});
  C.Body = [&] { return setLinked(C, O, true); };
}

void defineUnlink(Command &C) {
  const LinkOptions &O = defineCommon(C);
  C.Body = [&] { return setLinked(C, O, false); };
}

} // namespace lanefuzz
