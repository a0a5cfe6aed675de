#include "store/Merge.h"
#include "cli/Command.h"
#include "cli/Output.h"
#include "support/Status.h"

#include "triage/list/History.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {

static ExitStatus mergeAll(const Command &C,
                           const std::vector<std::string> &Paths) {
  std::vector<Ledger> Sources;
  for (const std::string &Path : Paths) {
    const absl::StatusOr<WorkDirectory> Opened = WorkDirectory::open(Path);
    // A shard that died early has no format file. One that we cannot read is
    // another matter.
    if (Opened.ok())
      Sources.emplace_back(*Opened);
    else if (sys::fs::exists(Path + "/format"))
      return Opened.status();
    else
      printWarning("skipping " + messageOf(Opened.status()));
  }
  if (Sources.empty())
    return failure("none of these is a work directory");

  LET_OR_RETURN(Store, C.claimLedger());
  const WorkDirectory &Directory = Store.directory();
  size_t Damaged = 0;
  for (const Ledger &Source : Sources) {
    for (const RunRecord &Run : Source.runs())
      if (Run.Unfinished &&
          !sys::fs::exists(Directory.path("runs/" + Run.Id + ".json")))
        printWarning(Source.directory().root() + ": the run " + Run.Id +
                     " did not finish; keeping what it had recorded");
    RETURN_IF_ERROR(merge(Source, Store, Damaged));
  }
  const size_t Findings = listEntries(Store).size(),
               Corpus = Directory.corpusFiles().size();
  if (C.Json)
    printJson(json::Object{{"merged", Sources.size()},
                           {"skipped", Paths.size() - Sources.size()},
                           {"findings", Findings},
                           {"corpus", Corpus}});
  errs() << Directory.root() << " now has " << counted(Findings, "finding")
         << " and " << counted(Corpus, "input") << ".\n";
  if (Damaged)
    return failure(counted(Damaged, "finding") +
                   " could not be read, and so was not merged; all else was");
  return exit_status::Success;
}

void defineMerge(Command &C) {
  auto &Paths = C.state<std::vector<std::string>>();
  C.option("SRC", Paths, "The work directories to add")
      .required()
      .usesDirectory();
  C.Body = [&] { return mergeAll(C, Paths); };
}

} // namespace lanefuzz
