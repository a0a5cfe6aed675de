#include "fuzzers/aim/Reading.h"

#include "codegen/probe/Coverage.h"
#include "codegen/probe/Stacks.h"
#include "fuzzers/aim/Mentions.h"
#include "ir/OperationNames.h"
#include "support/Pattern.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static std::vector<std::string> allIn(StringRef Text, const RE2 &Pattern) {
  std::vector<std::string> Found;
  for (std::string Each; consumeNext(Text, Pattern, Each);)
    Found.push_back(Each);
  return Found;
}

/// The names of the functions that have changed lines in \p Part.
static std::vector<std::string> changedFunctionsIn(const Patch::Hunk &Part) {
  static const RE2 Heading(
      R"(^(?:static [^(=]*\b|\w[\w:<>*& ]* [*&]?\w+::)(\w+)\()", RE2::Latin1);
  std::vector<std::string> Names;
  std::string Current;
  occurs(Part.Heading, Heading, Current);
  for (const auto &[Index, Line] : enumerate(Part.Lines)) {
    occurs(Line, Heading, Current);
    if (!Current.empty() && !Line.empty() && !Line.starts_with("//") &&
        (is_contained(Part.Added, Index) ||
         is_contained(Part.AfterCuts, Index)))
      Names.push_back(Current);
  }
  return Names;
}

std::vector<Watch> watchesFor(const Patch &Change) {
  static const RE2 Node(
      R"((?:getNode\(\s*|getOpcode\(\)\s*[!=]=\s*|case )(\w*ISD::[A-Z][A-Z\d_]+)\b)",
      RE2::Latin1),
      NoNode("ISD::(SET[^C].*|.*EXTLOAD|INTRINSIC.*|UNDEF|POISON)");
  std::vector<Watch> Watches;
  auto Add = [&](const std::string &Name, bool IsNode) {
    if (Watches.size() < MaxWatches && !matches(Name, NoNode) &&
        none_of(Watches, [&](const Watch &Old) { return Old.Name == Name; }))
      Watches.push_back({Name, IsNode});
  };
  for (const Patch::File &Each : Change.Files)
    for (const Patch::Hunk &Part : Each.Hunks)
      for (const std::string &Name : changedFunctionsIn(Part))
        if (Each.isCode())
          Add(Name, /*IsNode=*/false);
  for (Watch &Each : Watches)
    forEachSymbol([&, Mangled = utostr(Each.Name.size()) + Each.Name](
                      StringRef Symbol, uintptr_t Start, uintptr_t End) {
      if (Start < End && Symbol.contains(Mangled))
        Each.Code.emplace_back(Start, End);
    });
  for (const std::string &Name : allIn(Change.code(), Node))
    Add(Name, /*IsNode=*/true);
  return Watches;
}

static Sketch sketchOf(const Patch::Hunk &Part, ArrayRef<StringRef> Known) {
  static const RE2 Built(R"(//.*|get(Machine)?Node\(\s*[\w:]+)", RE2::Latin1),
      Mention(R"((\w*(?:ISD|Intrinsic)::\w+))", RE2::Latin1),
      Number(R"(\b(\d\d?)(?:U?L*)\b)", RE2::Latin1),
      Width(R"(MVT::(?:nx)?(?:v\d+)?i(8|16|32|64)\b)", RE2::Latin1);
  const std::string Code = replaceAll(join(Part.Lines, "\n"), Built, "");
  Sketch Read;
  for (const std::string &Each : allIn(Code, Mention)) {
    std::vector<std::string> Names = operationsIn(Each, Known);
    if (!Read.Steps.empty() && Read.Steps.back().Names == Names)
      Read.Steps.back().IsDoubled = true;
    else if (!Names.empty())
      Read.Steps.push_back({std::move(Names)});
  }
  for (const std::string &Each : allIn(Code, Number))
    if (std::stoul(Each) > 2)
      Read.Numbers.push_back(std::stoul(Each));
  for (const std::string &Each : allIn(Code, Width))
    Read.Widths.push_back(std::stoul(Each));
  return Read;
}

std::vector<Sketch> sketchesOf(const Patch &Change) {
  std::vector<StringRef> Known = allOperationNames();
  append_range(Known, rowNames());
  std::vector<Sketch> Found;
  for (const Patch::File &Each : Change.Files)
    for (const Patch::Hunk &Part : Each.Hunks)
      if (Sketch Read = Each.isCode() ? sketchOf(Part, Known) : Sketch();
          Read.Steps.size() > 1)
        Found.push_back(std::move(Read));
  return Found;
}

} // namespace lanefuzz
