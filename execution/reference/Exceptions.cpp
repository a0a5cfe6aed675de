#include "execution/reference/Exceptions.h"

#include "compat/Ir.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

static bool roundsToWhole(StringRef Name) {
  return is_contained({"ceil", "floor", "round", "roundeven", "trunc"}, Name);
}

bool isStrictArithmetic(const Instruction &I, StringRef Name) {
  const auto *Call = dyn_cast<ConstrainedFPIntrinsic>(&I);
  return Call && Call->getExceptionBehavior() == fp::ebStrict &&
         (roundsToWhole(Name) ||
          is_contained({"fadd", "fsub", "fmul", "fdiv", "fma", "sqrt", "fpext",
                        "fptrunc", "sitofp", "uitofp", "fptosi", "fptoui",
                        "rint", "nearbyint", "fcmp", "fcmps"},
                       Name));
}

/// They follow from the row's results in several rounding modes, so that no
/// meaning is written twice.
void Exceptions::add(const Step &S, const LaneSemantics *Row,
                     ArrayRef<Lane> Result) {
  auto Rounded = [&](RoundingMode Mode) {
    Step Other = S;
    Other.Rounding = Mode;
    return runByLane(*Row, Other).value_or(S.unknown());
  };
  if (!Row || !isStrictArithmetic(S.I, S.Name) || !allKnown(Result))
    return leaveOpen();
  const Lanes Up = Rounded(RoundingMode::TowardPositive),
              Down = Rounded(RoundingMode::TowardNegative);
  const bool Signals = cast<CallBase>(S.I).getIntrinsicID() ==
                       Intrinsic::experimental_constrained_fcmps,
             GivesFloats = S.type()->isFPOrFPVectorTy();
  unsigned Sure = 0, Open = 0;
  for (const auto &[Index, Each] : enumerate(Result)) {
    SmallVector<APFloat, 3> In;
    for (const auto &[Number, Operand] : enumerate(S.In))
      if (S.type(Number)->isFPOrFPVectorTy()) {
        In.push_back(floatOf(Operand[Index].Bits, S.type(Number)));
        // Only its quiet bit is known, which is all that counts here.
        Sure |= In.back().isSignaling() || (Signals && In.back().isNaN())
                    ? Invalid
                    : 0;
      }
    const bool TakesNaN = any_of(In, std::mem_fn(&APFloat::isNaN));
    // The language reference leaves these to the library and the machine.
    Open |=
        (S.Name.starts_with("fpto") || roundsToWhole(S.Name) ? Inexact : 0) |
        (S.Name == "fma" && TakesNaN ? Invalid : 0);
    if (!GivesFloats || TakesNaN)
      continue;
    const APFloat Value = floatOf(Each.Bits, S.type()),
                  High = floatOf(Up[Index].Bits, S.type()),
                  Low = floatOf(Down[Index].Bits, S.type());
    if (Value.isNaN()) {
      Sure |= Invalid;
    } else if (S.Name == "fdiv" && In[1].isZero() && In[0].isFinite()) {
      Sure |= DivideByZero;
    } else if (High.compare(Low) != APFloat::cmpEqual &&
               S.Name != "nearbyint") {
      Sure |= Inexact | (Value.isInfinity() ? Overflow : 0);
      Open |= High.isInfinity() || Low.isInfinity() ? Overflow : 0;
    }
  }
  Raised |= Sure;
  Known |= Sure;
  leaveOpen(Open);
}

} // namespace lanefuzz
