#include "report/Markdown.h"

#include "codegen/Notes.h"
#include "oracles/Evidence.h"
#include "support/Pattern.h"

#include "absl/strings/escaping.h"
#include "compat/Version.h"
#include "report/BlameText.h"
#include "report/PublicView.h"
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
  static const RE2 BackendName(R"( \((?:)" + patternOfAll(&Backend::Name) +
                               R"()\)| on (?:)" + patternOfAll(&Backend::Name) +
                               ")"),
      Piece(R"((<(?:vscale x )?\d+ x \w+>|[^\\`*\[\]<&|~#@$\r\n]+))"),
      Stress(R"((^|\W)_+|_+(\W|$))");
  const std::string Once = replaceAll(jsonText(Record.Title), BackendName, "");
  std::string Plain;
  StringRef Rest = Once;
  for (std::string Each; consumeNext(Rest, Piece, Each);)
    Plain += Each;
  return tagOf(Record) + replaceAll(Plain, Stress, R"(\1\2)");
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
  if (Ir.size() > MaxLinkedBytes || !isShown(Reproducer))
    return "";
  const unsigned Major = parseVersion(Record.On.Llvm).getMajor();
  const Evidence Facts(Record.Log);
  const std::string Compiler =
      (Facts.IsAssertion ? "llc-assertions-" : "llc") +
      (!Major || isMain(Record.On.Llvm) ? std::string("trunk")
                                        : std::to_string(Major) + "10");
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

std::string trackerSearchLink(const Finding &Record) {
  // A type or an option narrows a search too far.
  static const RE2 Detail(R"(^\S+ | on <.*| with -.*|Wrong result of |llvm\.)");
  return "https://github.com/llvm/llvm-project/issues?q=is%3Aissue+" +
         replaceAll(replaceAll(trackerTitle(Record), Detail, ""),
                    compiled(R"([^\w.]+)"), "+");
}

std::string commandForC(const Finding &Record) {
  std::string Options;
  return occurs(Record.Reach.CSource, compiled("^// RUN: clang (.*) %s"),
                Options)
             ? shellQuoted("clang" + Record.On.ToolSuffix) + " " + Options +
                   " bug.c"
             : "";
}

std::string describeIssues(const Entry &Bug) {
  std::vector<std::string> Parts;
  Parts.reserve(Bug.Issues.size());
  for (const auto &[Url, State] : Bug.Issues)
    Parts.push_back(Url + (State != "closed" ? ""
                           : Bug.isOpen()    ? " (closed, but it still fails)"
                                             : " (closed)"));
  return join(Parts, ", ");
}

std::string demoCommandsFor(const Finding &Record) {
  if (Record.Code.DemoSource.empty())
    return "";
  static const RE2 Tool(R"((?m)^(llc|clang|ld\.lld) )");
  return replaceAll(Record.Code.DemoCommands, Tool,
                    ("\\1" + Record.On.ToolSuffix + " ").c_str());
}

std::string describeEnding(const Finding &Record) {
  const Evidence Facts(Record.Log);
  if (Record.Kind == Verdict::Miscompile || Facts.Ending.empty())
    return "";
  if (Facts.Ending == note::DagLoop)
    return "`llc` does not terminate. It rebuilds these nodes for ever:";
  if (Facts.Ending == note::CpuLimit)
    return "`llc` does not terminate. The backtrace is a sample.";
  if (Facts.Ending == note::MemoryLimit)
    return "`llc` allocates memory until it runs out.";
  return Facts.Ending == note::Signal
             ? "`llc` dies of " + escapeMarkdown(Facts.note(note::Ended)) + "."
         : Facts.Ending == note::Fatal ? "`llc` aborts with a fatal error."
                                       : "`llc` exits with an error.";
}

std::string outputOf(const Finding &Record) {
  return Record.LlcOutput.empty() ? Evidence(Record.Log).Printed
                                  : Record.LlcOutput;
}

static std::string describeFailure(const Finding &Record) {
  const Evidence Facts(Record.Log);
  std::string Text = describeEnding(Record);
  Text += Text.empty() ? "" : "\n\n";
  if (Facts.Ending == note::DagLoop)
    Text += fenced("", Facts.note(note::Cycle));
  if (const std::string Output = outputOf(Record);
      !StringRef(Output).trim().empty())
    Text += fenced("", Output);
  return Text;
}

static std::string folded(StringRef Summary, StringRef Text) {
  return Text.empty() ? ""
                      : ("<details><summary>" + Summary + "</summary>\n\n" +
                         Text + "</details>\n\n")
                            .str();
}

static std::string fencedIfAny(StringRef Language, StringRef Text) {
  return Text.trim().empty() ? "" : fenced(Language, Text);
}

static std::string describeDetails(const Finding &Record) {
  const Evidence Facts(Record.Log);
  std::string Frames;
  for (const auto &[Depth, Name] : enumerate(Facts.notes(note::Frame)))
    Frames += ("#" + Twine(Depth) + " " + Name + "\n").str();
  if (const StringRef Step = Facts.note(note::Legalizing); !Step.empty())
    Frames += "The type legalizer was at: " + Step.str() + "\n";
  const WrongCode &Code = Record.Code;
  return folded("The step at fault",
                fencedIfAny("", Record.Fault.Place.empty()
                                    ? ""
                                    : Record.Fault.Evidence + "\n" +
                                          describeChange(Record.Fault))) +
         folded("The code", fencedIfAny("asm", Code.Assembly)) +
         folded("Backtrace", fencedIfAny("", Frames)) +
         folded("From C: bug.c", fencedIfAny("c", Record.Reach.CSource) +
                                     fencedIfAny("sh", commandForC(Record))) +
         folded("To see it run: demo.c and demo.ll",
                fencedIfAny("c", Code.DemoDriver) +
                    fencedIfAny("llvm", Code.DemoSource) +
                    fencedIfAny("sh", demoCommandsFor(Record)));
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
  return "";
}

std::string renderReport(const Entry &Bug, StringRef Reproducer) {
  const Finding &Record = Bug.Record;
  std::string Text =
      "# " + trackerTitle(Record) + "\n\n" + fenced("llvm", Reproducer);
  if (isShown(Reproducer))
    Text += fenced("console", "$ " + commandsFor(Record, Reproducer));
  Text += describeFailure(Record);

  auto Fact = [&](StringRef Label, const std::string &Value) {
    if (!Value.empty())
      Text += ("- " + Label + ": " + Value + "\n").str();
  };
  Fact("At fault", Record.Fault.Place.empty()
                       ? ""
                       : escapeMarkdown(summarize(Record.Fault)));
  Fact("LLVM", escapeMarkdown(Record.On.Llvm) +
                   (isMain(Record.On.Llvm) ? " (main)" : "") +
                   (Record.On.Assertions ? ", with assertions"
                                         : ", without assertions"));
  Fact(Record.isRegression() ? "A regression" : "Other versions",
       escapeMarkdown(join(Record.Versions, "; ")));
  Fact("Who can hit it", escapeMarkdown(describeReach(Record)));
  Fact("When", Record.Extent.Condition);
  Fact("Fails", Record.Extent.Summary);
  Fact("Filed", escapeMarkdown(describeIssues(Bug)));
  Fact("There is no demo", Record.Code.DemoSource.empty()
                               ? escapeMarkdown(Record.Code.DemoCommands)
                               : "");
  if (!Record.isConfirmed())
    Fact("Not confirmed with `llc`", nameOf(Record.Confirmation).str());
  if (const std::string Link = compilerExplorerLink(Record, Reproducer);
      !Link.empty())
    Text += "- [Open in Compiler Explorer](" + Link + ")\n";
  return Text + "\n" + describeDetails(Record) + "Found by a fuzzer, lanefuzz" +
         (!Record.isReduced() ? "" : ", and reduced automatically") + ".\n";
}

} // namespace lanefuzz
