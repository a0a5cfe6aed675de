#include "cli/PatchSummary.h"

#include "cli/Output.h"
#include "support/Pattern.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static size_t countReached(const Focus &Change, const CampaignState &State) {
  return count_if(Change.Lines, [&](const Focus::SourceLine &Each) {
    return Each.isIn(State.Reached);
  });
}

std::vector<Entry> relatedToPatch(ArrayRef<Entry> Entries,
                                  const CampaignOptions &Options) {
  std::vector<Entry> Related;
  copy_if(Entries, std::back_inserter(Related), [&](const Entry &Each) {
    const Blame &Fault = Each.Record.Fault;
    const std::string Named =
        join_items(' ', Fault.Function, join(Fault.Callers, " "), Fault.Node,
                   Fault.After, Each.Record.Signature);
    return Each.Record.isConfirmed() &&
           any_of(Options.watches(), [&](const Watch &Changed) {
             // A generic node is in too many bugs.
             const StringRef Name = Changed.Name;
             return !Name.starts_with("ISD::") &&
                    occurs(Named, RE2(("\\b" +
                                       Name.substr(Name.rfind(':') + 1) + "\\b")
                                          .str()));
           });
  });
  return Related;
}

static bool isTold(const Watch &Each) {
  return Each.IsNode || !Each.Code.empty();
}

void addPatchKeys(json::Object &Summary, const CampaignOptions &Options,
                  const CampaignState &State) {
  const Focus &Change = Options.focus();
  json::Object Named;
  for (const auto &[Each, Seen] : zip(Options.watches(), State.Watched))
    Named[Each.Name] =
        isTold(Each)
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
  for (const std::string &Each : Change.Untold)
    Out << "lanefuzz cannot tell which changed lines were reached in " << Each
        << ".\n";
  if (!Options.watches().empty())
    Out << formatv("{0,9} {1,9}  Inputs with this node, or with one that this "
                   "function made\n",
                   "BUILT", "EXECUTED");
  for (const auto &[Each, Seen] : zip(Options.watches(), State.Watched))
    if (isTold(Each))
      Out << formatv("{0,9} {1,9}  {2}\n", Seen.Built.load(),
                     Seen.Executed.load(), Each.Name);
    else
      Out << formatv("{0,19}  {1}, which is inlined or not in this LLVM\n",
                     "cannot tell", Each.Name);
  if (State.Unrelated)
    Out << "Left out " << counted(State.Unrelated, "failing input")
        << " that ran none of the changed code.\n";
}

} // namespace lanefuzz
