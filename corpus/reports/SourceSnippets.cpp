#include "corpus/reports/SourceSnippets.h"

#include "corpus/reports/Commands.h"
#include "corpus/reports/Prose.h"
#include "ir/RunLine.h"
#include "support/Pattern.h"
#include "targets/Backend.h"

#include <map>

using namespace llvm;

namespace lanefuzz {

/// By the index of their first lines.
static std::map<size_t, Words> findCommands(ArrayRef<ReportLine> Lines) {
  static const RE2 Punctuation(R"([.,:)]+(\s|$))", RE2::Latin1);
  std::map<size_t, Words> Found;
  for (size_t Index = 0; Index < Lines.size(); ++Index) {
    const size_t Start = Index;
    const std::string Command = joinContinued(Lines, Index);
    if (!StringRef(Command).contains("clang"))
      continue;
    if (const std::optional<Words> Arguments =
            findClangCommand(replaceAll(Command, Punctuation, " "));
        Arguments && !harmlessOptions(*Arguments).empty())
      Found[Start] = *Arguments;
  }
  return Found;
}

/// Whether \p Line can stand outside any function, where \p Next follows it.
static bool isDeclaration(StringRef Line, StringRef Next) {
  static const RE2 Plain(
      R"(#\s*(include|define|pragma|if|ifdef|ifndef|else|endif|undef)\b.*|(//|/\*|\*[ /]|\{|template\b|__attribute__).*|)"
      R"([A-Za-z_][^`]*[;{](\s*//.*)?|[A-Za-z_][^`]*\)\s*\w*\s*\{.*\})",
      RE2::Latin1),
      Head(R"([A-Za-z_][\w:<>]*(?:\([\w ,]*\))?[ *&][\w:<> *&]*(\([^`]*|=.*))",
           RE2::Latin1),
      Open(R"([^(]*\([^)]*,)", RE2::Latin1);
  return matches(Line, Plain) ||
         (matches(Line, Head) &&
          (Next.starts_with("{") || matches(Line, Open)));
}

/// \p Given, with what it lacks taken from \p Prose, or else as most people
/// have it. There is one command for each target that may be meant.
static std::vector<Words> complete(Words Given, StringRef Title,
                                   StringRef Prose, StringRef Code) {
  if (Given.empty()) {
    StringRef Rest = Prose;
    static const RE2 Option(
        R"((?:^|[\s`'"(])(--?(?:target[= ])?[\w=+.,-]*[\w+]))", RE2::Latin1);
    for (std::string Each; consumeNext(Rest, Option, Each);)
      append_range(Given, harmlessOptions(splitCommand(Each)));
    // A report names the level that is right as well as the one that is wrong.
    const bool Optimizes = any_of(Given, [](StringRef Word) {
      return Word.starts_with("-O") && Word != "-O0";
    });
    if (Optimizes)
      erase(Given, "-O0");
    else if (!is_contained(Given, "-O0"))
      Given.emplace_back("-O2");
  }
  std::vector<std::string> Targets = {
      translateClang(Given).get("mtriple").str()};
  if (!Targets.front().empty() && any_of(Given, [](StringRef Word) {
        return Word.contains("target") || Word == "-cc1";
      }))
    return {Given};
  if (Targets.front().empty())
    Targets = {architectureOfReport(Title, Prose.str() + "\n" + Code.str())};
  if (Targets.front().empty()) {
    Targets.clear();
    for (const Backend *Each : backends())
      Targets.push_back(
          Triple::getArchTypeName(Each->Architectures.front()).str());
  }
  std::vector<Words> Commands;
  for (const std::string &Each : Targets) {
    const Triple Target(StringRef(Each).split('-').first + "-linux-gnu");
    Words &Command = Commands.emplace_back(Given);
    Command.push_back("--target=" + Target.str());
    if (const Backend *Owner = findBackend(Target);
        Owner && none_of(Given, [](StringRef Word) {
          return Word.starts_with("-march") || Word.starts_with("-mcpu");
        }))
      Command.push_back(
          Owner->Spelling.UsualMarch(Target, (Title + Prose + Code).str()));
  }
  return Commands;
}

std::vector<SourceCode> findSources(const Report &Source) {
  const ArrayRef<ReportLine> Lines = Source.Lines;
  static const RE2 Function(R"(\)[\w\s]*\{)", RE2::Latin1),
      Cpp(R"(\b(template|namespace|class)\b|\w::\w)", RE2::Latin1),
      Ir(R"((?m)^define )", RE2::Latin1);
  const std::map<size_t, Words> Commands = findCommands(Lines);
  std::vector<SourceCode> Found;
  std::string Prose = Source.Title;
  for (size_t Index = 0; Index < Lines.size(); ++Index) {
    const size_t Begin = Index;
    std::string Text;
    for (int64_t Depth = 0; Index < Lines.size(); ++Index) {
      const StringRef Line = Lines[Index].Text;
      if (Line.starts_with("```") ||
          (Depth <= 0 && !Line.empty() && !StringRef(Text).ends_with("\\\n") &&
           !isDeclaration(Line, Index + 1 < Lines.size() ? Lines[Index + 1].Text
                                                         : "")))
        break;
      for (const char C : Line.split("//").first)
        Depth += (C == '{' || C == '(') - (C == '}' || C == ')');
      Text += Line.str() + "\n";
    }
    if (Index < Lines.size())
      Prose += "\n" + Lines[Index].Text;
    if (!occurs(Text, Function) || occurs(Text, Ir))
      continue;
    auto Near = Commands.lower_bound(Begin);
    if (Near != Commands.begin() &&
        (Near == Commands.end() ||
         (Near->first > Index &&
          Begin - std::prev(Near)->first < Near->first - Index)))
      --Near;
    const Words Given = Commands.empty() ? Words() : Near->second;
    Found.push_back(
        {Text, Given, occurs(Text, Cpp) || any_of(Given, [](StringRef Word) {
                        return matches(Word, compiled(R"(.*\.(cpp|cc|cxx|C))"));
                      })});
  }
  // Each costs a run of clang.
  constexpr size_t MaxWithoutCommand = 8;
  std::vector<SourceCode> Complete;
  for (const SourceCode &Each : ArrayRef(Found).take_front(
           Commands.empty() ? MaxWithoutCommand : Found.size()))
    for (const Words &Command :
         complete(Each.Arguments, Source.Title, Prose, Each.Text))
      Complete.push_back({Each.Text, Command, Each.IsCpp});
  return Complete;
}

} // namespace lanefuzz
