#include "ir/OwnNames.h"

#include "support/Pattern.h"

using namespace llvm;

namespace lanefuzz {

std::string withoutOwnNames(StringRef Text, const Module &M) {
  std::vector<StringRef> Names;
  for (const GlobalValue &Each : M.global_values())
    if (!Each.getName().starts_with("llvm."))
      Names.insert(Names.end(), {Each.getName(), Each.getSection()});
  for (const Function &F : M)
    for (const Attribute Each : F.getAttributes().getFnAttrs())
      if (Each.isStringAttribute() &&
          !Each.getKindAsString().starts_with("target-"))
        Names.push_back(Each.getValueAsString());
  // A shorter one is as likely to be a word of the message, unless a reduction
  // has chosen it.
  constexpr size_t Shortest = 4;
  erase_if(Names, [&](StringRef Name) {
    return (Name.size() < Shortest &&
            !matches(Name, compiled(R"([fg](\.?\d+)?)"))) ||
           !Text.contains(Name);
  });
  sort(Names, [](StringRef L, StringRef R) { return L.size() > R.size(); });
  std::string Result = Text.str();
  for (const StringRef Name : Names)
    Result = replaceAll(Result,
                        RE2("(^|\\W)" + RE2::QuoteMeta(Name.str()) + "($|\\W)"),
                        R"(\1...\2)");
  return Result;
}

} // namespace lanefuzz
