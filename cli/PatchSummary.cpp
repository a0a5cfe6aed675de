#include "cli/PatchSummary.h"

#include "cli/Output.h"
#include "fuzzers/aim/Reading.h"
#include "support/Pattern.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static size_t countReached(const Focus &Change, const CampaignState &State) {
  return count_if(Change.Lines, [&](const Focus::SourceLine &Each) {
    return Each.isIn(State.Reached);
  });
}

static std::string inlineCode(StringRef Text) {
  return "`" + replaceAll(json::fixUTF8(Text), compiled("[`\r\n]"), "'") + "`";
}

/// The first few of \p Names, as code.
static std::string listed(ArrayRef<std::string> Names) {
  constexpr size_t MaxListed = 5;
  return join(map_range(Names.take_front(MaxListed), inlineCode), ", ") +
         (Names.size() > MaxListed
              ? " and " + std::to_string(Names.size() - MaxListed) + " more"
              : "");
}

std::string describeReview(const Review &Result,
                           const CampaignOptions &Options) {
  std::string Text =
      formatv("**lanefuzz: {0}.** The changed code fired in {1} of {2}, and "
              "{3} of those ran in the emulator{4}.\n\n",
              nameOf(Result.Verdict), Result.Fired,
              counted(Result.Inputs, "program"), Result.Executed,
              Result.Types.empty() ? "" : ", on " + listed(Result.Types));
  auto AddNames = [&](StringRef Heading, ArrayRef<std::string> Names,
                      StringRef Advice = "") {
    if (!Names.empty())
      Text += formatv("- {0}: {1}.{2}\n", Heading, listed(Names), Advice);
  };
  auto AddBugs = [&](StringRef Heading, ArrayRef<Entry> Bugs) {
    constexpr size_t MaxListed = 3;
    for (const Entry &Each : Bugs.take_front(MaxListed))
      Text += formatv("- {0} {1}: {2}\n", Heading, Each.Record.Id,
                      inlineCode(Each.Record.Title));
    if (Bugs.size() > MaxListed)
      Text +=
          formatv("- And {0} more of that kind.\n", Bugs.size() - MaxListed);
  };
  AddBugs("The patch's bug", Result.Own);
  AddBugs("Perhaps the patch's bug", Result.Doubtful);
  AddNames("Fired and executed", Options.focus().Lines.empty()
                                     ? ArrayRef(Result.Ran)
                                     : ArrayRef<std::string>());
  AddNames("Never fired", Result.NeverFired);
  AddNames("Fired, but never executed", Result.NeverExecuted);
  AddNames("Cannot tell whether it fired", Result.Untold,
           Options.Triaging.LlvmSource.empty() && !Options.Judging.Llc
               ? " `--llvm-source` may help."
               : "");
  if (Result.Unexamined)
    Text += formatv("- Could not judge {0}.\n",
                    counted(Result.Unexamined, "failing program"));
  if (Result.Others)
    Text +=
        formatv("- Met {0} that {1}.\n", counted(Result.Others, "other bug"),
                Options.Triaging.Baseline ? "the baseline has too"
                                          : "the change has no part in");
  return Text;
}

/// Whether \p Each is a change, or a node or an instruction that one names.
static bool isListed(const Watch &Each) {
  return Each.Distance == 0 || Each.Distance == NamedDistance;
}

void addPatchKeys(json::Object &Summary, const Review &Result,
                  const CampaignOptions &Options, const CampaignState &State) {
  const Focus &Change = Options.focus();
  Summary["review"] = nameOf(Result.Verdict);
  Summary["fired"] = Result.Fired;
  Summary["fired_and_executed"] = Result.Executed;
  Summary["related_findings"] = json::Array(
      map_range(Result.Own, [](const Entry &Each) { return Each.Record.Id; }));
  json::Object Named;
  for (const auto &[Each, Seen] : zip(Options.watches(), State.Watched))
    if (isListed(Each))
      Named[jsonText(Each.Distance == 0 && Each.Roots.empty()
                         ? StringRef(Each.Name).substr(Each.Name.rfind(':') + 1)
                         : Each.Name)] =
          Each.canBeSeen()
              ? json::Value(json::Object{{"built", Seen.Built.load()},
                                         {"executed", Seen.Executed.load()}})
              : nullptr;
  Summary["named"] = std::move(Named);
  json::Array Missed;
  for (const Focus::SourceLine &Each : Change.Lines)
    if (!Each.isIn(State.Reached))
      Missed.push_back(
          json::fixUTF8(formatv("{0}:{1}", Each.Path, Each.Number).str()));
  Summary["changed_lines"] = Change.Lines.size() + Change.UntoldLines;
  Summary["reached_lines"] = Change.Lines.empty() && !Change.Untold.empty()
                                 ? json::Value(nullptr)
                                 : countReached(Change, State);
  Summary["unreached_lines"] = std::move(Missed);
  Summary["unrelated_failures"] = State.Unrelated.load();
}

void printPatchSummary(raw_ostream &Out, const CampaignOptions &Options,
                       const CampaignState &State) {
  const Focus &Change = Options.focus();
  Out << "\n";
  if (!Change.Lines.empty())
    Out << formatv("Reached {0} of {1} with code.\n",
                   countReached(Change, State),
                   counted(Change.Lines.size(), "changed line"));
  else if (Change.Untold.empty())
    Out << "The patch changes no line that has code of its own.\n";
  StringRef Path;
  for (const Focus::SourceLine &Each : Change.Lines) {
    if (std::exchange(Path, Each.Path) != Each.Path)
      Out << Each.Path << "\n";
    Out << formatv("  {0,-7} {1,6}  {2}\n",
                   Each.isIn(State.Reached) ? "reached" : "NEVER", Each.Number,
                   Each.Text);
  }
  if (!Options.watches().empty())
    Out << formatv(
        "{0,9} {1,9}  Inputs that met a change, or something that it names\n",
        "BUILT", "EXECUTED");
  for (const auto &[Each, Seen] : zip(Options.watches(), State.Watched))
    if (isListed(Each))
      Out << (Each.canBeSeen() ? formatv("{0,9} {1,9}  ", Seen.Built.load(),
                                         Seen.Executed.load())
                                     .str()
                               : formatv("{0,19}  ", "cannot tell").str())
          << Each.Name << "\n";
  for (const std::string &Each : Change.Untold)
    if (hasEdgeCounters())
      Out << "There are no counters for the lines of " << Each << ".\n";
  if (State.Unrelated)
    Out << "Left out " << counted(State.Unrelated, "failing input")
        << " that ran none of the changed code.\n";
}

} // namespace lanefuzz
