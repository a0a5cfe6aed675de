// The page of one finding.

#include "codegen/Notes.h"
#include "oracles/Evidence.h"
#include "report/BlameText.h"
#include "report/LitTest.h"
#include "report/Markdown.h"
#include "report/PublicView.h"
#include "report/Site.h"
#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static std::string renderFacts(const Entry &Each) {
  static const RE2 Quoted("`([^`]*)`");
  const Finding &Record = Each.Record;
  std::string Text;
  auto Fact = [&](StringRef Label, const std::string &Value) {
    if (!Value.empty())
      Text += formatv(
          "<dt>{0}</dt><dd>{1}</dd>\n", Label,
          replaceAll(escapeMarkup(Value), Quoted, R"(<code>\1</code>)"));
  };
  Fact("At fault", summarize(Record.Fault));
  Fact("How it ends", replaceAll(describeEnding(Record), " It rebuilds.*", ""));
  Fact("Id", Record.Id);
  Fact("Priority",
       nameOf(Record.Priority).str() + " (" + Record.PriorityReason + ")");
  Fact("Who can hit it", describeReach(Record));
  Fact("Newest LLVM", describeNewest(Each));
  Fact("With llc", nameOf(Record.Confirmation).str());
  Fact("When", Record.Extent.Condition);
  Fact("Fails", Record.Extent.Summary);
  Fact("No demo",
       Record.Code.DemoSource.empty() ? Record.Code.DemoCommands : "");
  Fact("Other versions", join(Record.Versions, "; "));
  Fact("First seen", day(Each.FirstSeen) + " on LLVM " + Each.FirstLlvm);
  Fact("Last seen", day(Each.LastSeen) + " on LLVM " + Each.LastLlvm);
  Fact("Hits", std::to_string(Each.Hits));
  for (const auto &[Url, State] : Each.Issues)
    if (isIssueAddress(Url))
      Text += formatv("<dt>Filed</dt><dd><a href=\"{0}\">{0}</a>{1}</dd>\n",
                      escapeMarkup(Url),
                      State != "closed" ? ""
                      : Each.isOpen()   ? " (closed, but it still fails)"
                                        : " (closed)");
  return "<dl>\n" + Text + "</dl>\n";
}

/// With a \p File, it can be copied, and saved under that name.
static std::string section(StringRef Heading, StringRef Text,
                           StringRef File = "") {
  if (Text.trim().empty())
    return "";
  const std::string Buttons =
      File.empty() ? ""
                   : formatv(" <button class=\"copy\">Copy</button> <a "
                             "download=\"{0}\">Save as {0}</a>",
                             File)
                         .str();
  return formatv(
      "<section><header><h2>{0}</h2>{1}</header><pre>{2}</pre></section>\n",
      escapeMarkup(Heading), Buttons, escapeMarkup(Text.trim()));
}

static std::string renderOthers(const Entry &Each, ArrayRef<Entry> All) {
  std::string Variants, Related;
  for (const Entry &Other : All) {
    if (is_contained(Each.Related, Other.Record.Id))
      Related += "<tr><td>" + badge(Other) + "</td><td>" +
                 linkTo(Other.Record.Id, Other.Record.Title) + "</td></tr>\n";
    for (const Finding &Member : Other.Members)
      if (Other.Members.front().Id == Each.Members.front().Id &&
          Member.Id != Each.ShownId)
        Variants += "<li>" +
                    linkTo(Member.Id == Other.ShownId ? Other.Record.Id
                                                      : "variant " + Member.Id,
                           Member.Title) +
                    "</li>\n";
  }
  return (Variants.empty()
              ? ""
              : "<h2>Other inputs of this bug</h2><ul id=\"variants\">\n" +
                    Variants + "</ul>\n") +
         (Related.empty() ? ""
                          : "<h2>Related bugs, and other operations and types "
                            "that fail here</h2><table id=\"related\">\n" +
                                Related + "</table>\n");
}

std::string renderFindingPage(const Entry &Each, ArrayRef<Entry> All) {
  const std::string Reproducer = reproducerOf(Each);
  const Finding &Record = Each.Record;
  const Evidence Facts(Record.Log);
  const std::string Link = compilerExplorerLink(Record, Reproducer);
  std::string Body = formatv(
      "<p class=\"brand\"><a "
      "href=\"index.html\">lanefuzz</a></p><h1>{0}</h1>\n<p>{1} <button "
      "id=\"copy\">Copy the report</button> {2} <a href=\"{3}\">Search LLVM's "
      "issues</a></p>\n",
      escapeMarkup(trackerTitle(Record)), badge(Each),
      Link.empty() ? ""
                   : "<a href=\"" + Link + "\">Open in Compiler Explorer</a>",
      escapeMarkup(trackerSearchLink(Record)));
  if (Each.Status == FindingStatus::Muted)
    Body += "<p id=\"muted\">Muted: " + escapeMarkup(Each.Note) + "</p>\n";
  Body += renderFacts(Each);
  const bool IsShown = isShown(Reproducer);
  Body += section("Reproducer", Reproducer, IsShown ? "bug.ll" : "");
  Body += section("Command", IsShown ? commandsFor(Record, Reproducer) : "",
                  "bug.sh");
  Body += section("Output", outputOf(Record));
  Body += section("The step at fault",
                  Record.Fault.Evidence + "\n" + describeChange(Record.Fault));
  Body += section("From C", Record.Reach.CSource, "bug.c");
  Body += section("Compiling bug.c", commandForC(Record), "bug-c.sh");
  Body += section("Code", Record.Code.Assembly);
  Body += section("Cycle", Facts.note(note::Cycle));
  Body += section("Backtrace", join(Facts.notes(note::Frame), "\n"));
  Body += section("Running demo.ll", demoCommandsFor(Record), "demo.sh");
  Body += section("demo.c", Record.Code.DemoDriver, "demo.c");
  Body += section("demo.ll", Record.Code.DemoSource, "demo.ll");
  Body += section("Fails with", join(Record.Extent.FailsWith, "\n"));
  Body += section("Passes with", join(Record.Extent.PassesWith, "\n"));
  if (IsShown)
    Body += section("A test for LLVM", renderLitTest(Record, Reproducer),
                    nameOfLitTest(Record));
  Body += renderOthers(Each, All);
  return page(Record.Title, Body +
                                "<details><summary>The report, as "
                                "Markdown</summary><pre id=\"report\">" +
                                escapeMarkup(renderReport(Each, Reproducer)) +
                                "</pre></details>\n");
}

} // namespace lanefuzz
