#include "report/Site.h"

#include "support/Pattern.h"
#include "support/Status.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

std::string escapeMarkup(StringRef Text) {
  // XML has no way to write these.
  static const RE2 Control(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
  std::string Escaped;
  raw_string_ostream Stream(Escaped);
  printHTMLEscaped(replaceAll(jsonText(Text), Control, "?"), Stream);
  return Escaped;
}

std::string pageOf(const Entry &Each) {
  static const RE2 Unusual(R"(\W)");
  return replaceAll(Each.Record.Id, Unusual, "_") + ".html";
}

std::vector<Overview::Change> Overview::changes() const {
  std::vector<Change> Changes = {
      {"regressed"}, {"reopened"}, {"new"}, {"fixed"}};
  for (const Entry &Each : Entries) {
    if (!Each.Record.isConfirmed() || Each.Status == FindingStatus::Muted)
      continue;
    const std::array Holds = {
        Each.RegressedInLatest, Each.Status == FindingStatus::Reopened,
        Each.Status == FindingStatus::New, Each.FixedInLatest};
    if (const auto *First = find(Holds, true); First != Holds.end())
      Changes[First - Holds.begin()].Entries.push_back(&Each);
  }
  erase_if(Changes, [](const Change &Each) { return Each.Entries.empty(); });
  return Changes;
}

std::string Overview::headline() const {
  std::vector<std::string> Parts;
  for (const auto &[Name, Changed] : changes())
    Parts.push_back(std::to_string(Changed.size()) + " " + Name);
  return (Parts.empty() ? "Nothing changed" : join(Parts, ", ")) + ".";
}

absl::Status writeSite(const Overview &Night, const std::string &Folder) {
  const std::pair<StringRef, StringRef> Assets[] = {
#include "Assets.inc"
  };
  RETURN_IF_ERROR(makeDirectory(Folder));
  for (const auto &[Name, Text] : Assets)
    RETURN_IF_ERROR(writeFile(Folder + "/" + Name.str(), Text));
  for (const Entry &Each : Night.Entries)
    RETURN_IF_ERROR(
        writeFile(Folder + "/" + pageOf(Each),
                  renderFindingPage(
                      Each, readFile(Each.Reproducer)
                                .value_or("; The reproducer is missing.\n"))));
  RETURN_IF_ERROR(writeFile(Folder + "/summary.md", renderSummary(Night)));
  RETURN_IF_ERROR(writeFile(Folder + "/junit.xml", renderJUnit(Night)));
  return writeFile(Folder + "/index.html", renderIndex(Night));
}

} // namespace lanefuzz
