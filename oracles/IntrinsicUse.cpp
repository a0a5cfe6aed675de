#include "oracles/IntrinsicUse.h"

#include "contract/Attested.h"
#include "ir/IntrinsicSignature.h"
#include "ir/LoneOperation.h"
#include "oracles/Evidence.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

/// GlobalISel checks less of an intrinsic's types, so a lone call is tried on
/// SelectionDAG, which a fallback would hand it to.
static Input onSelectionDag(const Program &Lone) {
  Input In = Lone.toInput();
  for (const char *Name : {"O", "global-isel", "global-isel-abort"})
    In.Config.erase(Name);
  return In;
}

bool compilesAlone(const Toolchain &Tools, const Program &Lone) {
  if (!findBreaches(Lone).empty())
    return false;
  Input In = onSelectionDag(Lone);
  // A failure costs the passes that were kept, and the first are the cheaper.
  return all_of(std::array{untilSelection, withStrictChecks}, [&](auto With) {
    return compileOnce(Tools, {With(In.Config), In.Ir}).passed();
  });
}

std::string findUnusableIntrinsic(const Toolchain &Tools, const Program &P,
                                  const Diagnosis &Failure) {
  StringSet<> Tried;
  for (const Function &F : P.module()) {
    for (const Instruction &I : instructions(F)) {
      if (!callsTargetIntrinsic(I))
        continue;
      const auto &Call = cast<CallBase>(I);
      const std::string Key = callKeyOf(P.Config, Call);
      if (isAttested(Call, P.Config) ||
          (Tools.FormerlyUsable && Tools.FormerlyUsable->contains(Key)) ||
          !Tried.insert(Key).second)
        continue;
      auto Alone = [&](KeptConstants Kept) {
        const std::optional<Program> Lone = isolate(P, I, Kept);
        return Lone ? compileOnce(Tools, onSelectionDag(*Lone)) : Diagnosis();
      };
      // Some intrinsics need a constant vector, so that a call on arguments
      // fails although this one is fine. But constants can also fold a bad call
      // away.
      const Diagnosis OnArguments = Alone(KeptConstants::Immediates);
      if (OnArguments.Kind != Verdict::Ok &&
          (OnArguments.repeats(Failure) ||
           Alone(KeptConstants::All).Kind != Verdict::Ok))
        return ("a lone call of " + Call.getCalledFunction()->getName() +
                " fails too: these types, immediates or features do not suit "
                "it")
            .str();
    }
  }
  return "";
}

std::string findUntestedOverload(const Program &P) {
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && callsTargetIntrinsic(I) && !I.getType()->isScalableTy() &&
          isAttestedOnOtherTypes(*Call) &&
          none_of(Call->args(), [](const Value *Each) {
            return Each->getType()->isScalableTy();
          }))
        return ("LLVM's tests call " + Call->getCalledFunction()->getName() +
                " only on other types")
            .str();
  return "";
}

} // namespace lanefuzz
