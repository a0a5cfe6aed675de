#include "cli/Command.h"
#include "cli/Output.h"
#include "report/Markdown.h"

using namespace llvm;

namespace lanefuzz {

static ExitStatus show(const Command &C, const std::string &Id) {
  LET_OR_RETURN(Directory, WorkDirectory::open(C.Directory));
  std::vector<Entry> Entries = listEntries(Ledger(Directory), C.Known);
  erase_if(Entries, [&](const Entry &Each) {
    return !Each.answersTo(Id) && !StringRef(Each.Record.Id).starts_with(Id);
  });
  if (Entries.size() != 1)
    return failure(C.Directory +
                   (Entries.empty()
                        ? ": has no finding '"
                        : ": has several findings that start with '") +
                   Id + "'");
  LET_OR_RETURN(Reproducer, readFile(Entries.front().Reproducer));
  const std::string Report = renderReport(Entries.front().Record, Reproducer);
  if (!C.Json) {
    outs() << Report;
    return exit_status::Success;
  }
  json::Value Line = toJSON(Entries.front());
  (*Line.getAsObject())["report"] = jsonText(Report);
  printJson(Line);
  return exit_status::Success;
}

void defineShow(Command &C) {
  auto &Id = C.state<std::string>();
  C.option("ID", Id, "A finding's id, or the start of it")
      .required()
      .usesDirectory()
      .usesKnownBugs();
  C.Body = [&] { return show(C, Id); };
}

} // namespace lanefuzz
