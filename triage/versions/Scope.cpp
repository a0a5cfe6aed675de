#include "triage/versions/Scope.h"

#include "targets/Configurations.h"

#include "ir/MainOperations.h"
#include "oracles/Evidence.h"
#include "oracles/Judge.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static std::string describeLevels(ArrayRef<std::string> Failing) {
  const std::string Digits = join(Failing, "");
  if (Digits == "0123")
    return "at every level";
  if (Digits.size() > 1 && StringRef("0123").ends_with(Digits))
    return "from -O" + Failing.front();
  return "only at -O" + join(Failing, " and -O");
}

Scope findScope(const Failure &Reproducer, const Toolchain &Tools) {
  const Flags &Own = Reproducer.P.Config;
  Scope Result;
  // Nothing where the input is unsupported, or meets another bug.
  auto Fails = [&](const Flags &Config) -> std::optional<bool> {
    Program Sibling = Reproducer.P.clone();
    Sibling.Config = Config;
    const Input In = Sibling.toInput();
    Diagnosis Found = compileVariant(Tools, In, Reproducer.Found);
    if (!Evidence(Found.Log).metLimit())
      Found = review(Tools, In, std::move(Found));
    if (Found.Kind == Verdict::Ok && !Found.Interrupted &&
        Reproducer.Found.Kind == Verdict::Miscompile)
      Found = judgeExecution(Tools, Sibling);
    if (Found.Interrupted || Found.declined() ||
        (Found.Kind != Verdict::Ok && Found.Kind != Reproducer.Found.Kind &&
         Found.Signature != Reproducer.Found.Signature))
      return std::nullopt;
    (Found.isFinding() ? Result.FailsWith : Result.PassesWith)
        .push_back(Config.str());
    return Found.isFinding();
  };

  std::vector<std::string> Parts, Needed, Levels;
  for (const std::string &Feature : Own.features()) {
    std::vector<std::string> Others = Own.features();
    erase(Others, Feature);
    Flags Without = Own;
    Without.setFeatures(Others);
    if (Fails(Without) != true)
      Needed.push_back("`" + Feature + "`");
  }
  if (!Needed.empty())
    Parts.push_back("only with " + join(Needed, " and "));

  for (const char *Level : {"0", "1", "2", "3"})
    if (Fails(Own.overriddenBy(Flags::fromString(std::string("-O") + Level))) ==
        true)
      Levels.emplace_back(Level);
  if (!Levels.empty())
    Parts.push_back(describeLevels(Levels));

  const bool UsesGlobal = usesGlobalIsel(Own);
  if (const auto Other = Fails(Own.overriddenBy(
          Flags::fromString(UsesGlobal ? "-global-isel=0"
                                       : "-global-isel -global-isel-abort=1"))))
    Parts.push_back(std::string(*Other ? "also" : "not") + " with " +
                    (UsesGlobal ? "SelectionDAG" : "GlobalISel"));

  for (const Backend *Each : backends()) {
    if (Each == &backendOf(Own))
      continue;
    if (const auto Other = Fails(baseConfig(
            scalableFamilyOf(Triple(Each->Families.front().Triple)))))
      Parts.push_back(((*Other ? "also on " : "not on ") + Each->Name).str());
  }
  Result.Summary = join(Parts, ", ");
  return Result;
}

} // namespace lanefuzz
