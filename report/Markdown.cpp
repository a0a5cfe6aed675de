#include "report/Markdown.h"

#include "codegen/Notes.h"
#include "oracles/Evidence.h"
#include "support/Pattern.h"

#include "absl/strings/escaping.h"
#include "compat/Version.h"
#include "support/Process.h"
#include "targets/Backend.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

std::string escapeMarkdown(StringRef Text) {
  // An underscore inside a word is plain, and so is a '>' inside a line.
  static const RE2 Active(R"([\\`*\[\]<&|~#@$]|\b_|_\b)");
  static const RE2 Breaks(R"([\r\n]+)");
  return replaceAll(replaceAll(Text.str(), Active, R"(\\\0)"), Breaks, " ");
}

/// A fence that nothing in \p Text can close.
static std::string fenced(StringRef Language, StringRef Text) {
  std::string Fence = "```";
  while (Text.contains(Fence))
    Fence += '`';
  return (Fence + Language + "\n" + Text.trim() + "\n" + Fence + "\n\n").str();
}

static std::string tagOf(const Finding &Record) {
  const TargetFamily *Family = findFamily(Record.Target);
  return (Family ? Family : &allBackends().front()->Families.front())
             ->TrackerTag.str() +
         " ";
}

std::string trackerTitle(const Finding &Record) {
  return tagOf(Record) + Record.Title;
}

StringRef optionsOf(StringRef Reproducer) {
  return Reproducer.split('\n')
      .first.split("llc ")
      .second.rsplit(" < %s")
      .first;
}

/// LLVM's releases start at minor version 1.
static bool isMain(StringRef Version) {
  return parseVersion(Version).getMinor() == 0U;
}

std::string compilerExplorerLink(const Finding &Record, StringRef Reproducer) {
  constexpr size_t MaxLinkedBytes = 5000;
  const StringRef Ir = Reproducer.split('\n').second.trim();
  if (Ir.size() > MaxLinkedBytes)
    return "";
  const unsigned Major = parseVersion(Record.On.Llvm).getMajor();
  const std::string Compiler = !Major || isMain(Record.On.Llvm)
                                   ? "llctrunk"
                                   : "llc" + std::to_string(Major) + "10";
  const json::Value State = json::Object{
      {"sessions", json::Array{json::Object{
                       {"id", 1},
                       {"language", "llvm"},
                       {"source", jsonText(Ir)},
                       {"compilers",
                        json::Array{json::Object{
                            {"id", Compiler},
                            {"options", jsonText(optionsOf(Reproducer))}}}}}}}};
  std::string Text;
  raw_string_ostream(Text) << State;
  return "https://godbolt.org/clientstate/" + absl::WebSafeBase64Escape(Text);
}

std::string demoCommandsFor(const Finding &Record) {
  static const RE2 Tool(R"((?m)^(llc|clang|ld\.lld) )");
  return replaceAll(Record.Code.DemoCommands, Tool,
                    ("\\1" + Record.On.ToolSuffix + " ").c_str());
}

static std::string describeFailure(const Finding &Record) {
  const Evidence Facts(Record.Log);
  std::string Text;
  if (Facts.Ending == note::DagLoop)
    Text = "`llc` does not terminate. It rebuilds these nodes for ever:\n\n" +
           fenced("", Facts.note(note::Cycle));
  else if (Facts.Ending == note::CpuLimit)
    Text = "`llc` does not terminate. The backtrace is a sample.\n\n";
  else if (Facts.Ending == note::MemoryLimit)
    Text = "`llc` allocates memory until it runs out.\n\n";
  else if (Record.Kind == Verdict::Crash)
    Text = "`llc` dies of " + escapeMarkdown(Facts.note(note::Ended)) + ".\n\n";
  if (!StringRef(Facts.Printed).trim().empty())
    Text += fenced("", Facts.Printed);
  if (!Record.Code.Assembly.empty())
    Text += "The code:\n\n" + fenced("asm", Record.Code.Assembly);
  if (!Record.Code.DemoSource.empty())
    Text += "To see it, save the program below as `demo.ll` and run:\n\n" +
            fenced("sh", demoCommandsFor(Record)) +
            "<details><summary>demo.ll</summary>\n\n" +
            fenced("llvm", Record.Code.DemoSource) + "</details>\n\n";
  if (const StringRef Step = Facts.note(note::Legalizing); !Step.empty())
    Text += "The type legalizer was at: " + escapeMarkdown(Step) + ".\n\n";
  std::string Frames;
  for (const auto &[Depth, Name] : enumerate(Facts.notes(note::Frame)))
    Frames += ("#" + Twine(Depth) + " " + Name + "\n").str();
  if (!Frames.empty())
    Text += "Backtrace:\n\n" + fenced("", Frames);
  return Text;
}

std::string commandsFor(const Finding &Record, StringRef Reproducer) {
  return shellQuoted("llc" + Record.On.ToolSuffix) + " " +
         optionsOf(Reproducer).str() + " < bug.ll";
}

std::string describeReach(const Finding &Record) {
  static constexpr std::array Who = {
      "C programs", "Programs that the vectorizers change",
      "Front ends that write such IR", "", "Any use of the operation"};
  return Record.Reach.Kind == ReachKind::Unknown
             ? ""
             : Who[static_cast<size_t>(Record.Reach.Kind)] +
                   (": " + Record.Reach.Evidence);
}

std::string describeNewest(const Entry &Bug) {
  if (!Bug.NewestLlvm.empty())
    return (nameOf(Bug.OnNewest) + " on " +
            (isMain(Bug.NewestLlvm) ? "main, " : "") + "LLVM " + Bug.NewestLlvm)
        .str();
  return isMain(Bug.Record.On.Llvm) ? "found on main" : "main was not tried";
}

std::string renderReport(const Entry &Bug, StringRef Reproducer) {
  const Finding &Record = Bug.Record;
  std::string Text =
      "# " + tagOf(Record) + escapeMarkdown(Record.Title) + "\n\n";
  Text += fenced("llvm", Reproducer);
  Text += fenced("console", "$ " + replaceAll(commandsFor(Record, Reproducer),
                                              "\n", "\n$ "));
  Text += describeFailure(Record);
  if (!Record.Reach.CSource.empty())
    Text += "From C:\n\n" + fenced("c", Record.Reach.CSource);

  auto Fact = [&](StringRef Label, const std::string &Value) {
    if (!Value.empty())
      Text += ("- " + Label + ": " + Value + "\n").str();
  };
  Fact("LLVM", escapeMarkdown(Record.On.Llvm) + (Record.On.Assertions
                                                     ? ", with assertions"
                                                     : ", without assertions"));
  Fact("Who can hit it", escapeMarkdown(describeReach(Record)));
  Fact("Newest LLVM", escapeMarkdown(describeNewest(Bug)));
  Fact("Fails", Record.Extent.Summary);
  Fact("First wrong after the pass", escapeMarkdown(Record.Fault.step()));
  Fact("Other versions", Record.Versions.empty()
                             ? "not tried"
                             : escapeMarkdown(join(Record.Versions, "; ")));
  if (Record.isRegression())
    Fact("Regression", "yes");
  if (!Record.isConfirmed())
    Fact("Not confirmed with `llc`", nameOf(Record.Confirmation).str());
  Fact("Priority", escapeMarkdown(nameOf(Record.Priority).str() + " (" +
                                  Record.PriorityReason + ")"));
  if (const std::string Link = compilerExplorerLink(Record, Reproducer);
      !Link.empty())
    Text += "- [Open in Compiler Explorer](" + Link + ")\n";
  return Text + "\nFound by a fuzzer, lanefuzz" +
         (!Record.isReduced() ? "" : ", and reduced automatically") + ".\n";
}

} // namespace lanefuzz
