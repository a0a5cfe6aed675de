#include "cli/Inputs.h"

#include "cli/Output.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<Failure> judgeFile(const std::string &Path, const Command &C,
                                  const Toolchain &Tools) {
  LET_OR_RETURN(In, loadInput(Path, C.Overrides, C.MaxInputMegabytes));
  if (In.Origin.empty())
    In.Origin = sys::path::filename(Path);
  LET_OR_RETURN(Judged, about(Path, Failure::of(In, Tools, C.Execute)));
  if (!Judged.Found.Declined.empty())
    RETURN_IF_ERROR(
        about(Path, Tools.Emulators.check(Judged.P.Config.triple())));
  // Only now is it known which architecture the command line's names must suit.
  Flags Asked = C.Overrides;
  Asked.set("mtriple", Judged.P.Config.get("mtriple").str());
  RETURN_IF_ERROR(about(Path, checkMachine(Asked)));
  if (const absl::Status Names = checkMachine(Judged.P.Config); !Names.ok())
    printWarning(Path + ": " + messageOf(Names) + "; llc ignores it");
  return std::move(Judged);
}

} // namespace lanefuzz
