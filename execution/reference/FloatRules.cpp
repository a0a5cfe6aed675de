#include "execution/reference/FloatRules.h"

#include "ir/IntrinsicSignature.h"
#include "support/VectorTypes.h"
#include "targets/Flags.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz {

bool isSignaling(const Lane &Each, Type *Ty) {
  return Ty->isFPOrFPVectorTy() && floatOf(Each.Bits, Ty).isSignaling();
}

void openNaNs(Lanes &Value, Type *Ty, unsigned VScale) {
  MutableArrayRef<Lane> Rest = Value;
  for (Type *Leaf : leavesOf(Ty)) {
    const unsigned Count = countLanes(Leaf, VScale);
    if (Leaf->isFPOrFPVectorTy())
      for (Lane &Each : Rest.take_front(Count))
        if (const APFloat Real = floatOf(Each.Bits, Leaf); Real.isNaN()) {
          Each.IsOpenNaN = true;
          // It may be an operand that was passed on as it came.
          Each.Known &= !Real.isSignaling();
        }
    Rest = Rest.drop_front(Count);
  }
}

NaNUse useOfNaNs(const Instruction &I, StringRef Name) {
  bool HasFloats = false;
  // The type of a slot may have any size.
  if (!isa<AllocaInst>(I))
    forEachType(I, [&](Type *Ty) {
      HasFloats |= any_of(leavesOf(Ty), std::mem_fn(&Type::isFPOrFPVectorTy));
    });
  if (!HasFloats)
    return NaNUse::Moves;
  if (is_contained({"fneg", "fabs", "copysign"}, Name))
    return NaNUse::SetsSign;
  if (is_contained({"fcmp", "is.fpclass", "minimumnum", "maximumnum",
                    "fptosi.sat", "fptoui.sat"},
                   Name))
    return NaNUse::Inspects;
  return findLaneSemantics(Name, true) || Name.starts_with("reduce.") ||
                 is_contained({"frexp", "sincos", "modf"}, Name) ||
                 (callsTargetIntrinsic(I) && !I.mayReadOrWriteMemory())
             ? NaNUse::Computes
             : NaNUse::Moves;
}

/// How large a lane could have been in another order. Infinite unless it is a
/// whole number.
static double boundOf(const Lane &Each, Type *Ty) {
  APFloat Real = floatOf(Each.Bits, Ty);
  if (!Each.Known || !Real.isInteger())
    return HUGE_VAL;
  bool Inexact = false;
  Real.convert(APFloat::IEEEdouble(), RoundingMode::TowardZero, &Inexact);
  return std::max({1.0, std::fabs(Real.convertToDouble()), double{Each.Bound}});
}

/// Sums and products of small whole numbers are exact in any order, fused or
/// not. This gives how large any part of one lane can get.
static double boundOf(const Step &S, size_t Index) {
  auto Operand = [&](unsigned Number) {
    return boundOf(S.In[Number][Index], S.type(Number));
  };
  if (S.Name == "fadd" || S.Name == "fsub")
    return Operand(0) + Operand(1);
  if (S.Name == "fmul")
    return Operand(0) * Operand(1);
  if (S.Name == "fma" || S.Name == "fmuladd")
    return Operand(0) * Operand(1) + Operand(2);
  if (S.Name != "reduce.fadd" && S.Name != "reduce.fmul")
    return HUGE_VAL;
  double Total = Operand(0);
  for (const auto &[Place, Each] : enumerate(S.In[1]))
    if (S.isEnabled(Place))
      Total = S.Name == "reduce.fadd" ? Total + boundOf(Each, S.type(1))
                                      : Total * boundOf(Each, S.type(1));
  return Total;
}

void applyFastMath(const Step &S, Lanes &Result) {
  const FastMathFlags Flags =
      isa<FPMathOperator>(S.I) ? S.I.getFastMathFlags() : FastMathFlags();
  // LLVM reorders these for the sake of a user's flags, whatever their own.
  if (is_contained({"fadd", "fsub", "fmul", "fma", "fmuladd"}, S.Name))
    for (const auto &[Index, Each] : enumerate(Result))
      Each.Bound = static_cast<float>(boundOf(S, Index));
  if (Flags.none())
    return;

  // Where nothing is rounded, there is no other order or approximation.
  const bool IsExact = is_contained(
      {"fneg", "fabs", "copysign", "fpext", "fcmp", "select", "phi", "minnum",
       "maxnum", "minimum", "maximum", "minimumnum", "maximumnum",
       "reduce.fmin", "reduce.fmax", "reduce.fminimum", "reduce.fmaximum"},
      S.Name);
  const bool IsLoose =
      S.type()->isAggregateType() ||
      (!IsExact && (Flags.allowReassoc() || Flags.allowReciprocal() ||
                    Flags.allowContract() || Flags.approxFunc()));
  // The sign of a zero that goes into these shows only in a zero that comes
  // out.
  const bool HidesZeros = is_contained(
      {"fadd", "fsub", "fmul", "fma", "fmuladd", "fcmp", "reduce.fadd"},
      S.Name);
  auto Touches = [&](ArrayRef<Lane> Value, Type *Ty, bool ZerosCount) {
    return Ty->isFPOrFPVectorTy() && any_of(Value, [&](const Lane &Each) {
             const APFloat Real = floatOf(Each.Bits, Ty);
             return !Each.Known || (Flags.noNaNs() && Real.isNaN()) ||
                    (Flags.noInfs() && Real.isInfinity()) ||
                    (ZerosCount && Real.isZero());
           });
  };
  const bool ByLane = S.Name == "select" || findLaneSemantics(S.Name, true);
  for (const auto &[Index, Each] : enumerate(Result)) {
    bool IsOpen = Touches(Each, S.type(), Flags.noSignedZeros() || IsLoose);
    for (const auto &[Number, Operand] : enumerate(S.In))
      IsOpen |= Touches(ByLane && S.type(Number)->isVectorTy()
                            ? Operand.slice(Index, 1)
                            : Operand,
                        S.type(Number), Flags.noSignedZeros() && !HidesZeros);
    if (IsLoose && !IsOpen) {
      // A bound is lost in memory, so some room is left.
      const double Bound =
          S.type()->isFPOrFPVectorTy() ? boundOf(S, Index) : HUGE_VAL;
      IsOpen = Bound == HUGE_VAL ||
               Bound > std::ldexp(1, S.type()->getFPMantissaWidth() - 2);
      Each.Bound = IsOpen ? 0 : static_cast<float>(Bound);
    }
    Each.Known &= !IsOpen;
    Each.IsOpenNaN &= !IsOpen;
  }
}

} // namespace lanefuzz
