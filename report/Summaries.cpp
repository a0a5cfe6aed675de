// What CI systems show by themselves.

#include "report/Site.h"

#include "report/Markdown.h"

#include "store/SweepProgress.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static std::string renderRows(ArrayRef<const Entry *> Entries) {
  constexpr size_t MaxTitle = 300;
  std::string Text = "| Id | Priority | Target | Finding | Status | Reach "
                     "|\n|---|---|---|---|---|---|\n";
  for (const Entry *Each : Entries)
    Text += formatv(
        "| {0} | {1} | {2} | {3} | {4} | {5} |\n",
        escapeMarkdown(Each->Record.Id), nameOf(Each->Record.Priority),
        escapeMarkdown(Each->Record.Target),
        escapeMarkdown(jsonText(Each->Record.Title.substr(0, MaxTitle))),
        labelOf(*Each), nameOf(Each->Record.Reach.Kind));
  return Text;
}

std::string renderSummary(const Overview &Night) {
  // GitHub drops a summary over 1 MiB. Ours stays under a third of that.
  constexpr size_t MaxRows = 50;
  std::string Text = "# lanefuzz: " + Night.headline() + "\n\n";
  if (!Night.Runs.empty())
    Text +=
        "LLVM " + escapeMarkdown(Night.Runs.back().Llvm) +
        (Night.Commits.empty() ? ""
                               : ", commits " + escapeMarkdown(Night.Commits)) +
        ". ";
  Text += formatv(
      "Still failing: {0}.\n", count_if(Night.Entries, [](const Entry &Each) {
        return Each.Record.isConfirmed() && Each.Status != FindingStatus::Fixed;
      }));
  for (const std::string &Line : describe(sweepProgressOf(Night.Runs)))
    Text += "\n" + escapeMarkdown(Line) + "\n";
  if (const ShortList List = Night.shortList(); !List.Leading.empty())
    Text += "\n## Read these first\n\n" + renderRows(List.Leading) +
            (List.Rest.empty() ? "" : "\n" + List.describeRest() + "\n");
  for (const auto &[Name, Changed] : Night.changes()) {
    if (!Changed.empty())
      Text += formatv("\n## {0} {1}\n\n{2}", Changed.size(), Name,
                      renderRows(ArrayRef(Changed).take_front(MaxRows)));
    if (Changed.size() > MaxRows)
      Text += formatv("\nThe other {0} are in the report.\n",
                      Changed.size() - MaxRows);
  }
  return Text;
}

std::string renderJUnit(const Overview &Night) {
  std::string Cases;
  unsigned Failures = 0, Skipped = 0;
  const std::vector<const Entry *> Leading = Night.shortList().Leading;
  auto Ordered = to_vector(make_pointer_range(Night.Entries));
  std::stable_partition(Ordered.begin(), Ordered.end(), [&](const Entry *Each) {
    return is_contained(Leading, Each);
  });
  for (const Entry &Each : make_pointee_range(Ordered)) {
    const Finding &Record = Each.Record;
    Cases += formatv("<testcase classname=\"{0}\" name=\"{1} {2}\">",
                     escapeMarkup(Record.Target), escapeMarkup(Record.Id),
                     escapeMarkup(Record.Title));
    const bool IsNews =
        Each.Status == FindingStatus::New ||
        Each.Status == FindingStatus::Reopened ||
        (Each.Status == FindingStatus::Known && Each.RegressedInLatest);
    if (IsNews && Record.isConfirmed()) {
      ++Failures;
      Cases += formatv("<failure type=\"{0}\" message=\"{1}\">{2}</failure>",
                       nameOf(Record.Kind), nameOf(Each.Status),
                       escapeMarkup(Record.Log));
    } else if (Each.Status != FindingStatus::Fixed) {
      ++Skipped;
      Cases += formatv("<skipped message=\"{0}\"/>",
                       Record.isConfirmed() ? nameOf(Each.Status)
                                            : nameOf(Record.Confirmation));
    }
    Cases += "</testcase>\n";
  }
  return formatv(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites><testsuite "
      "name=\"lanefuzz\" "
      "tests=\"{0}\" failures=\"{1}\" errors=\"0\" "
      "skipped=\"{2}\">\n{3}</testsuite></testsuites>\n",
      Night.Entries.size(), Failures, Skipped, Cases);
}

} // namespace lanefuzz
