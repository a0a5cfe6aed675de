#include "triage/Bisect.h"

#include "compat/Version.h"

using namespace llvm;

namespace lanefuzz {

std::vector<VersionResult>
bisect(const Failure &Subject, std::vector<std::shared_ptr<Compiler>> Compilers,
       const Toolchain &Tools) {
  stable_sort(Compilers, [](const auto &L, const auto &R) {
    return parseVersion(L->identity().Version) <
           parseVersion(R->identity().Version);
  });
  std::vector<VersionResult> Results;
  Results.reserve(Compilers.size());
  for (const auto &Each : Compilers)
    Results.push_back({Each->identity(), askAbout(Tools.testing(*Each),
                                                  Subject.P, Subject.Found)});
  // The linked LLVM may lack the assertion that another compiler has shown.
  if (!Subject.Found.isFinding() &&
      any_of(Results, [](const VersionResult &Each) {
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
