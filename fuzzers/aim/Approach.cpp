#include "fuzzers/aim/Approach.h"

#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace lanefuzz {

namespace {

/// Runs up to a semicolon or a brace, so it may be an `if` with its body.
struct Statement {
  unsigned First, Last;
  size_t Indent;
  std::string Text;

  bool isLabel() const {
    return Text.starts_with("case ") || Text.starts_with("default:");
  }
};

struct Definition {
  std::string Name;
  bool IsConstructor;
  /// The first is the heading.
  std::vector<Statement> Body;

  unsigned first() const { return Body.front().First; }
  unsigned last() const { return Body.back().Last; }
};

} // namespace

/// The functions that start in the first column.
static std::vector<Definition> definitionsIn(StringRef Source) {
  static const RE2 Heading(R"((?:(\w+)::)?(\w+)\(.*\{\s*$)", RE2::Latin1);
  std::vector<Definition> Found;
  std::vector<Statement> Body;
  bool IsOpen = false;
  unsigned Number = 0;
  for (const StringRef Whole : split(Source, '\n')) {
    ++Number;
    const StringRef Line = Whole.split("//").first.rtrim();
    if (Line.empty() || Line.starts_with("#"))
      continue;
    if (!IsOpen)
      Body.push_back({Number, Number, Line.find_first_not_of(' ')});
    Statement &Current = Body.back();
    Current.Last = Number;
    Current.Text += Line.trim().str() + " ";
    IsOpen = !StringRef(";{}").contains(Line.back()) &&
             !(Line.back() == ':' && Current.isLabel());
    if (IsOpen || Current.Indent > 0)
      continue;
    if (std::string Class, Name;
        Line == "}" && occurs(Body.front().Text, Heading, Class, Name))
      Found.push_back({Name, Class == Name, std::exchange(Body, {})});
    else
      Body.erase(Body.begin(), Body.end() - (Line.back() == '{'));
  }
  return Found;
}

static std::vector<std::string> callsIn(StringRef Text) {
  static const RE2 Call(R"((?:^|[^.>\w])(\w+)(?:<\w+>)?\()", RE2::Latin1);
  std::vector<std::string> Names;
  for (std::string Name; consumeNext(Text, Call, Name);)
    Names.push_back(Name);
  return Names;
}

namespace {

class Walk {
public:
  explicit Walk(StringRef Source) : Definitions(definitionsIn(Source)) {
    for (const Definition &Each : Definitions) {
      ByName[Each.Name] = &Each;
      for (const auto &[Index, Step] : drop_begin(enumerate(Each.Body)))
        for (const std::string &Callee : callsIn(Step.Text))
          Callers[Callee].emplace_back(&Each, Index);
    }
  }

  void addChange(unsigned Line) {
    Result.Distances[Line] = 0;
    const auto Home = partition_point(Definitions, [&](const Definition &Each) {
      return Each.last() < Line;
    });
    if (Home == Definitions.end() || Home->first() > Line) {
      Result.IsLocal = false;
      return;
    }
    if (!Result.Inside.contains(Line))
      for (const unsigned Each : seq_inclusive(Home->first(), Home->last()))
        Result.Inside.insert(Each);
    walkTo(*Home,
           partition_point(
               Home->Body,
               [&](const Statement &Each) { return Each.Last < Line; }) -
               Home->Body.begin(),
           0, 0);
  }

  Approach Result;

private:
  /// False if it was known to be as near.
  bool mark(const Statement &Step, unsigned Distance, bool IsCondition) {
    // What the code builds says nothing of what it is given.
    static const RE2 Built(R"(get(Machine)?Node\(\s*[\w:]+)");
    const auto [Known, IsNew] = Nearest.try_emplace(&Step, Distance);
    if (!IsNew && Known->second <= Distance)
      return false;
    Known->second = Distance;
    for (const unsigned Line : seq_inclusive(Step.First, Step.Last)) {
      unsigned &Old =
          Result.Distances.try_emplace(Line, Distance).first->second;
      Old = std::min(Old, Distance);
    }
    if (IsCondition)
      Result.Conditions += replaceAll(Step.Text, Built, "") + "\n";
    return true;
  }

  /// Marks the functions that \p Step asks about its input.
  void markHelpers(const Statement &Step, unsigned Distance) {
    static const RE2 Question("(is|has|can|match|find|check|are|detect).*");
    constexpr size_t MaxStatements = 60;
    for (const std::string &Name : callsIn(Step.Text))
      if (const Definition *Helper = ByName.lookup(Name);
          Helper && Helper->Body.size() <= MaxStatements)
        for (const Statement &Each : Helper->Body)
          mark(Each, Distance + 3, matches(Name, Question));
  }

  /// Marks what must run before the statement, and returns the distance of the
  /// function's start.
  unsigned walkBack(const Definition &Home, size_t Index, unsigned Distance) {
    size_t Indent = Home.Body[Index].Indent;
    bool FollowsLabel = Home.Body[Index].isLabel();
    for (const Statement &Step :
         reverse(ArrayRef(Home.Body).take_front(Index))) {
      // A deeper statement is a branch that was not taken, and so is a label
      // apart from those that fall through.
      const bool IsOnWay = Step.isLabel()
                               ? Step.Indent < Indent ||
                                     (FollowsLabel && Step.Text.ends_with(": "))
                               : Step.Indent <= Indent && Step.Text != "} ";
      FollowsLabel = IsOnWay && Step.isLabel();
      if (!IsOnWay)
        continue;
      // An earlier `if` with a block is most often another combine.
      const bool IsOther =
          Step.Indent == Indent && Step.Text.ends_with("{ ") && !Step.isLabel();
      Indent = Step.Indent;
      Distance += !Step.isLabel() && !IsOther;
      mark(Step, Distance, !IsOther);
      // The heading names the function itself.
      if (!IsOther && Indent > 0)
        markHelpers(Step, Distance);
    }
    return Distance;
  }

  /// Marks the rest of the statement's block, where its effect shows.
  void walkOn(const Definition &Home, size_t Index, unsigned Distance) {
    constexpr size_t MaxStatements = 80, Leading = 20;
    for (const auto &[Count, Step] : enumerate(
             ArrayRef(Home.Body).slice(Index + 1).take_front(MaxStatements))) {
      if (Step.Indent < Home.Body[Index].Indent)
        break;
      mark(Step, Distance + 1 + Count / 16, Distance == 0 && Count < Leading);
      if (Distance == 0)
        markHelpers(Step, Count / 16);
    }
  }

  void walkTo(const Definition &Home, size_t Index, unsigned Distance,
              unsigned Calls) {
    constexpr unsigned MaxCalls = 3, MaxCallers = 12;
    Result.IsLocal &= !Home.IsConstructor;
    if (!mark(Home.Body[Index], Distance, Calls == 0))
      return;
    if (Calls == 0)
      markHelpers(Home.Body[Index], 0);
    // What a helper answers matters to what its caller does next.
    if (Calls == 0 || (Calls == 1 && Home.Body[Index].Text.starts_with("if ")))
      walkOn(Home, Index, 2 * Calls);
    Distance = walkBack(Home, Index, Distance);
    if (Calls < MaxCalls)
      for (const auto &[Caller, Site] :
           ArrayRef(Callers[Home.Name]).take_front(MaxCallers))
        walkTo(*Caller, Site, Distance + 1, Calls + 1);
  }

  const std::vector<Definition> Definitions;
  StringMap<const Definition *> ByName;
  StringMap<std::vector<std::pair<const Definition *, size_t>>> Callers;
  std::map<const Statement *, unsigned> Nearest;
};

} // namespace

Approach approachTo(ArrayRef<unsigned> Changed, StringRef Source) {
  Walk Way(Source);
  for (const unsigned Line : Changed)
    Way.addChange(Line);
  return std::move(Way.Result);
}

} // namespace lanefuzz
