#include "triage/versions/Bisect.h"

#include "compat/Version.h"

using namespace llvm;

namespace lanefuzz {

std::vector<VersionResult> bisect(const Diagnosis &Expected,
                                  std::vector<Contender> Contenders,
                                  const Toolchain &Tools) {
  stable_sort(Contenders, [](const Contender &L, const Contender &R) {
    return parseVersion(L.Llc->identity().Version) <
           parseVersion(R.Llc->identity().Version);
  });
  std::vector<VersionResult> Results(Contenders.size());
  auto AskAll = [&](const Diagnosis &Sought) {
    // A later version may fix a failure by leaving the work to another
    // selector.
    bool HasFailed = false;
    for (const auto &[Each, Result] : zip(Contenders, Results)) {
      const auto Ask = HasFailed || !Sought.isFinding() ? askAbout : askOlder;
      Result = {Each.Llc->identity(),
                Each.P.ok()
                    ? Ask(Tools.testing(*Each.Llc), *Each.P, Sought)
                    : Opinion{std::nullopt, messageOf(Each.P.status())}};
      HasFailed |= Result.Answer.fails();
    }
  };
  AskAll(Expected);
  // Now it is known what to look for, so code that cannot be run is no
  // obstacle.
  if (const auto Failing = find_if(
          Results,
          [](const VersionResult &Each) { return Each.Answer.fails(); });
      !Expected.isFinding() && Failing != Results.end() && Results.size() > 1)
    AskAll(Diagnosis(*Failing->Answer.Found));
  // The linked LLVM may lack the assertion that another compiler has shown.
  if (!Expected.isFinding() && any_of(Results, [](const VersionResult &Each) {
        return Each.Answer.Found && needsAssertions(*Each.Answer.Found);
      }))
    for (auto &[Compiler, Answer] : Results)
      if (Answer.Found && !Answer.fails() && !Compiler.HasAssertions)
        Answer = {std::nullopt,
                  "it lacks the assertions that the failure needs"};
  return Results;
}

/// The last version that passes, and the first after it that fails.
static std::pair<const VersionResult *, const VersionResult *>
lastChange(ArrayRef<VersionResult> Results) {
  const VersionResult *Passing = nullptr, *Failing = nullptr;
  for (const VersionResult &Each : Results) {
    if (Each.Answer.fails())
      Failing = Failing ? Failing : &Each;
    else if (Each.Answer.Found)
      std::tie(Passing, Failing) = std::pair(&Each, nullptr);
  }
  return {Passing, Failing};
}

bool isRegression(ArrayRef<VersionResult> Results) {
  const auto [Passing, Failing] = lastChange(Results);
  return Passing && Failing;
}

std::string conclude(ArrayRef<VersionResult> Results) {
  const auto [Passing, Failing] = lastChange(Results);
  if (Passing && Failing)
    return "A regression: " + Passing->Compiler.Version + " compiles it, and " +
           Failing->Compiler.Version + " does not.";
  if (Failing)
    return "No sign of a regression: it fails as far back as " +
           Failing->Compiler.Version + ".";
  if (!Passing)
    return "None of these can tell.";
  const bool EverFailed = any_of(
      Results, [](const VersionResult &Each) { return Each.Answer.fails(); });
  return EverFailed ? "Fixed: " + Passing->Compiler.Version + " compiles it."
                    : "Every version that can tell compiles it.";
}

} // namespace lanefuzz
