// The front page, and the page of a finding. Text from inputs and logs goes
// only through escapeMarkup(), and never into a script.

#include "report/Site.h"

#include "codegen/Notes.h"
#include "oracles/Evidence.h"
#include "report/Markdown.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace llvm;

namespace lanefuzz {

static std::string page(StringRef Title, StringRef Body) {
  return ("<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, "
          "initial-scale=1\">\n"
          "<title>" +
          escapeMarkup(Title) +
          "</title><link rel=\"stylesheet\" href=\"site.css\">\n"
          "</head><body>\n" +
          Body + "<script src=\"site.js\"></script></body></html>\n")
      .str();
}

static std::string badge(StringRef Word) {
  return formatv("<span class=\"badge {0}\">{0}</span>", escapeMarkup(Word));
}

static std::string link(const Entry &Each) {
  return formatv("<a href=\"{0}\">{1}</a>", pageOf(Each),
                 escapeMarkup(Each.Record.Title));
}

static std::string day(StringRef Timestamp) {
  return escapeMarkup(Timestamp.split('T').first);
}

static std::string renderChanges(const Overview &Night) {
  constexpr size_t MaxListed = 6;
  std::string Text;
  for (const auto &[Name, Changed] : Night.changes()) {
    for (const Entry *Each : ArrayRef(Changed).take_front(MaxListed))
      Text +=
          formatv("<li>{0} {1} <small>{2}, {3} priority</small></li>\n",
                  badge(Name), link(*Each), escapeMarkup(Each->Record.Target),
                  nameOf(Each->Record.Priority));
    if (Changed.size() > MaxListed)
      Text +=
          formatv("<li><small>and {0} more {1}, in the table</small></li>\n",
                  Changed.size() - MaxListed, Name);
  }
  return "<ul id=\"changes\">\n" + Text + "</ul>\n";
}

static std::string renderTable(ArrayRef<const Entry *> Entries, StringRef Id) {
  std::string Text = formatv(
      "<div class=\"scroll\"><table id=\"{0}\" class=\"sortable\"><thead><tr>",
      Id);
  for (const char *Heading : {"Status", "Priority", "Target", "Verdict",
                              "Finding", "Hits", "First seen"})
    Text += formatv("<th><button>{0}</button></th>", Heading);
  Text += "</tr></thead><tbody>\n";
  for (const Entry *Each : Entries) {
    const Finding &Record = Each->Record;
    Text += formatv(
        "<tr data-status=\"{0}\" data-priority=\"{1}\" data-target=\"{2}\" "
        "data-verdict=\"{3}\">"
        "<td>{4}</td><td data-order=\"{5}\">{1}</td><td>{2}</td><td>{3}</td>"
        "<td class=\"title\">{6}</td><td "
        "data-order=\"{7}\">{7}</td><td>{8}</td></tr>\n",
        nameOf(Each->Status), nameOf(Record.Priority),
        escapeMarkup(Record.Target), nameOf(Record.Kind),
        badge(nameOf(Each->Status)), static_cast<int>(Record.Priority),
        link(*Each), Each->Hits, day(Each->FirstSeen));
  }
  return Text + "</tbody></table></div>\n";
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
  Body += renderChanges(Night) + "<h2>Findings</h2>\n<form id=\"filters\">";
  // The script fills these from the rows.
  for (const char *Name : {"status", "target", "verdict", "priority"})
    Body += formatv("<select name=\"{0}\" aria-label=\"{0}\"><option "
                    "value=\"\">Any {0}</option></select>",
                    Name);
  Body += "<input type=\"search\" name=\"text\" placeholder=\"Search\" "
          "aria-label=\"Search\">"
          "<output name=\"count\"></output></form>\n";

  std::vector<const Entry *> Confirmed, Others;
  for (const Entry &Each : Night.Entries)
    (Each.Record.isConfirmed() ? Confirmed : Others).push_back(&Each);
  Body += renderTable(Confirmed, "findings");
  if (!Others.empty())
    Body += formatv("<details><summary>{0} that llc does not reliably "
                    "reproduce</summary>{1}</details>\n",
                    Others.size(), renderTable(Others, "unconfirmed"));
  return page("lanefuzz: " + Night.headline(),
              Body + "<h2>Over time</h2>\n" + renderPlots(Night) +
                  "<h2>What has been tried</h2>\n" + renderGrid(Night.Runs));
}

std::string renderFindingPage(const Entry &Each, StringRef Reproducer) {
  const Finding &Record = Each.Record;
  std::string Body = formatv(
      "<p class=\"brand\"><a href=\"index.html\">lanefuzz</a></p><h1>{0}</h1>\n"
      "<p>{1} <button id=\"copy\">Copy the report</button></p>\n<dl>\n",
      escapeMarkup(trackerTitle(Record)), badge(nameOf(Each.Status)));
  auto Fact = [&](StringRef Label, const std::string &Value) {
    if (!Value.empty())
      Body += formatv("<dt>{0}</dt><dd>{1}</dd>\n", Label, escapeMarkup(Value));
  };
  Fact("Id", Record.Id);
  Fact("Priority",
       nameOf(Record.Priority).str() + " (" + Record.PriorityReason + ")");
  Fact("With llc", nameOf(Record.Confirmation).str());
  Fact("Fails", Record.Scope);
  Fact("Other versions", join(Record.Versions, "; "));
  Fact("First seen", day(Each.FirstSeen) + " on LLVM " + Each.FirstLlvm);
  Fact("Last seen", day(Each.LastSeen) + " on LLVM " + Each.LastLlvm);
  Fact("Hits", std::to_string(Each.Hits));
  Fact("Descends from", Record.Origin);
  Fact("Note", Each.Note);
  Body += "</dl>\n";

  auto Section = [&](StringRef Heading, StringRef Text) {
    if (!Text.trim().empty())
      Body += formatv("<h2>{0}</h2><pre>{1}</pre>\n", Heading,
                      escapeMarkup(Text.trim()));
  };
  const Evidence Facts(Record.Log);
  Section("Reproducer", Reproducer);
  Section("Command", commandFor(Reproducer));
  Section("Output", Facts.Printed);
  Section("Cycle", Facts.note(note::Cycle));
  Section("Backtrace", join(Facts.notes(note::Frame), "\n"));
  Section("Running demo.ll", Record.DemoCommands);
  Section("demo.ll", Record.DemoSource);
  Section("Fails with", join(Record.FailsWith, "\n"));
  Section("Passes with", join(Record.PassesWith, "\n"));
  Body += "<details><summary>The report, as Markdown</summary><textarea "
          "id=\"report\" readonly>" +
          escapeMarkup(renderReport(Record, Reproducer)) +
          "</textarea></details>\n";
  return page(Record.Title, Body);
}

} // namespace lanefuzz
