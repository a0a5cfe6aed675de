#include "report/Markdown.h"

#include "codegen/Notes.h"
#include "oracles/Evidence.h"
#include "support/Pattern.h"

#include "absl/strings/escaping.h"
#include "targets/Backend.h"
#include "llvm/ADT/StringExtras.h"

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

std::string compilerExplorerLink(StringRef Ir, StringRef Options) {
  const json::Value State = json::Object{
      {"sessions", json::Array{json::Object{
                       {"id", 1},
                       {"language", "llvm"},
                       {"source", jsonText(Ir)},
                       {"compilers", json::Array{json::Object{
                                         {"id", "llctrunk"},
                                         {"options", jsonText(Options)}}}}}}}};
  std::string Text;
  raw_string_ostream(Text) << State;
  return "https://godbolt.org/clientstate/" + absl::WebSafeBase64Escape(Text);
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
  if (!Record.DemoSource.empty())
    Text += "To see it, save the program below as `demo.ll` and run:\n\n" +
            fenced("sh", Record.DemoCommands) +
            "<details><summary>demo.ll</summary>\n\n" +
            fenced("llvm", Record.DemoSource) + "</details>\n\n";
  if (const StringRef Step = Facts.note(note::Legalizing); !Step.empty())
    Text += "The type legalizer was at: " + escapeMarkdown(Step) + ".\n\n";
  std::string Frames;
  for (const auto &[Depth, Name] : enumerate(Facts.notes(note::Frame)))
    Frames += ("#" + Twine(Depth) + " " + Name + "\n").str();
  if (!Frames.empty())
    Text += "Backtrace:\n\n" + fenced("", Frames);
  return Text;
}

static StringRef optionsOf(StringRef Reproducer) {
  return Reproducer.split('\n')
      .first.split("llc ")
      .second.rsplit(" < %s")
      .first;
}

std::string commandFor(StringRef Reproducer) {
  return ("llc " + optionsOf(Reproducer) + " < bug.ll").str();
}

std::string renderReport(const Finding &Record, StringRef Reproducer) {
  const StringRef Ir = Reproducer.split('\n').second;
  std::string Text =
      "# " + tagOf(Record) + escapeMarkdown(Record.Title) + "\n\n";
  Text += fenced("llvm", Reproducer);
  Text += fenced("console", "$ " + commandFor(Reproducer));
  Text += describeFailure(Record);

  auto Fact = [&](StringRef Label, const std::string &Value) {
    if (!Value.empty())
      Text += ("- " + Label + ": " + Value + "\n").str();
  };
  Fact("LLVM",
       escapeMarkdown(Record.Llvm) +
           (Record.Assertions ? ", with assertions" : ", without assertions"));
  Fact("Tested", escapeMarkdown(Record.Llc));
  Fact("Fails", Record.Scope);
  Fact("Other versions", Record.Versions.empty()
                             ? "not tried"
                             : escapeMarkdown(join(Record.Versions, "; ")));
  if (Record.isRegression())
    Fact("Regression", "yes");
  if (!Record.isConfirmed())
    Fact("Not confirmed with `llc`", nameOf(Record.Confirmation).str());
  Fact("Priority", escapeMarkdown(nameOf(Record.Priority).str() + " (" +
                                  Record.PriorityReason + ")"));
  Fact("Descends from", escapeMarkdown(Record.Origin));
  // Longer links do not work.
  constexpr size_t MaxLinkedBytes = 5000;
  if (Ir.size() <= MaxLinkedBytes)
    Text += "- [Open in Compiler Explorer](" +
            compilerExplorerLink(Ir.trim(), optionsOf(Reproducer)) + ")\n";
  return Text + "\nFound by a fuzzer, lanefuzz" +
         (Record.Reduced.empty() ? "" : ", and reduced automatically") + ".\n";
}

} // namespace lanefuzz
