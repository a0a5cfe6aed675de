#include "corpus/reports/SourceSnippets.h"

#include "support/Pattern.h"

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
      Head(R"([A-Za-z_][\w:<>]*[ *&][\w:<> *&]*(\([^`]*|=.*))", RE2::Latin1),
      Open(R"([^(]*\([^)]*,)", RE2::Latin1);
  return matches(Line, Plain) ||
         (matches(Line, Head) &&
          (Next.starts_with("{") || matches(Line, Open)));
}

std::vector<SourceCode> findSources(ArrayRef<ReportLine> Lines) {
  static const RE2 Function(R"(\)[\w\s]*\{)", RE2::Latin1),
      Cpp(R"(\b(template|namespace|class)\b|\w::\w)", RE2::Latin1),
      Ir(R"((?m)^define )", RE2::Latin1);
  const std::map<size_t, Words> Commands = findCommands(Lines);
  std::vector<SourceCode> Found;
  for (size_t Index = 0; Index < Lines.size() && !Commands.empty(); ++Index) {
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
    if (!occurs(Text, Function) || occurs(Text, Ir))
      continue;
    auto Near = Commands.lower_bound(Begin);
    if (Near == Commands.end() ||
        (Near != Commands.begin() && Near->first > Index &&
         Begin - std::prev(Near)->first < Near->first - Index))
      --Near;
    Found.push_back(
        {Text, Near->second,
         occurs(Text, Cpp) || any_of(Near->second, [](StringRef Word) {
           return Word.ends_with(".cpp") || Word.ends_with(".cc");
         })});
  }
  return Found;
}

} // namespace lanefuzz
