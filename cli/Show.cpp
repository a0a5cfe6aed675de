#include "cli/Command.h"
#include "cli/Output.h"
#include "report/LitTest.h"
#include "report/Markdown.h"

using namespace llvm;

namespace lanefuzz {

namespace {

struct ShowOptions {
  std::string Id, Format = "markdown";
};

} // namespace

static ExitStatus show(const Command &C, const ShowOptions &O) {
  LET_OR_RETURN(Directory, WorkDirectory::open(C.Directory));
  LET_OR_RETURN(
      Found, about(C.Directory,
                   findEntry(listEntries(Ledger(Directory), C.Known), O.Id)));
  // The id of a variant names that one.
  Entry Shown = Found;
  for (const auto &[Member, Path] :
       drop_begin(zip(Found.Members, Found.Variants)))
    if (Member.Id == O.Id && Member.Id != Found.ShownId)
      std::tie(Shown.Record, Shown.Reproducer) = std::tie(Member, Path);
  if (O.Format == "c" && Shown.Record.CSource.empty())
    return failure(Found.Record.Id + ": has no C file" +
                   (Shown.Record.ReachEvidence.empty() ? "" : ": ") +
                   Shown.Record.ReachEvidence);

  LET_OR_RETURN(Reproducer, readFile(Shown.Reproducer));
  const std::string Report = O.Format == "c" ? Shown.Record.CSource
                             : O.Format == "lit"
                                 ? renderLitTest(Shown.Record, Reproducer)
                                 : renderReport(Shown, Reproducer);
  if (!C.Json) {
    outs() << Report;
    return exit_status::Success;
  }
  json::Value Line = toJSON(Found);
  (*Line.getAsObject())["report"] = jsonText(Report);
  printJson(Line);
  return exit_status::Success;
}

void defineShow(Command &C) {
  auto &O = C.state<ShowOptions>();
  C.option("ID", O.Id, "A finding's id, or the start of it")
      .required()
      .option("--format", O.Format,
              "A report, a test for llvm/test/CodeGen, or the C file")
      .oneOf({"markdown", "lit", "c"})
      .usesDirectory()
      .usesKnownBugs();
  C.Body = [&] { return show(C, O); };
}

} // namespace lanefuzz
