#include "corpus/reports/Patch.h"

#include "support/Pattern.h"
#include "support/Status.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <map>

using namespace llvm;

namespace lanefuzz {

/// Whether a trimmed line is more than a comment or a brace.
static bool holdsCode(StringRef Line) {
  return !Line.starts_with("//") && !Line.trim("{} ").empty();
}

absl::StatusOr<Patch> Patch::parse(StringRef Text) {
  static const RE2 Header(R"(\+\+\+ (?:b/)?(\S+).*)", RE2::Latin1),
      Range(R"(@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@(.*))", RE2::Latin1);
  Patch Result;
  // The lines of the hunk that are yet to come.
  int64_t Old = 0, New = 0;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.rtrim('\r');
    std::string Path, OldCount, NewCount, Heading;
    unsigned Start = 0;
    if (Old > 0 || New > 0) {
      const char Mark = Line.empty() ? ' ' : Line.front();
      Hunk &Current = Result.Files.back().Hunks.back();
      const StringRef Rest = Line.substr(1).trim();
      const unsigned Place = Current.Lines.size();
      const bool FollowsCut =
          !Current.AfterCuts.empty() && Current.AfterCuts.back() == Place;
      Old -= Mark == ' ' || Mark == '-';
      New -= Mark == ' ' || Mark == '+';
      if (Mark == '-')
        Current.Removed.push_back(Rest.str());
      if (Mark == '-' && !FollowsCut && holdsCode(Rest))
        Current.AfterCuts.push_back(Place);
      if (Mark == '+' && FollowsCut && holdsCode(Rest))
        Current.AfterCuts.pop_back();
      if (Mark == '+')
        Current.Added.push_back(Place);
      if (Mark == ' ' || Mark == '+') {
        Current.Lines.push_back(Rest.str());
        Current.Text += Line.substr(1).str() + "\n";
      }
    } else if (matches(Line, Header, Path)) {
      Result.Files.push_back({Path});
    } else if (!Result.Files.empty() &&
               matches(Line, Range, OldCount, Start, NewCount, Heading)) {
      Old = New = 1;
      to_integer(OldCount, Old);
      to_integer(NewCount, New);
      // An empty range gives the line before it.
      Result.Files.back().Hunks.push_back({Start + (New == 0), Heading});
    }
  }
  if (Result.Files.empty())
    return failure(
        "is not a unified diff: it has no line that starts with +++");
  return Result;
}

bool Patch::File::isCode() const {
  static const RE2 Other(
      R"((.*/)?(test|unittests|docs)/.*|.*\.(ll|mir|md|rst))", RE2::Latin1);
  return !matches(Path, Other);
}

bool Patch::File::removesStructure() const {
  static const RE2 Structure(R"((?m)^(case|default|else)\b|[{}])", RE2::Latin1);
  return any_of(Hunks, [](const Hunk &Part) {
    return occurs(join(Part.Removed, "\n"), Structure);
  });
}

/// Where most lines of \p Part are found, counting from 0. Of two such places,
/// the nearer to the one that the diff gives.
static int64_t placeOf(const Patch::Hunk &Part,
                       const StringMap<std::vector<int64_t>> &Occurrences) {
  const int64_t Stated = int64_t{Part.Start} - 1;
  std::map<int64_t, unsigned> Votes = {{Stated, 0}};
  for (const auto &[Index, Line] : enumerate(Part.Lines))
    if (const auto Found = Occurrences.find(Line); Found != Occurrences.end())
      for (const int64_t Place : Found->second)
        ++Votes[Place - static_cast<int64_t>(Index)];
  auto Merit = [&](const auto &Vote) {
    return std::pair(Vote.second, -std::abs(Vote.first - Stated));
  };
  return std::ranges::max_element(Votes, {}, Merit)->first;
}

std::vector<unsigned> Patch::File::changesIn(ArrayRef<StringRef> Source) const {
  StringMap<std::vector<int64_t>> Occurrences;
  for (const auto &[Index, Line] : enumerate(Source))
    if (!Line.trim("{} ").empty())
      Occurrences[Line].push_back(static_cast<int64_t>(Index));
  std::vector<unsigned> Numbers;
  for (const Hunk &Part : Hunks) {
    const int64_t First = placeOf(Part, Occurrences);
    for (const unsigned Index : Part.Added)
      if (const size_t Place = First + Index;
          Place < Source.size() && Source[Place] == Part.Lines[Index] &&
          holdsCode(Source[Place]))
        Numbers.push_back(Place + 1);
    for (const unsigned Index : Part.AfterCuts) {
      size_t Place = First + Index;
      while (Place < Source.size() &&
             (Source[Place].empty() || Source[Place].starts_with("//")))
        ++Place;
      if (Place < Source.size())
        Numbers.push_back(Place + 1);
    }
  }
  sort(Numbers);
  Numbers.erase(llvm::unique(Numbers), Numbers.end());
  return Numbers;
}

unsigned Patch::countChangedLines() const {
  unsigned Count = 0;
  for (const File &Each : make_filter_range(Files, std::mem_fn(&File::isCode)))
    for (const Hunk &Part : Each.Hunks)
      Count +=
          Part.AfterCuts.size() + count_if(Part.Added, [&](unsigned Index) {
            return holdsCode(Part.Lines[Index]);
          });
  return Count;
}

} // namespace lanefuzz
