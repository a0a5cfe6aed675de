#include "report/Site.h"

#include "support/Pattern.h"
#include "support/Status.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

std::string pageOf(StringRef Id) {
  static const RE2 Unusual(R"(\W)");
  return replaceAll(Id.str(), Unusual, "_") + ".html";
}

std::string linkTo(StringRef Id, StringRef Text) {
  return "<a href=\"" + pageOf(Id) + "\">" + escapeMarkup(Text) + "</a>";
}

std::vector<Overview::Change> Overview::changes() const {
  std::vector<Change> Changes = {
      {"regressed"}, {"reopened"}, {"new"}, {"fixed"}};
  for (const Entry &Each : Entries)
    for (Change &Kind : Changes)
      if (Each.Record.isConfirmed() && labelOf(Each) == Kind.Name)
        Kind.Entries.push_back(&Each);
  if (Changes.front().Entries.empty() && baseline().empty())
    Changes.erase(Changes.begin());
  return Changes;
}

ShortList Overview::shortList() const {
  return ShortList(ArrayRef(Entries).take_while(std::mem_fn(&Entry::isOpen)));
}

std::string Overview::headline() const {
  std::vector<std::string> Parts;
  for (const auto &[Name, Changed] : changes())
    Parts.push_back(std::to_string(Changed.size()) + " " + Name);
  return join(Parts, ", ") + ". " + comparison();
}

std::string Overview::baseline() const {
  for (const RunRecord &Run : reverse(Runs))
    if (Run.Batch == Runs.back().Batch && !Run.Baseline.empty())
      return Run.Baseline;
  return "";
}

std::string Overview::comparison() const {
  if (baseline().empty())
    return "No baseline, so regressions were not looked for.";
  const auto Unknown = count_if(Entries, [](const Entry &Each) {
    return Each.isOpen() && !Each.Record.wasCompared();
  });
  return "Baseline LLVM " + baseline() + "; " + std::to_string(Unknown) +
         (Unknown == 1 ? " open bug" : " open bugs") + " not compared.";
}

absl::Status writeSite(const Overview &Night, const std::string &Folder) {
  const std::pair<StringRef, StringRef> Assets[] = {
#include "Assets.inc"
  };
  RETURN_IF_ERROR(makeDirectory(Folder));
  for (const auto &[Name, Text] : Assets)
    RETURN_IF_ERROR(writeFile(Folder + "/" + Name.str(), Text));
  for (const Entry &Each : Night.Entries) {
    RETURN_IF_ERROR(writeFile(Folder + "/" + pageOf(Each.Record.Id),
                              renderFindingPage(Each, Night.Entries)));
    for (const auto &[Index, Member] : enumerate(Each.Members))
      if (Member.Id != Each.ShownId)
        RETURN_IF_ERROR(
            writeFile(Folder + "/" + pageOf("variant " + Member.Id),
                      renderFindingPage(Each.asShownBy(Index), Night.Entries)));
  }
  RETURN_IF_ERROR(writeFile(Folder + "/summary.md", renderSummary(Night)));
  RETURN_IF_ERROR(writeFile(Folder + "/junit.xml", renderJUnit(Night)));
  return writeFile(Folder + "/index.html", renderIndex(Night));
}

} // namespace lanefuzz
