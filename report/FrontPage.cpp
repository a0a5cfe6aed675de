// The front page: the short list, what changed, and every finding.

#include "compat/Version.h"
#include "report/Markdown.h"
#include "report/PublicView.h"
#include "report/Site.h"
#include "store/SweepProgress.h"
#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static std::string link(const Entry &Each, StringRef Text) {
  return linkTo(Each.Record.Id, Text);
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
                : Each->Related.empty()
                    ? ""
                    : ", " + std::to_string(Each->Related.size()) + " related");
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

static std::string renderChanges(const Overview &Night) {
  constexpr size_t MaxListed = 4;
  std::string Text;
  for (const auto &[Name, Changed] : Night.changes()) {
    Text += renderItems(ArrayRef(Changed).take_front(MaxListed));
    if (Changed.size() > MaxListed)
      Text += formatv("<li><a href=\"#status={1}\">and {0} more {1}</a></li>\n",
                      Changed.size() - MaxListed, Name);
  }
  return Text.empty() ? ""
                      : "<h2>What changed</h2>\n<ul id=\"changes\">\n" + Text +
                            "</ul>\n";
}

/// What a search finds beside the row's own text.
static std::string keywordsOf(const Entry &Each) {
  constexpr size_t MaxSearched = 4000;
  std::string Text = reproducerOf(Each).substr(0, MaxSearched);
  for (const Finding &Member : Each.Members)
    Text += " " + Member.Signature + " " + Member.Title;
  return escapeMarkup(Text);
}

static std::string idsOf(const Entry &Each) {
  std::string Text = Each.Record.Id;
  for (const Finding &Member : Each.Members)
    Text += " " + Member.Id + " " + join(Member.FormerIds, " ");
  return escapeMarkup(Text);
}

/// The newest version that is known to be right.
static std::string regressionOf(const Finding &Record) {
  std::string Since = Record.isRegression()  ? "yes"
                      : Record.wasCompared() ? "no"
                                             : "not compared";
  // A baseline gives a verdict, and a retest an outcome.
  for (const std::string &Answer : Record.Versions)
    if (std::string Version;
        Record.isRegression() &&
        matches(Answer, compiled("(.*): (?:ok|passes)"), Version) &&
        parseVersion(Version) <= parseVersion(Record.On.Llvm))
      Since = "since " + Version;
  return Since;
}

namespace {
/// A column that can be filtered by has a name, and perhaps a coarser value.
struct Cell {
  const char *Filter;
  std::string Text, Value = Text;
};
} // namespace

static std::vector<Cell> cellsOf(const Entry &Each) {
  const Finding &Record = Each.Record;
  const std::string Regression = regressionOf(Record),
                    Filed = Each.isFiled()        ? "filed"
                            : Each.Issues.empty() ? "not filed"
                                                  : "closed";
  return {{"priority", nameOf(Record.Priority).str()},
          {"target", Record.Target},
          {"reach", nameOf(Record.Reach.Kind).str()},
          {"verdict", nameOf(Record.Kind).str()},
          {nullptr, std::to_string(Each.Hits)},
          {nullptr, StringRef(Each.FirstSeen).split('T').first.str()},
          {"newest", describeNewest(Each),
           Each.NewestLlvm.empty() ? "not tried" : nameOf(Each.OnNewest).str()},
          {"regression", Regression},
          {"step", Record.Fault.step()},
          {"filed", Each.Issues.empty() ? "" : Filed, Filed}};
}

/// Two bugs can have one title, and then their ids set them apart.
static std::string renderTitle(const Entry &Each,
                               const StringMap<unsigned> &Uses) {
  return link(Each, Each.Record.Title) +
         (Uses.lookup(Each.Record.Title) > 1
              ? " <small>" +
                    escapeMarkup(
                        join_items(' ', Each.Record.Id,
                                   Each.Record.Extent.Condition.empty()
                                       ? Each.Record.Extent.Summary
                                       : Each.Record.Extent.Condition)) +
                    "</small>"
              : "");
}

static std::string renderTable(ArrayRef<const Entry *> Entries, StringRef Id) {
  StringMap<unsigned> Titles;
  for (const Entry *Each : Entries)
    ++Titles[Each->Record.Title];
  std::string Text = formatv(
      "<div class=\"scroll\"><table id=\"{0}\" class=\"findings\"><thead><tr>",
      Id);
  for (const char *Heading :
       {"Finding", "Status", "Priority", "Target", "Reach", "Verdict", "Hits",
        "First seen", "Newest", "Regression", "Step", "Filed"})
    Text += formatv("<th><button>{0}</button></th>", Heading);
  Text += "</tr></thead><tbody>\n";
  for (const Entry *Each : Entries) {
    const Finding &Record = Each->Record;
    std::string Data, Cells;
    for (const auto &[Index, Own] : enumerate(cellsOf(*Each))) {
      if (Own.Filter)
        Data +=
            formatv(" data-{0}=\"{1}\"", Own.Filter, escapeMarkup(Own.Value));
      Cells +=
          formatv("<td{0}>{1}</td>",
                  Index == 0   ? formatv(" data-order=\"{0}\"",
                                         static_cast<int>(Record.Priority))
                                     .str()
                  : Own.Filter ? formatv(" class=\"{0}\"", Own.Filter).str()
                  : Index == 4 ? " class=\"hits\""
                               : "",
                  escapeMarkup(Own.Text));
    }
    Text += formatv(
        "<tr data-status=\"{0}\" data-ids=\"{6}\" data-words=\"{1}\"{2}><td "
        "class=\"title\">{3}</td><td>{4}</td>{5}</tr>\n",
        labelOf(*Each), keywordsOf(*Each), Data, renderTitle(*Each, Titles),
        badge(*Each), Cells, idsOf(*Each));
  }
  return Text + "</tbody></table></div>\n";
}

static std::string renderAll(ArrayRef<Entry> Entries) {
  std::string Text = "<h2 id=\"all\">All findings</h2>\n<form id=\"filters\" "
                     "autocomplete=\"off\">";
  // The script fills these from the rows.
  for (const char *Name : {"status", "target", "verdict", "priority", "reach",
                           "newest", "regression", "step", "filed"})
    Text +=
        formatv("<select name=\"{0}\" aria-label=\"{0}\"><option "
                "value=\"\">{1}</option></select>",
                Name,
                StringRef(Name) == "newest"  ? "Any result on the newest LLVM"
                : StringRef(Name) == "filed" ? "Filed or not"
                                             : "Any " + std::string(Name));
  Text += "<input type=\"search\" name=\"text\" placeholder=\"Search\" "
          "aria-label=\"Search\"><output name=\"count\"></output></form>\n";

  std::vector<const Entry *> Confirmed, Others;
  for (const Entry &Each : Entries)
    (Each.Record.isConfirmed() ? Confirmed : Others).push_back(&Each);
  Text += renderTable(Confirmed, "findings") +
          "<p id=\"none\" hidden>No finding matches.</p>\n"
          "<p class=\"quiet\">Reach says who can hit a bug: <b>c</b>, a C "
          "program; <b>optimizer</b>, a loop that is vectorized; <b>ir</b>, a "
          "front end that writes such IR; "
          "<b>gap</b>, any use, as the backend lacks the operation. Newest is "
          "what the newest llc that was tried does with the reproducer.</p>\n";
  if (!Others.empty())
    Text += formatv("<details><summary>{0} that llc does not reliably "
                    "reproduce</summary>{1}</details>\n",
                    Others.size(), renderTable(Others, "unconfirmed"));
  return Text;
}

std::string renderIndex(const Overview &Night) {
  std::vector<std::string> Counts;
  for (const auto &[Name, Changed] : Night.changes())
    Counts.push_back(
        formatv("<a href=\"#status={1}\">{0} {1}</a>", Changed.size(), Name));
  std::string Body = "<p class=\"brand\">lanefuzz</p><h1>" +
                     join(Counts, ", ") + ". <small>" +
                     escapeMarkup(Night.comparison()) + "</small></h1>\n";
  if (!Night.Runs.empty())
    Body += formatv(
        "<p class=\"quiet\">LLVM {0}, {1}{2}</p>\n",
        escapeMarkup(Night.Runs.back().Llvm), day(Night.Runs.back().Started),
        Night.Commits.empty() ? ""
                              : ", commits " + escapeMarkup(Night.Commits));
  std::string Sweep;
  for (const std::string &Line : describe(sweepProgressOf(Night.Runs)))
    Sweep += "<p>" + escapeMarkup(Line) + "</p>\n";
  const ShortList List = Night.shortList();
  return page("lanefuzz: " + Night.headline(),
              Body + renderChanges(Night) + renderShortList(List) +
                  renderAll(Night.Entries) + "<h2>Over time</h2>\n" +
                  renderPlots(Night) + "<h2>What has been tried</h2>\n" +
                  Sweep + renderGrid(Night));
}

} // namespace lanefuzz
