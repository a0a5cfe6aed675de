#include "cli/PatchSummary.h"

#include "cli/Output.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static size_t countReached(const Focus &Change, const CampaignState &State) {
  return count_if(Change.Lines, [&](const Focus::SourceLine &Each) {
    return Each.isIn(State.Reached);
  });
}

void addPatchKeys(json::Object &Summary, const Focus &Change,
                  const CampaignState &State) {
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

void printPatchSummary(raw_ostream &Out, const Focus &Change,
                       const CampaignState &State) {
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
  if (State.Unrelated)
    Out << "Left out " << counted(State.Unrelated, "failing input")
        << " that ran none of the changed code.\n";
}

} // namespace lanefuzz
