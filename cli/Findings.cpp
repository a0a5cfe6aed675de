#include "cli/Command.h"
#include "cli/FailOn.h"
#include "cli/Listing.h"
#include "cli/OnFlags.h"
#include "cli/Output.h"

using namespace llvm;

namespace lanefuzz {

namespace {

struct FindingsOptions {
  bool All = false, Excused = false;
  uint64_t Top = ShortList::DefaultTop;
  std::vector<std::string> Priorities, Verdicts, Targets, Reaches, Statuses;
  FailOn Failing;

  bool selects(const Entry &Each) const {
    auto Fits = [](ArrayRef<std::string> Wanted, StringRef Word) {
      return Wanted.empty() || is_contained(Wanted, Word);
    };
    const Finding &Record = Each.Record;
    return Fits(Priorities, nameOf(Record.Priority)) &&
           Fits(Verdicts, nameOf(Record.Kind)) &&
           Fits(Targets, Record.Target) &&
           Fits(Reaches, nameOf(Record.Reach.Kind)) &&
           Fits(Statuses, nameOf(Each.Status));
  }
};

} // namespace

static ExitStatus list(const Command &C, const FindingsOptions &O) {
  LET_OR_RETURN(Directory, WorkDirectory::open(C.Directory));
  const Ledger Store(Directory);
  size_t Damaged = 0;
  if (Store.findings(&Damaged).empty() && Damaged)
    return failure(C.Directory + ": none of its " +
                   counted(Damaged, "finding") + " can be read");
  LET_OR_RETURN(Entries,
                O.Excused ? listExcused(Store)
                          : failingWithFlags(listEntries(Store, C.Known), C));
  std::vector<Entry> Chosen;
  copy_if(Entries, std::back_inserter(Chosen), [&](const Entry &Each) {
    return O.selects(Each) &&
           (!C.Json || O.All || O.Excused || Each.Record.isConfirmed());
  });
  if (C.Json) {
    for (const Entry &Each : ArrayRef(Chosen).take_front(
             C.wasGiven("--top") ? O.Top : Chosen.size()))
      printJson(toJSON(Each));
  } else if (Chosen.empty()) {
    outs() << (O.Excused ? "Nothing was excused.\n"
               : Entries.empty() && C.Overrides.options().empty()
                   ? "No findings.\n"
                   : "No findings match.\n");
  } else if (O.Excused) {
    printExcused(Chosen, O.Top);
  } else {
    printShortList(Chosen, O.Top);
  }
  return O.Failing.statusFor(Entries);
}

void defineFindings(Command &C) {
  auto &O = C.state<FindingsOptions>();
  std::vector<std::string> Targets, Reaches = allNames<ReachKind>();
  for (const Backend *Each : allBackends())
    for (const TargetFamily &Family : Each->Families)
      Targets.push_back(Family.Name.str());
  erase(Reaches, "");
  C.usesDirectory()
      .usesKnownBugs()
      .flag("--all", O.All,
            "With --json, also list what llc does not reproduce")
      .flag("--excused", O.Excused,
            "List what was excused, with the rule that it breaks")
      .option("--top", O.Top,
              "How many to show; with --json, all unless this is given", 1)
      .option("--priority", O.Priorities, "Show only these")
      .oneOf(allNames<PriorityLevel>())
      .option("--verdict", O.Verdicts, "Show only these")
      .oneOf(allNames<Verdict>())
      .option("--target", O.Targets, "Show only these")
      .oneOf(Targets)
      .option("--reach", O.Reaches, "Show only these")
      .oneOf(Reaches)
      .option("--status", O.Statuses, "Show only these")
      .oneOf(allNames<FindingStatus>());
  O.Failing.define(C);
  C.compiles();
  C.Body = [&] { return list(C, O); };
}

} // namespace lanefuzz
