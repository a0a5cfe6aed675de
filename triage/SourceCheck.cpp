#include "triage/SourceCheck.h"

#include "oracles/Judge.h"
#include "oracles/WholeProgram.h"
#include "support/Pattern.h"
#include "triage/Carving.h"

using namespace llvm;

namespace lanefuzz {

using Behaviour = LinkedProgram::Behaviour;

static absl::StatusOr<Behaviour> runPlainly(const Toolchain &Tools,
                                            const Program &P) {
  LET_OR_RETURN(Chip, Hardware::of(P.Config, *P.module().getFunction("main")));
  LET_OR_RETURN(Built, buildProgram(Tools, P, plainest(P.Config)));
  return Built.run(Tools.Emulators.pool(), Chip.Lengths.front());
}

void checkAgainstSource(Failure &Judged, const Toolchain &Tools,
                        Relowering Lower) {
  Diagnosis &Found = Judged.Found;
  if (!Found.passed() || !Found.WasRunWhole)
    return;
  auto Doubt = [&](StringRef Why) {
    Found.Skipped = {Unjudged::of("main", declined(Cause::DiffersAtO0, Why))};
  };
  auto RunSource =
      [&](std::vector<std::string> Options) -> absl::StatusOr<Behaviour> {
    Options.insert(Options.begin(), {"-O0", "-fno-lto"});
    LET_OR_RETURN(In, Lower(Options));
    LET_OR_RETURN(P, readInput(Tools, In));
    return hasMain(P) ? runPlainly(Tools, P) : failure("no main");
  };
  const absl::StatusOr<Behaviour> Meant = RunSource({}),
                                  Optimized = runPlainly(Tools, Judged.P);
  if (!Meant.ok() || !Optimized.ok() || Meant->NeverEnds ||
      (!Found.IsOfWholeProgram && *Meant == *Optimized))
    return;

  // Each of these changes only what an undefined program does.
  for (const std::vector<std::string> &Options :
       {std::vector<std::string>{
            "-fsanitize=undefined,local-bounds,float-cast-overflow",
            "-fno-sanitize=vptr,function", "-fsanitize-trap=all"},
        {"-ftrivial-auto-var-init=pattern", "-fstack-protector-all"},
        {"-ftrivial-auto-var-init=zero"}})
    if (const absl::StatusOr<Behaviour> Checked = RunSource(Options);
        !Checked.ok() || Checked->NeverEnds) {
      return Doubt("its source could not be checked");
    } else if (*Checked != *Meant) {
      Found = {Verdict::Unsupported, "",
               "the source has undefined behaviour, which " + Options.front() +
                   " shows"};
      return;
    }

  if (*Meant == *Optimized) {
    markAsDefined(Judged.P);
    Found = judgeExecution(Tools, Judged.P);
    return;
  }
  // Legalization is the same at every level, so the backend is not yet cleared.
  if (std::optional<Failure> Part =
          Found.IsOfWholeProgram
              ? std::nullopt
              : carveWrongCode(Judged.P, Tools,
                               Tools.after(absl::Seconds(40)))) {
    Judged.P = std::move(Part->P);
    Found = std::move(Part->Found);
    return;
  }
  const absl::StatusOr<Input> Lax = Lower({"-fno-strict-aliasing"});
  const absl::StatusOr<Program> Aliasing =
      Lax.ok() ? readInput(Tools, *Lax) : Lax.status();
  if (mayRoundDifferently(Judged.P)) {
    Doubt("this may be due to rounding");
  } else if (Aliasing.ok() &&
             runPlainly(Tools, *Aliasing).value_or(*Optimized) == *Meant) {
    Doubt("it is right with -fno-strict-aliasing, so its source may break that "
          "rule");
  } else {
    Found.IsOptimizersFault = true;
    Found.Title =
        "the optimized IR is already wrong, with the plainest backend too: " +
        replaceAll(StringRef(Optimized->differenceFrom(*Meant)).trim().str(),
                   compiled(R"(\n)"), "; ");
  }
}

} // namespace lanefuzz
