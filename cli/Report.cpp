#include "cli/Command.h"
#include "cli/OnFlags.h"
#include "cli/Output.h"
#include "report/PublicView.h"
#include "report/Site.h"
#include "support/Status.h"

using namespace llvm;

namespace lanefuzz {

namespace {

struct ReportOptions {
  std::string Out, Commits;
};

} // namespace

static ExitStatus report(const Command &C, const ReportOptions &O) {
  LET_OR_RETURN(Directory, WorkDirectory::open(C.Directory));
  const Ledger Store(Directory);
  LET_OR_RETURN(Entries, failingWithFlags(listEntries(Store, C.Known), C));
  Overview Night = {std::move(Entries), Store.runs(), O.Commits};
  transform(Night.Entries, Night.Entries.begin(), publicView);
  RETURN_IF_ERROR(writeSite(Night, O.Out));
  if (C.Json)
    printJson(json::Object{{"index", jsonText(O.Out + "/index.html")},
                           {"summary", jsonText(O.Out + "/summary.md")},
                           {"junit", jsonText(O.Out + "/junit.xml")}});
  errs() << Night.headline() << " See " << O.Out << "/index.html\n";
  return exit_status::Success;
}

void defineReport(Command &C) {
  auto &O = C.state<ReportOptions>();
  C.usesDirectory()
      .option("--out", O.Out, "The folder to write to")
      .required()
      .option("--commits", O.Commits,
              "The range of LLVM's commits since the last night")
      .usesKnownBugs()
      .compiles();
  C.Body = [&] { return report(C, O); };
}

} // namespace lanefuzz
