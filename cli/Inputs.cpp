#include "cli/Inputs.h"

#include "cli/Output.h"
#include "compat/Version.h"
#include "corpus/source/Lowering.h"
#include "corpus/source/SourceFile.h"
#include "triage/SourceCheck.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {

std::vector<std::string> listInputs(const std::vector<std::string> &Paths) {
  return withoutCrashScripts(expandDirectories(Paths));
}

absl::StatusOr<Lowered> readFileFor(const std::string &Llc,
                                    const std::string &Path, const Command &C,
                                    ArrayRef<std::string> ClangOptions) {
  if (!holdsSource(Path)) {
    RETURN_IF_ERROR(about(Path, C.NotForLlc));
    LET_OR_RETURN(In, loadInput(Path, C.Overrides, C.MaxInputMegabytes));
    return Lowered{std::move(In)};
  }
  LET_OR_RETURN(Code, readSource(Path, C.MaxInputMegabytes));
  LET_OR_RETURN(Result, lowerFor(Llc, Path, Code, C, ClangOptions));
  if (!Result.Dropped.empty() && ClangOptions.empty())
    printWarning(Path + ": left out, as not known to be harmless: " +
                 join(Result.Dropped, " "));
  return std::move(Result);
}

absl::StatusOr<Lowered> lowerFor(const std::string &Llc,
                                 const std::string &Name,
                                 const SourceCode &Code, const Command &C,
                                 ArrayRef<std::string> ClangOptions) {
  // Starting clang to ask for its version costs as much as a small input does.
  static std::map<std::string, absl::StatusOr<std::shared_ptr<Clang>>>
      Frontends;
  if (!Frontends.contains(Llc))
    Frontends.emplace(Llc, C.openClang(Llc));
  LET_OR_RETURN(Frontend, Frontends.at(Llc));
  return about(Name, lower(Code, C.Trailing, Frontend.get(), ClangOptions));
}

static absl::StatusOr<Failure> judgeRead(const std::string &Path, Lowered Read,
                                         const Command &C,
                                         const Toolchain &Tools) {
  Input &In = Read.In;
  if (In.Origin.empty())
    In.Origin = sys::path::filename(Path);
  LET_OR_RETURN(Judged, about(Path, Failure::of(In, Tools)));
  Judged.Source = std::move(Read.Source);
  if (!Judged.Source.empty())
    checkAgainstSource(
        Judged, Tools,
        [&](ArrayRef<std::string> Options) -> absl::StatusOr<Input> {
          LET_OR_RETURN(Again, readFileFor(C.testedLlc(), Path, C, Options));
          return std::move(Again.In);
        });
  if (const std::string Doubt = describeDoubt(Read.Dropped);
      Judged.Found.Kind == Verdict::Ok && !Doubt.empty())
    Judged.Found.Skipped.push_back({"", Cause::OptionLeftOut, Doubt});
  if (Judged.Found.Kind == Verdict::Invalid)
    return failure(Path + ": " + Judged.Found.Title);
  if (Judged.Found.declined() && (C.MustExecute || !C.Judging.Runner.empty()))
    RETURN_IF_ERROR(about(Path, Tools.Emulators.check(Judged.P.Config)));
  if (!Tools.isLinkedTheSubject())
    return std::move(Judged);
  // Only now is it known which architecture the command line's names must suit.
  Flags Asked = C.Overrides;
  Asked.set("mtriple", Judged.P.Config.get("mtriple").str());
  RETURN_IF_ERROR(about(Path, checkMachine(Asked)));
  if (const absl::Status Names = checkMachine(Judged.P.Config); !Names.ok())
    printWarning(Path + ": " + messageOf(Names) + "; llc ignores it");
  return std::move(Judged);
}

absl::StatusOr<std::vector<Failure>> judgeRunLines(const std::string &Path,
                                                   const Command &C,
                                                   const Toolchain &Tools) {
  LET_OR_RETURN(Read, readFileFor(C.testedLlc(), Path, C));
  const auto Further = furtherRunLinesOf(
      Read.Source.empty() ? StringRef(Read.In.Ir) : "", C.Overrides);
  LET_OR_RETURN(First, judgeRead(Path, Read, C, Tools));
  std::vector<Failure> Rows;
  Rows.push_back(std::move(First));
  for (const absl::StatusOr<Flags> &Config : Further) {
    Read.In.Config = Config.value_or(Flags());
    absl::StatusOr<Failure> Judged =
        Config.ok() ? judgeRead(Path, Read, C, Tools) : Config.status();
    if (!Judged.ok()) {
      // LLVM's tests have lines for other backends too.
      Judged = Failure{Rows.front().P.emptySibling(),
                       {.Skipped = {{"", Cause::OptionLeftOut,
                                     messageOf(Judged.status())}}}};
      Judged->P.Config = Read.In.Config;
    }
    Rows.push_back(std::move(*Judged));
  }
  return Rows;
}

absl::StatusOr<Failure> judgeFile(const std::string &Path, const Command &C,
                                  const Toolchain &Tools) {
  LET_OR_RETURN(Rows, judgeRunLines(Path, C, Tools));
  const auto Failing =
      find_if(Rows, [](const Failure &Each) { return Each.Found.isFinding(); });
  return std::move(Failing == Rows.end() ? Rows.front() : *Failing);
}

std::string describeUnjudged(const Diagnosis &Found) {
  std::vector<std::string> Causes;
  Causes.reserve(Found.Skipped.size());
  for (const auto &[Function, Why, Message, Blocks] : Found.Skipped)
    Causes.push_back(Message +
                     (Function.empty()
                          ? ""
                          : " (@" + Function + (Blocks.empty() ? "" : ": ") +
                                join(Blocks, ", ") + ")"));
  return Causes.empty() ? nameOf(Cause::Interrupted).str() : join(Causes, "; ");
}

absl::StatusOr<std::optional<Entry>> findingNamed(const std::string &Name,
                                                  const Command &C) {
  if (sys::fs::exists(Name) || Name.empty() || !all_of(Name, isHexDigit))
    return std::nullopt;
  LET_OR_RETURN(Directory, about(Name + ": no such file",
                                 WorkDirectory::open(C.Directory)));
  return about(Name + ": no such file: " + C.Directory,
               findEntry(listEntries(Ledger(Directory)), Name));
}

} // namespace lanefuzz
