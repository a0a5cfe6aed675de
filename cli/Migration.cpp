#include "cli/Migration.h"

#include "ir/MainOperations.h"
#include "report/StoredReports.h"
#include "store/Format1.h"
#include "support/Process.h"
#include "triage/Identity.h"
#include "triage/blame/Blamer.h"

using namespace llvm;

namespace lanefuzz {

absl::Status migrate(const Ledger &Store, const ToolchainOptions &Judging) {
  std::vector<Finding> Waiting = Store.findings();
  erase_if(Waiting, [](const Finding &Each) {
    return !Each.Like.Key.starts_with(Format1Key);
  });
  if (Waiting.empty())
    return absl::OkStatus();
  const LinkedToolchain Tools(Judging);
  for (const Finding &Old : Waiting) {
    const absl::StatusOr<Input> In = loadInput(Store.reproducer(Old, ".bc"));
    absl::StatusOr<Program> P = In.ok() ? readInput(Tools, *In) : In.status();
    if (!P.ok() || stopRequested())
      continue;
    Blame Fault = Old.Fault;
    if (Old.Kind == Verdict::Miscompile &&
        Old.On.Llc.empty() == Tools.Tested.identity().Path.empty())
      if (const absl::StatusOr<Failure> Again =
              Failure::recall(*In, Old.Signature, Tools);
          Again.ok() && Again->Found.Signature == Old.Signature)
        Fault = findBlame(*Again, Tools);
    const Failure Small = {std::move(*P), {Old.Kind, Old.Signature}};
    RETURN_IF_ERROR(Store
                        .modify(Old.Id,
                                [&](Finding &Record) {
                                  Record.Fault = Fault;
                                  Record.Like.Key = keyOf(Small, Fault);
                                  Record.Like.Variety = varietyOf(Small.P);
                                  return absl::OkStatus();
                                })
                        .status());
  }
  return storeReports(Store);
}

} // namespace lanefuzz
