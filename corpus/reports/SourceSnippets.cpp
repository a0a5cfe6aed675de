#include "corpus/reports/SourceSnippets.h"

#include "corpus/reports/Commands.h"
#include "corpus/reports/Prose.h"
#include "ir/RunLine.h"
#include "support/Pattern.h"
#include "targets/Backend.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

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

/// Sets of the options that \p Prose names. An option with several values may
/// be the bug in one sentence and a way round it in the next, so each gets its
/// turn.
static std::vector<Words> optionsNamedIn(StringRef Prose) {
  constexpr size_t MaxSets = 3;
  static const RE2 Option(
      R"((?:^|[\s`'"(])(--?(?:target[= ])?[\w=+.,-]*[\w+]))", RE2::Latin1);
  MapVector<std::string, Words, StringMap<unsigned>> ByName;
  for (std::string Each; consumeNext(Prose, Option, Each);)
    for (const std::string &Word : harmlessOptions(splitCommand(Each)))
      if (Words &Values =
              ByName[replaceAll(Word, compiled("^(-O).*|=.*|no-"), R"(\1)")];
          !is_contained(Values, Word))
        Values.push_back(Word);
  // A report names the level that is right as well as the one that is wrong.
  Words &Levels = ByName["-O"];
  if (Levels.size() > 1)
    erase(Levels, "-O0");
  Levels.resize(std::max<size_t>(Levels.size(), 1), "-O2");
  std::vector<Words> Sets;
  for (const size_t Turn : seq(MaxSets)) {
    Words Set;
    for (const auto &[Name, Values] : ByName)
      if (Turn == 0 || Values.size() > 1 ||
          Values.front().find("no-") == std::string::npos)
        Set.push_back(Values[std::min(Turn, Values.size() - 1)]);
    if (!is_contained(Sets, Set))
      Sets.push_back(std::move(Set));
  }
  return Sets;
}

/// What follows the architecture in a triple for the system that \p Prose
/// speaks of.
static StringRef systemNamedIn(StringRef Prose, const Backend *Owner) {
  static const RE2 Apple(
      R"(\b(Macs?|MacBook|[mM]ac ?OS|Darwin|Xcode|iOS|Apple [sS]ilicon)\b)",
      RE2::Latin1),
      Windows(R"(\b(Windows|MSVC|clang-cl)\b)", RE2::Latin1),
      Linux(R"((?i)\b(linux|ubuntu|debian|fedora|qemu)\b)", RE2::Latin1);
  if (!Owner || Owner->Architectures.front() != Triple::aarch64 ||
      occurs(Prose, Linux))
    return "-linux-gnu";
  return occurs(Prose, Apple)     ? "-apple-macosx14.0.0"
         : occurs(Prose, Windows) ? "-pc-windows-msvc"
                                  : "-linux-gnu";
}

/// \p Given, with what it lacks taken from \p Prose, or else as most people
/// have it. There is one command for each target that may be meant.
static std::vector<Words> complete(const Words &Given, StringRef Title,
                                   StringRef Prose, StringRef Code) {
  std::vector<std::string> Targets = {
      translateClang(Given).get("mtriple").str()};
  if (!Targets.front().empty() && any_of(Given, [](StringRef Word) {
        return Word.contains("target") || Word == "-cc1";
      }))
    return {Given};
  if (Targets.front().empty())
    Targets = {architectureOfReport(Title, Prose.str() + "\n" + Code.str())};
  // Only one of our backends has such systems.
  if (Targets.front().empty() &&
      systemNamedIn(Prose, findBackend(Triple("aarch64"))) != "-linux-gnu")
    Targets = {"aarch64"};
  if (Targets.front().empty()) {
    Targets.clear();
    for (const Backend *Each : backends())
      Targets.push_back(
          Triple::getArchTypeName(Each->Architectures.front()).str());
  }
  std::vector<Words> Commands;
  for (const std::string &Each : Targets) {
    const StringRef Architecture = StringRef(Each).split('-').first;
    const Triple Target(
        Architecture + systemNamedIn(Prose, findBackend(Triple(Architecture))));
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

namespace {
/// Lines that may be a file of C.
struct Piece {
  size_t Begin, End;
};
} // namespace

/// Each fenced block and, outside those, each run of paragraphs that have code
/// in them. Prose that comes along is for clang to point out.
static std::vector<Piece> findPieces(ArrayRef<ReportLine> Lines) {
  static const RE2 Code(
      R"((^#\s*[a-z]+\b.*|^[^`]*[;{}]|^/[/*].*|.*\*/)(\s*/[/*].*)?)",
      RE2::Latin1);
  std::vector<Piece> Pieces;
  auto IsFence = [&](size_t Index) {
    return Lines[Index].Text.starts_with("```") ||
           Lines[Index].Text.starts_with("~~~");
  };
  bool Continues = false;
  for (size_t Index = 0; Index < Lines.size(); ++Index) {
    const size_t Begin = Index;
    bool HasCode = false;
    for (int64_t Depth = 0; Index < Lines.size() && !IsFence(Index) &&
                            (Depth > 0 || !Lines[Index].Text.empty());
         ++Index) {
      const StringRef Line = StringRef(Lines[Index].Text).split("//").first;
      HasCode |= matches(Lines[Index].Text, Code);
      Depth += static_cast<int64_t>(Line.count('{') - Line.count('}'));
    }
    if (HasCode && Continues)
      Pieces.back().End = Index;
    else if (HasCode)
      Pieces.push_back({Begin, Index});
    Continues = (HasCode || (Continues && Index == Begin)) &&
                Index < Lines.size() && !IsFence(Index);
  }
  return Pieces;
}

/// The commands that may be meant for \p Code, the likeliest first.
static std::vector<Words> commandsFor(const Piece &Code,
                                      const std::map<size_t, Words> &Commands,
                                      bool IsOnly) {
  constexpr size_t MaxCommands = 3;
  auto Nearest = to_vector(make_first_range(Commands));
  auto Distance = [&](size_t Line) {
    return Line < Code.Begin ? 2 * (Code.Begin - Line) + 1
                             : 2 * (Line - std::min(Line, Code.End));
  };
  stable_sort(Nearest,
              [&](size_t L, size_t R) { return Distance(L) < Distance(R); });
  std::vector<Words> Found;
  for (const size_t Line : Nearest)
    if (Found.size() < (IsOnly ? MaxCommands : 1) &&
        none_of(Found, [&](const Words &Each) {
          return harmlessOptions(Each) == harmlessOptions(Commands.at(Line));
        }))
      Found.push_back(Commands.at(Line));
  return Found;
}

std::vector<ReportedSource> findSources(const Report &Source) {
  const ArrayRef<ReportLine> Lines = Source.Lines;
  static const RE2 Function(R"(\)[\w\s"()]*\{)", RE2::Latin1),
      Cpp(R"(\b(template|namespace|class)\b|\w::\w)", RE2::Latin1),
      Ir(R"((?m)^define )", RE2::Latin1);
  const std::map<size_t, Words> Commands = findCommands(Lines);
  auto TextOf = [&](size_t Begin, size_t End) {
    return join(map_range(Lines.slice(Begin, End - Begin),
                          std::mem_fn(&ReportLine::Text)),
                "\n") +
           "\n";
  };
  std::vector<Piece> Pieces = findPieces(Lines);
  std::erase_if(Pieces, [&](const Piece &Each) {
    return !occurs(TextOf(Each.Begin, Each.End), Function) ||
           occurs(TextOf(Each.Begin, Each.End), Ir);
  });
  std::string Prose = Source.Title + "\n";
  size_t Next = 0;
  for (const Piece &Each : Pieces)
    Prose += TextOf(std::exchange(Next, Each.End), Each.Begin);
  Prose += TextOf(Next, Lines.size());
  const std::vector<Words> Named = optionsNamedIn(Prose);
  // Each costs a run of clang.
  constexpr size_t MaxWithoutCommand = 8;
  std::vector<ReportedSource> Found;
  for (const Piece &Each : ArrayRef(Pieces).take_front(
           Commands.empty() ? MaxWithoutCommand : Pieces.size())) {
    const std::string Text = TextOf(Each.Begin, Each.End);
    ReportedSource &Own = Found.emplace_back(ReportedSource{
        {}, !Commands.empty() || Named != std::vector<Words>{{"-O2"}}});
    for (const Words &Given :
         Commands.empty() ? Named
                          : commandsFor(Each, Commands, Pieces.size() == 1))
      for (const Words &Command : complete(Given, Source.Title, Prose, Text))
        Own.Ways.push_back(
            {Text, Command,
             occurs(Text, Cpp) || any_of(Given, [](StringRef Word) {
               return matches(Word, compiled(R"(.*\.(cpp|cc|cxx|C))"));
             })});
  }
  return Found;
}

std::optional<std::string> withoutStrayLine(StringRef Text, size_t Number) {
  SmallVector<StringRef> Lines;
  Text.split(Lines, '\n');
  if (Number == 0 || Number > Lines.size())
    return std::nullopt;
  const StringRef Before =
      Text.take_front(Lines[Number - 1].data() - Text.data());
  if (Before.count('{') != Before.count('}') || Lines[Number - 1].empty() ||
      matches(Lines[Number - 1], compiled(R"(#\s*[a-z]+\b.*|[^`]*[{;].*)")))
    return std::nullopt;
  Lines[Number - 1] = "";
  return join(Lines, "\n");
}

} // namespace lanefuzz
