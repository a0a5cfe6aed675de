// The front page: the short list, what changed, and every finding.

#include "report/Site.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static std::string link(const Entry &Each, StringRef Text) {
  return formatv("<a href=\"{0}\">{1}</a>", pageOf(Each), escapeMarkup(Text));
}

static std::string renderItems(ArrayRef<const Entry *> Entries) {
  std::string Text;
  for (const Entry *Each : Entries) {
    const Finding &Record = Each->Record;
    Text +=
        formatv("<li>{0} {1} <small>{2}: {3}{4}</small></li>\n", badge(*Each),
                link(*Each, Record.Title), nameOf(Record.Priority),
                escapeMarkup(Record.PriorityReason),
                Record.isRegression()
                    ? " (" + escapeMarkup(join(Record.Versions, "; ")) + ")"
                    : "");
  }
  return Text;
}

static std::string renderShortList(const ShortList &List) {
  std::string Text;
  if (!List.Leading.empty())
    Text = "<h2>Read these first</h2>\n<ol id=\"first\">\n" +
           renderItems(List.Leading) + "</ol>\n";
  if (!List.Rest.empty())
    Text += "<p><a href=\"#all\">" + List.describeRest() + "</a></p>\n";
  for (const auto &[Backend, Gaps] : List.Gaps) {
    Text += formatv(
        "<details><summary>Operations that {0} lacks: {1}</summary><ul>\n",
        Backend, Gaps.size());
    for (const Entry *Each : Gaps)
      Text += "<li>" + link(*Each, ShortList::describeGap(*Each)) + "</li>\n";
    Text += "</ul></details>\n";
  }
  return Text;
}

/// Leaves out what \p List has shown already.
static std::string renderChanges(const Overview &Night, const ShortList &List) {
  constexpr size_t MaxListed = 4;
  std::string Text;
  for (auto [Name, Changed] : Night.changes()) {
    erase_if(Changed, [&](const Entry *Each) {
      return is_contained(List.Leading, Each);
    });
    Text += renderItems(ArrayRef(Changed).take_front(MaxListed));
    if (Changed.size() > MaxListed)
      Text += formatv("<li><a href=\"#status={1}\">and {0} more {1}</a></li>\n",
                      Changed.size() - MaxListed, Name);
  }
  return Text.empty() ? ""
                      : "<h2>What else changed</h2>\n<ul id=\"changes\">\n" +
                            Text + "</ul>\n";
}

/// What a search finds beside the row's own text.
static std::string keywordsOf(const Entry &Each) {
  constexpr size_t MaxSearched = 4000;
  std::string Text =
      readFile(Each.Reproducer).value_or("").substr(0, MaxSearched);
  for (const Finding &Member : Each.Members)
    Text += " " + Member.Id + " " + Member.Signature + " " + Member.Title;
  return escapeMarkup(Text);
}

static std::string renderTable(ArrayRef<const Entry *> Entries, StringRef Id) {
  std::string Text = formatv(
      "<div class=\"scroll\"><table id=\"{0}\" class=\"findings\"><thead><tr>",
      Id);
  for (const char *Heading : {"Finding", "Status", "Priority", "Target",
                              "Reach", "Verdict", "Hits", "First seen"})
    Text += formatv("<th><button>{0}</button></th>", Heading);
  Text += "</tr></thead><tbody>\n";
  for (const Entry *Each : Entries) {
    const Finding &Record = Each->Record;
    Text += formatv(
        "<tr data-status=\"{0}\" data-priority=\"{1}\" data-target=\"{2}\" "
        "data-verdict=\"{3}\" data-reach=\"{4}\" data-words=\"{5}\">"
        "<td class=\"title\">{6}</td><td>{7}</td><td "
        "data-order=\"{8}\">{1}</td><td>{2}</td><td>{4}</td><td>{3}</td>"
        "<td class=\"hits\">{9}</td><td>{10}</td></tr>\n",
        labelOf(*Each), nameOf(Record.Priority), escapeMarkup(Record.Target),
        nameOf(Record.Kind), nameOf(Record.Reach.Kind), keywordsOf(*Each),
        link(*Each, Record.Title), badge(*Each),
        static_cast<int>(Record.Priority), Each->Hits, day(Each->FirstSeen));
  }
  return Text + "</tbody></table></div>\n";
}

static std::string renderAll(ArrayRef<Entry> Entries) {
  std::string Text = "<h2 id=\"all\">All findings</h2>\n<form id=\"filters\" "
                     "autocomplete=\"off\">";
  // The script fills these from the rows.
  for (const char *Name : {"status", "target", "verdict", "priority", "reach"})
    Text += formatv("<select name=\"{0}\" aria-label=\"{0}\"><option "
                    "value=\"\">Any {0}</option></select>",
                    Name);
  Text += "<input type=\"search\" name=\"text\" placeholder=\"Search\" "
          "aria-label=\"Search\"><output name=\"count\"></output></form>\n";

  std::vector<const Entry *> Confirmed, Others;
  for (const Entry &Each : Entries)
    (Each.Record.isConfirmed() ? Confirmed : Others).push_back(&Each);
  Text += renderTable(Confirmed, "findings") +
          "<p id=\"none\" hidden>No finding matches.</p>\n";
  if (!Others.empty())
    Text += formatv("<details><summary>{0} that llc does not reliably "
                    "reproduce</summary>{1}</details>\n",
                    Others.size(), renderTable(Others, "unconfirmed"));
  return Text;
}

std::string renderIndex(const Overview &Night) {
  std::string Body = "<p class=\"brand\">lanefuzz</p><h1>" +
                     escapeMarkup(Night.headline()) + "</h1>\n";
  if (!Night.Runs.empty())
    Body += formatv(
        "<p class=\"quiet\">LLVM {0}, {1}{2}</p>\n",
        escapeMarkup(Night.Runs.back().Llvm), day(Night.Runs.back().Started),
        Night.Commits.empty() ? ""
                              : ", commits " + escapeMarkup(Night.Commits));
  const ShortList List = Night.shortList();
  return page("lanefuzz: " + Night.headline(),
              Body + renderShortList(List) + renderChanges(Night, List) +
                  renderAll(Night.Entries) + "<h2>Over time</h2>\n" +
                  renderPlots(Night) + "<h2>What has been tried</h2>\n" +
                  renderGrid(Night.Runs));
}

} // namespace lanefuzz
