#include "cli/Listing.h"

#include "cli/Output.h"
#include "contract/Contract.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace lanefuzz {

constexpr const char *Row = "{0,-10}  {1,-8}  {2,-8}  {3,-6}  {4,-9}  ";

static void printHeading() {
  outs() << formatv(Row, "ID", "PRIORITY", "STATUS", "TARGET", "REACH")
         << "TITLE\n";
}

/// On a terminal, the title gives way so that the row is one line.
static void printRow(const Entry &Bug, ArrayRef<const Entry *> Beside) {
  const Finding &Record = Bug.Record;
  std::string Notes;
  if (Record.isRegression())
    Notes += " [regression]";
  if (!Bug.NewestLlvm.empty())
    Notes += formatv(" [{0} on {1}]", nameOf(Bug.OnNewest), Bug.NewestLlvm);
  if (!Record.isConfirmed())
    Notes += " [" + nameOf(Record.Confirmation).str() + "]";
  if (!Bug.Issues.empty())
    Notes += Bug.isFiled()  ? " [filed]"
             : Bug.isOpen() ? " [closed, but still fails]"
                            : " [closed]";
  if (!Bug.Note.empty())
    Notes += " (" + Bug.Note + ")";
  if (!Beside.empty()) {
    const auto New = count_if(Beside, [](const Entry *Each) {
      return Each->Status == FindingStatus::New;
    });
    Notes += formatv(" [+{0} related{1}]", Beside.size(),
                     New && Bug.Status != FindingStatus::New
                         ? formatv(", {0} new", New).str()
                         : "");
  }
  std::string Text =
      formatv(Row, Record.Id, nameOf(Record.Priority), nameOf(Bug.Status),
              Record.Target, nameOf(Record.Reach.Kind))
          .str() +
      Record.Title;
  constexpr size_t LeastWidth = 72;
  if (const size_t Columns = sys::Process::StandardOutColumns();
      Columns && Text.size() + Notes.size() > Columns)
    Text = Text.substr(0, std::max(Columns, LeastWidth + Notes.size()) -
                              Notes.size() - 3) +
           "...";
  outs() << Text << Notes << "\n";
}

static void printRows(ArrayRef<const Entry *> Entries,
                      function_ref<void(const Entry &)> Print) {
  if (!Entries.empty())
    printHeading();
  bool IsApart = false;
  for (const Entry *Each : Entries) {
    if (!Each->Record.isConfirmed() && !std::exchange(IsApart, true))
      outs() << "Not reliably reproduced by llc:\n";
    Print(*Each);
  }
}

void printTable(ArrayRef<Entry> Entries) {
  printRows(to_vector(make_pointer_range(Entries)), [](const Entry &Each) {
    printRow(Each, {});
    outs().indent(12) << (Each.CReproducer.empty() ? Each.Reproducer
                                                   : Each.CReproducer)
                      << "  (" << nameOf(Each.Record.Kind) << "; "
                      << Each.Record.PriorityReason << ")\n";
  });
  outs().flush();
}

void printShortList(ArrayRef<Entry> Entries, size_t Top) {
  ShortList List(Entries, Top);
  printRows(List.Leading, [&](const Entry &Each) {
    printRow(Each, List.Beside[Each.Record.Id]);
  });
  if (!List.Rest.empty())
    outs() << List.describeRest()
           << " `lanefuzz findings --top N` shows more.\n";
  std::vector<std::string> Counts;
  Counts.reserve(List.Gaps.size());
  for (const auto &[Backend, Gaps] : List.Gaps)
    Counts.push_back(
        formatv("{0} lacks {1}", Backend, counted(Gaps.size(), "operation")));
  if (!Counts.empty())
    outs() << join(Counts, ", and ")
           << ". `lanefuzz findings --reach gap` lists them.\n";
  outs().flush();
}

void printExcused(ArrayRef<Entry> Entries, size_t Top) {
  std::set<StringRef> Cited;
  for (const Entry &Each : Entries.take_front(Top)) {
    outs() << Each.Record.Id << "  " << Each.Record.Title << "\n";
    outs().indent(12) << Each.Record.Excuse << "\n";
    Cited.insert(StringRef(Each.Record.Excuse).split(':').first);
  }
  if (Entries.size() > Top)
    outs() << "And " << Entries.size() - Top << " more.\n";
  outs() << "\nWhere the rules come from:\n";
  for (const Rule &Each : contractRules())
    if (Cited.contains(Each.Name))
      outs() << "  " << Each.Name << ": " << Each.Source << ".\n";
}

} // namespace lanefuzz
