#include "oracles/Judge.h"

#include "oracles/Evidence.h"
#include "oracles/Excuse.h"
#include "oracles/IntrinsicUse.h"
#include "oracles/ResultNumber.h"
#include "support/Process.h"

using namespace llvm;

namespace lanefuzz {

Diagnosis review(const Toolchain &Tools, const Input &In, Diagnosis First) {
  if (!First.isFinding())
    return First;
  const absl::StatusOr<Program> Parsed = Program::parse(In);
  if (!Parsed.ok())
    return {Verdict::Invalid, "", messageOf(Parsed.status())};
  First = excuseIfMisuse(Tools, *Parsed, std::move(First));
  if (!First.isFinding())
    return First;

  const Evidence Facts(First.Log);
  if (Facts.metLimit()) {
    First = compileOnce(Tools, In,
                        {.FreshProcess = true, .Patience = FullPatience});
  } else if (needsCombinerTrace(Facts)) {
    Input Traced = In;
    Traced.Config.set("debug-only", "dagcombine");
    if (Diagnosis Sharper = compileOnce(Tools, Traced);
        Sharper.Kind == Verdict::ResultNumber) {
      Sharper.Log = std::move(First.Log);
      First = std::move(Sharper);
    }
  }
  // A lone call that was cut short would have looked fine.
  First.Interrupted |= stopRequested();
  return First;
}

} // namespace lanefuzz
