#include "triage/Title.h"

#include "absl/strings/str_replace.h"
#include "ir/MainOperations.h"
#include "ir/Mir.h"
#include "ir/OperationNames.h"
#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"
#include <set>

using namespace llvm;

namespace lanefuzz {

/// What a title would mislead without, if the reducer could not take it away.
/// Features are left to the scope.
static std::set<std::string> circumstancesOf(const Program &P) {
  std::set<std::string> Found;
  for (const auto &[Option, Word] :
       zip(P.Config.options(), P.Config.arguments()))
    if (isMachineOption(Option.Name))
      Found.insert(Word);
  for (const Function &F : P.module()) {
    if (F.isDeclaration())
      continue;
    for (const Attribute Each : F.getAttributes().getFnAttrs())
      if (!Each.hasAttribute(Attribute::StrictFP) &&
          !Each.hasAttribute("target-features"))
        Found.insert(absl::StrReplaceAll(Each.getAsString(), {{"\"", ""}}));
    if (F.getSubprogram())
      Found.insert("debug information");
  }
  return Found;
}

std::string titleOf(const Failure &Small, bool IsMinimal, const Blame &Fault) {
  const Diagnosis &Found = Small.Found;
  if (isMir(Small.P.Config))
    return Found.Title + " (MIR)";
  StringRef Headline = Found.Title;
  // Such a title already ends in operations, though in vaguer words.
  const bool IsNamed =
      Found.isNamedByInput() &&
      Headline.consume_back(
          StringRef(Found.Signature).drop_front(Found.SignatureStart.size()));
  std::set<std::string> With =
      IsMinimal ? circumstancesOf(Small.P) : std::set<std::string>();
  if (std::string Rare = findRareOption(Small.P.Config); !Rare.empty())
    With.insert(std::move(Rare));
  const std::string Step =
      Fault.Place.empty() ? ""
                          : replaceAll(Fault.step(), compiled(R"(\w+::)"), "");
  return (Step.empty() || Headline.contains(Step) ? "" : Step + ": ") +
         Headline.str() + (IsNamed ? "" : ": ") + describeSubject(Small.P) +
         (With.empty() ? "" : " with " + join(With, ", "));
}

} // namespace lanefuzz
