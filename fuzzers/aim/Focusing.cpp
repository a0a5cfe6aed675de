#include "fuzzers/aim/Focusing.h"

#include "fuzzers/aim/Approach.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static absl::Status addFile(Focus &Whole, const Patch::File &Changed,
                            SourceFinder Find) {
  LET_OR_RETURN(Source, Find(Changed.Path));
  std::vector<StringRef> Lines;
  for (const StringRef Line : split(Source.Text, '\n'))
    Lines.push_back(Line.trim());
  const std::vector<unsigned> Numbers = Changed.changesIn(Lines);
  if (Numbers.empty())
    return failure("the tested LLVM does not have these changes");

  const Approach Way = approachTo(Numbers, Source.Text);
  Whole.Conditions += Way.Conditions;
  Whole.IsLocal &= Way.IsLocal;
  for (const auto &[Line, Distance] : Way.Distances)
    for (const uint32_t Feature : Source.Edges[Line]) {
      std::optional<unsigned> &Nearest = Whole.Edges[Feature].Distance;
      Nearest = std::min(Nearest.value_or(Distance), Distance);
    }
  // A change to labels or braces leads code past the changed lines.
  const bool IsPlain =
      !Changed.removesStructure() && none_of(Numbers, [&](unsigned Number) {
        return Source.Edges[Number].empty();
      });
  for (const unsigned Line :
       IsPlain ? std::set(Numbers.begin(), Numbers.end()) : Way.Inside)
    for (const uint32_t Feature : Source.Edges[Line])
      Whole.Edges[Feature].IsAffected = true;
  for (const unsigned Number : Numbers)
    if (!Source.Edges[Number].empty())
      Whole.Lines.push_back({Changed.Path, Number, Lines[Number - 1].str(),
                             Source.Edges[Number]});
  return absl::OkStatus();
}

Focus focusOn(const Patch &Change, SourceFinder Find) {
  // A series may change a file several times.
  std::map<std::string, Patch::File> Files;
  for (const Patch::File &Each : Change.Files)
    if (Each.isCode())
      append_range(Files.try_emplace(Each.Path, Patch::File{Each.Path})
                       .first->second.Hunks,
                   Each.Hunks);
  Focus Result;
  for (const Patch::File &Each : make_second_range(Files)) {
    const unsigned Changed = Patch{{Each}}.countChangedLines();
    if (const absl::Status Added =
            Changed ? addFile(Result, Each, Find) : absl::OkStatus();
        !Added.ok()) {
      Result.Untold.push_back(Each.Path + ": " + messageOf(Added));
      Result.UntoldLines += Changed;
    }
  }
  Result.IsLocal &= Result.Untold.empty();
  return Result;
}

} // namespace lanefuzz
