#include "cli/Listing.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static void printRows(ArrayRef<const Entry *> Entries) {
  constexpr const char *Row =
      "{0,-10}  {1,-8}  {2,-8}  {3,-6}  {4,-9}  {5,-15}  {6,5}  {7}\n";
  if (!Entries.empty())
    outs() << formatv(Row, "ID", "PRIORITY", "STATUS", "TARGET", "REACH",
                      "VERDICT", "HITS", "TITLE AND REPRODUCER");
  bool IsApart = false;
  for (const Entry *Each : Entries) {
    const Finding &Record = Each->Record;
    if (!Record.isConfirmed() && !std::exchange(IsApart, true))
      outs() << "\nNot reliably reproduced by llc:\n";
    std::string Title = Record.Title;
    if (Record.isRegression())
      Title += " [regression]";
    if (!Each->NewestLlvm.empty())
      Title +=
          formatv(" [{0} on {1}]", nameOf(Each->OnNewest), Each->NewestLlvm);
    if (!Record.isConfirmed())
      Title += " [" + nameOf(Record.Confirmation).str() + "]";
    outs() << formatv(Row, Record.Id, nameOf(Record.Priority),
                      nameOf(Each->Status), Record.Target, nameOf(Record.Reach),
                      nameOf(Record.Kind), Each->Hits, Title);
    outs().indent(12) << (Each->CReproducer.empty() ? Each->Reproducer
                                                    : Each->CReproducer)
                      << "  ("
                      << (Each->Note.empty() ? Record.PriorityReason
                                             : Each->Note)
                      << ")\n";
  }
  outs().flush();
}

void printTable(ArrayRef<Entry> Entries) {
  printRows(to_vector(make_pointer_range(Entries)));
}

void printShortList(ArrayRef<Entry> Entries, size_t Top) {
  const ShortList List(Entries, Top);
  printRows(List.Leading);
  if (!List.Rest.empty())
    outs() << "\n"
           << List.describeRest()
           << " `lanefuzz findings --top N` shows more.\n";
  for (const auto &[Backend, Gaps] : List.Gaps) {
    outs() << "\nOperations that " << Backend << " lacks:\n";
    for (const Entry *Each : Gaps)
      outs() << "  " << Each->Record.Id << "  " << ShortList::describeGap(*Each)
             << "\n";
  }
  outs().flush();
}

} // namespace lanefuzz
