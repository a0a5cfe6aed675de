// Opens the compilers that a command line names.

#include "cli/Command.h"
#include "cli/Migration.h"
#include "cli/Output.h"
#include "compat/Version.h"
#include "corpus/source/LlvmTree.h"
#include "sandbox/Llc.h"
#include "triage/blame/LlvmSource.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<std::shared_ptr<Compiler>>
Command::openLlc(const std::string &Path) const {
  if (Path.empty())
    return nullptr;
  return Llc::open(Path, Judging.Compiles.Limits);
}

absl::StatusOr<std::shared_ptr<Clang>>
Command::openClang(const std::string &Llc) const {
  // llc-22 lies beside clang-22.
  const ErrorOr<std::string> Found = sys::findProgramByName(Llc);
  SmallString<128> Beside(sys::path::parent_path(Found ? *Found : Llc));
  sys::path::append(Beside,
                    "clang" + sys::path::filename(Llc).split("llc").second);
  absl::StatusOr<Clang> Opened =
      Clang::open(ClangPath.empty() ? Beside.str().str() : ClangPath,
                  Judging.Compiles.Limits);
  if (Opened.ok())
    return std::make_shared<Clang>(std::move(*Opened));
  if (ClangPath.empty())
    return nullptr;
  return Opened.status();
}

std::string Command::testedLlc() const {
  return Judging.Llc ? Judging.Llc->identity().Path : llcPath();
}

absl::StatusOr<Ledger> Command::claimLedger() const {
  LET_OR_RETURN(Claimed, WorkDirectory::claim(Directory));
  Ledger Store(Claimed);
  RETURN_IF_ERROR(migrate(Store, Judging));
  return Store;
}

absl::StatusOr<TriageOptions> Command::triageOptions() const {
  const std::string Path = testedLlc();
  const absl::StatusOr<std::shared_ptr<Compiler>> Own =
      Judging.Llc ? Judging.Llc : openLlc(Path);
  // Findings are recorded even without an llc, unless the user has named one.
  if (getenv("LANEFUZZ_LLC"))
    RETURN_IF_ERROR(Own.status());
  LET_OR_RETURN(Older, openLlc(Baseline));
  LET_OR_RETURN(Newer, openLlc(Latest));
  LET_OR_RETURN(Frontend, openClang(Path));
  if (!Frontend)
    printWarning("there is no clang beside " + Path +
                 ", so no finding gets a C file; --clang names one");
  RETURN_IF_ERROR(checkLlvmSource(LlvmSource));
  return TriageOptions{Own.value_or(nullptr), Older, Newer, Frontend,
                       LlvmSource};
}

} // namespace lanefuzz
