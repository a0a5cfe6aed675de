#include "triage/versions/Bisect.h"
#include "cli/Command.h"
#include "cli/Inputs.h"
#include "cli/Output.h"

#include "corpus/source/SourceFile.h"
#include "triage/versions/Retest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct BisectOptions {
  std::string File;
  std::vector<std::string> Compilers;
  bool Git = false;
};
} // namespace

/// What `git bisect run` takes for a commit that cannot be tested.
constexpr int GitSkip = 125;
/// It takes 1 to 127 for a bad commit, and stops at anything higher.
constexpr int GitAbort = 128;

/// The C file \p Path as the clang beside \p Llc lowers it.
static absl::StatusOr<Program> loweredBeside(const std::string &Llc,
                                             const std::string &Path,
                                             const Command &C,
                                             const Toolchain &Tools) {
  LET_OR_RETURN(Read, readFileFor(Llc, Path, C));
  if (const std::string Doubt = describeDoubt(Read.Dropped); !Doubt.empty())
    return failure(Doubt);
  return readInput(Tools, Read.In);
}

static ExitStatus bisectFile(const Command &C, const BisectOptions &O) {
  if (O.Git && O.Compilers.size() != 1)
    return failure("--git takes one --llc");
  LinkedToolchain Tools(C.Judging);
  LET_OR_RETURN(Recorded, findingNamed(O.File, C));
  const std::string Path = Recorded ? Recorded->Reproducer : O.File;
  LET_OR_RETURN(Subject, judgeFile(Path, C, Tools));
  // What to look for is what was recorded, whatever the linked LLVM does now.
  if (Recorded)
    Subject.Found = recordedFailure(Recorded->Record);
  if (Subject.Found.Kind == Verdict::Unsupported)
    printWarning(O.File +
                 " is unsupported on the linked LLVM: " + Subject.Found.Title);
  std::vector<Contender> Contenders;
  for (const std::string &Llc : O.Compilers) {
    auto Opened = Llc.empty() ? failure("--llc names nothing") : C.openLlc(Llc);
    // At some commits llc does not build.
    if (!Opened.ok() && O.Git) {
      printWarning(messageOf(Opened.status()));
      return GitSkip;
    }
    RETURN_IF_ERROR(Opened.status());
    const bool HasOwnClang =
        holdsSource(Path) && C.openClang(Llc).value_or(nullptr);
    Contenders.push_back(
        {std::move(*Opened),
         HasOwnClang ? loweredBeside(Llc, Path, C, Tools) : Subject.P.clone()});
  }

  const std::vector<VersionResult> Results =
      bisect(Subject.Found, std::move(Contenders), Tools);
  for (const auto &[Compiler, Answer] : Results) {
    const std::string Detail =
        Answer.Found ? Answer.Found->Title : Answer.Reason;
    if (C.Json)
      printJson(json::Object{{"llc", jsonText(Compiler.Path)},
                             {"version", jsonText(Compiler.Version)},
                             {"verdict", Answer.verdict()},
                             {"detail", jsonText(Detail)},
                             {"regression", isRegression(Results)}});
    else
      outs() << StringRef(
                    formatv("{0,-10} {1,-16} {2}  {3}", Compiler.Version,
                            Answer.Found ? Answer.verdict() : "cannot tell",
                            Compiler.Path, Detail)
                        .str())
                    .rtrim()
             << "\n";
  }
  if (O.Git)
    return !Results.front().Answer.Found ? GitSkip
                                         : Results.front().Answer.fails();
  if (!C.Json)
    outs() << conclude(Results) << "\n";
  return exit_status::Success;
}

void defineBisect(Command &C) {
  auto &O = C.state<BisectOptions>();
  C.option("FILE", O.File, "IR, bitcode, C, or the id of a finding")
      .required()
      .usesDirectory()
      .option("--llc", O.Compilers, "The compilers to try")
      .required()
      .flag("--git", O.Git,
            "For git bisect run: exit 0 if it compiles, 1 if it fails, 125 if "
            "it cannot tell")
      .readsInputs()
      .executes()
      .compiles();
  C.Body = [&]() -> ExitStatus {
    ExitStatus Status = bisectFile(C, O);
    if (Status.ok() || !O.Git)
      return Status;
    // Status 2 would mark every commit as bad.
    printError(Status.status());
    return GitAbort;
  };
}

} // namespace lanefuzz
