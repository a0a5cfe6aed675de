#include "cli/Command.h"
#include "cli/Output.h"
#include "report/LitTest.h"
#include "report/Markdown.h"
#include "report/PublicView.h"

using namespace llvm;

namespace lanefuzz {

namespace {

struct ShowOptions {
  std::string Id, Format = "markdown";
};

} // namespace

static ExitStatus show(const Command &C, const ShowOptions &O) {
  LET_OR_RETURN(Directory, WorkDirectory::open(C.Directory));
  const Ledger Store(Directory);
  std::vector<Entry> Entries = listEntries(Store, C.Known);
  append_range(Entries, listExcused(Store));
  LET_OR_RETURN(Shown, about(C.Directory, findEntry(Entries, O.Id)));
  if (O.Format == "c" && Shown.CReproducer.empty())
    return failure(Shown.Record.Id + ": has no C file" +
                   (Shown.Record.Reach.Evidence.empty() ? "" : ": ") +
                   Shown.Record.Reach.Evidence);

  LET_OR_RETURN(
      Stored, readFile(O.Format == "c" ? Shown.CReproducer : Shown.Reproducer));
  const Entry View = publicView(Shown);
  if (O.Format == "lit" && View.Reproducer.empty())
    return failure(Shown.Record.Id +
                   ": is not reduced yet, so it makes no test");
  const std::string Report =
      O.Format == "c"     ? Stored
      : O.Format == "lit" ? renderLitTest(View.Record, reproducerOf(View))
                          : renderReport(View, reproducerOf(View));
  if (O.Format != "c" && !C.Json)
    errs() << (O.Format == "lit"
                   ? "Save it as " + nameOfLitTest(View.Record)
                   : "Is it filed already? " + trackerSearchLink(View.Record))
           << "\n";
  if (!C.Json) {
    outs() << Report;
    return exit_status::Success;
  }
  json::Value Line = toJSON(Shown);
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
