// The page of one finding.

#include "codegen/Notes.h"
#include "oracles/Evidence.h"
#include "report/LitTest.h"
#include "report/Markdown.h"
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
  Fact("Id", Record.Id);
  Fact("Priority",
       nameOf(Record.Priority).str() + " (" + Record.PriorityReason + ")");
  Fact("Who can hit it", describeReach(Record));
  Fact("Newest LLVM", describeNewest(Each));
  Fact("With llc", nameOf(Record.Confirmation).str());
  Fact("Fails", Record.Extent.Summary);
  Fact("First wrong after", Record.Fault.step());
  Fact("Other versions", join(Record.Versions, "; "));
  Fact("First seen", day(Each.FirstSeen) + " on LLVM " + Each.FirstLlvm);
  Fact("Last seen", day(Each.LastSeen) + " on LLVM " + Each.LastLlvm);
  Fact("Hits", std::to_string(Each.Hits));
  Fact("Note", Each.Note);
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

std::string renderFindingPage(const Entry &Each, StringRef Reproducer) {
  const Finding &Record = Each.Record;
  const Evidence Facts(Record.Log);
  const std::string Link = compilerExplorerLink(Record, Reproducer);
  std::string Body = formatv(
      "<p class=\"brand\"><a "
      "href=\"index.html\">lanefuzz</a></p><h1>{0}</h1>\n<p>{1} <button "
      "id=\"copy\">Copy the report</button> {2}</p>\n",
      escapeMarkup(trackerTitle(Record)), badge(Each),
      Link.empty() ? ""
                   : "<a href=\"" + Link + "\">Open in Compiler Explorer</a>");
  Body += renderFacts(Each);
  Body += section("Reproducer", Reproducer, "bug.ll");
  Body += section("Command", commandsFor(Record, Reproducer), "bug.sh");
  Body += section("From C", Record.Reach.CSource, "bug.c");
  Body += section("Output", Facts.Printed);
  Body += section("Code", Record.Code.Assembly);
  Body += section("Cycle", Facts.note(note::Cycle));
  Body += section("Backtrace", join(Facts.notes(note::Frame), "\n"));
  Body += section("Running demo.ll", demoCommandsFor(Record), "demo.sh");
  Body += section("demo.ll", Record.Code.DemoSource, "demo.ll");
  Body += section("Fails with", join(Record.Extent.FailsWith, "\n"));
  Body += section("Passes with", join(Record.Extent.PassesWith, "\n"));
  Body +=
      section("A test for LLVM", renderLitTest(Record, Reproducer), "test.ll");
  for (const auto &[Member, Path] : zip(Each.Members, Each.Variants))
    if (Member.Id != Each.ShownId)
      Body += section("Also " + Member.Id + ": " + Member.Title,
                      readFile(Path).value_or(""), "variant.ll");
  return page(Record.Title, Body +
                                "<details><summary>The report, as "
                                "Markdown</summary><pre id=\"report\">" +
                                escapeMarkup(renderReport(Each, Reproducer)) +
                                "</pre></details>\n");
}

} // namespace lanefuzz
