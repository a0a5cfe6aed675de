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
  const Ledger Store(Directory);
  std::vector<Entry> Entries = listEntries(Store, C.Known);
  append_range(Entries, listExcused(Store));
  LET_OR_RETURN(Shown, about(C.Directory, findEntry(Entries, O.Id)));
  if (O.Format == "c" && Shown.CReproducer.empty())
    return failure(Shown.Record.Id + ": has no C file" +
                   (Shown.Record.Reach.Evidence.empty() ? "" : ": ") +
                   Shown.Record.Reach.Evidence);

  LET_OR_RETURN(Reproducer, readFile(O.Format == "c" ? Shown.CReproducer
                                                     : Shown.Reproducer));
  const std::string Report = O.Format == "c" ? Reproducer
                             : O.Format == "lit"
                                 ? renderLitTest(Shown.Record, Reproducer)
                                 : renderReport(Shown, Reproducer);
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
