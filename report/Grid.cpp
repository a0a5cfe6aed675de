// The grid of operations by types.

#include "ir/MainOperations.h"
#include "report/PublicView.h"
#include "report/Site.h"
#include "support/Shared.h"
#include "triage/list/OperationGrid.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct Row {
  int64_t Tried = 0;
  /// By column, the most pressing bug that is open.
  std::map<size_t, const Entry *> Bugs;
};
/// By operation.
using Rows = std::map<std::string, Row>;
} // namespace

/// By target.
static std::map<std::string, Rows> gatherRows(const Overview &Night) {
  std::map<std::string, Rows> All;
  auto RowOf = [&](StringRef Key) -> Row & {
    return All[Key.split(' ').first.str()][Key.split(' ').second.str()];
  };
  for (const RunRecord &Run : Night.Runs)
    for (const auto &[Key, Bits] : Run.Tried)
      RowOf(Key).Tried |= Bits;
  std::vector<std::pair<const Entry *, std::string>> Reproducers;
  for (const Entry &Each : Night.Entries)
    for (const auto &[Index, Member] : enumerate(Each.Members))
      if (Member.isReduced())
        Reproducers.emplace_back(&Each, reproducerOf(Each.asShownBy(Index)));
  for (const auto &[Bug, Text] : Reproducers) {
    const absl::StatusOr<Input> In = Input::decode(Text);
    const absl::StatusOr<Program> P = In.ok() && In->Config.has("mtriple")
                                          ? Program::parse(*In)
                                          : failure("unread");
    if (!P.ok())
      continue;
    const Shared<OperationGrid> Own;
    Own->add(*P);
    for (const auto &[Key, Bits] : Own->rows()) {
      RowOf(Key).Tried |= Bits;
      for (size_t Column = 0; Bug->isOpen() && Bits >> Column; ++Column)
        if (Bits >> Column & 1)
          RowOf(Key).Bugs.emplace(Column, Bug);
    }
  }
  return All;
}

/// Fixed and scalable vectors get a table each, so that one fits a phone.
static std::string renderPart(StringRef Name, const Rows &Operations,
                              size_t FirstColumn) {
  std::string Table = "<thead><tr><td></td>";
  for (const char *Element : GridElements)
    Table += formatv("<th>{0}</th>", Element);
  Table += "</tr></thead><tbody>\n";
  unsigned Filled = 0;
  for (const auto &[Operation, Cells] : Operations) {
    Table += "<tr><th>" + escapeMarkup(Operation) + "</th>";
    for (const size_t Column :
         seq(FirstColumn, FirstColumn + GridElements.size())) {
      const bool WasTried = Cells.Tried >> Column & 1;
      Filled += WasTried;
      Table += Cells.Bugs.contains(Column)
                   ? "<td class=\"fails\">" +
                         linkTo(Cells.Bugs.at(Column)->Record.Id, "x") + "</td>"
               : WasTried ? "<td class=\"tried\">&#9679;</td>"
                          : "<td></td>";
    }
    Table += "</tr>\n";
  }
  return Filled == 0
             ? ""
             : formatv("<details><summary>{0}: {1} pairs of operation and "
                       "type</summary>"
                       "<table class=\"grid\">{2}</tbody></table></details>\n",
                       escapeMarkup(Name), Filled, Table)
                   .str();
}

std::string renderGrid(const Overview &Night) {
  std::string Text = "<p class=\"quiet\">A dot: an input had this operation on "
                     "vectors of this element. "
                     "An x: so has the reproducer of an open bug.</p>\n";
  for (const auto &[Target, Operations] : gatherRows(Night))
    Text += renderPart(Target + ", fixed", Operations, 0) +
            renderPart(Target + ", scalable", Operations, GridElements.size());
  return Text;
}

} // namespace lanefuzz
