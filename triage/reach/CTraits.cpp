#include "triage/reach/CTraits.h"

#include "targets/Backend.h"
#include "targets/Machine.h"

#include "absl/strings/str_replace.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

CTraits::CTraits(const Flags &Config, const Function &F) : Rest(Config) {
  constexpr std::pair<StringLiteral, StringLiteral> OfEveryTarget[] = {
      {"speculative_load_hardening", "-mspeculative-load-hardening"},
      {"ssp", "-fstack-protector"},
      {"sspstrong", "-fstack-protector-strong"},
      {"sspreq", "-fstack-protector-all"},
      {"shadowcallstack", "-fsanitize=shadow-call-stack"},
      {"probe-stack", "-fstack-clash-protection"},
      {"frame-pointer", "-fno-omit-frame-pointer"},
      {"zero-call-used-regs", "-fzero-call-used-regs="},
      {"patchable-function-entry", "-fpatchable-function-entry="}};
  std::vector<std::string> Features = Config.features();
  auto Add = [&](StringRef Trait, StringRef InC) {
    const Attribute::AttrKind Kind = Attribute::getAttrKindFromName(Trait);
    const Attribute Own =
        Kind ? F.getFnAttribute(Kind) : F.getFnAttribute(Trait);
    if (!Own.isValid() &&
        (F.isDeclaration() ||
         (!Config.isOn(Trait) && !is_contained(Features, Trait))))
      return;
    erase(Features, Trait);
    if (InC.starts_with("-"))
      Options.push_back(
          (InC + (InC.ends_with("=") ? Own.getValueAsString() : "")).str());
    else if (!is_contained(Keywords, InC))
      Keywords.push_back(InC);
  };
  for (const auto &[Trait, InC] : OfEveryTarget)
    Add(Trait, InC);
  for (const auto &[Trait, InC] : backendOf(Config).Spelling.InC)
    Add(Trait, InC);
  for (const StringRef Each :
       split(F.getFnAttribute("target-features").getValueAsString(), ','))
    if (!Each.empty())
      Features.push_back(Each.str());
  Rest.setFeatures(Features);
}

std::string CTraits::decorate(std::string Head) const {
  for (const StringRef Each : Keywords)
    Head = absl::StrReplaceAll(Each.str(), {{"@", Head}});
  return Head;
}

} // namespace lanefuzz
