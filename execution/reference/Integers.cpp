// Lane-wise operations on integers.

#include "execution/reference/Semantics.h"

#include "targets/Flags.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace lanefuzz {

static LaneResult unless(bool IsPoison, const APInt &Value) {
  return IsPoison ? std::nullopt : LaneResult(Value);
}

using WithOverflow = APInt (APInt::*)(const APInt &, bool &) const;

template <WithOverflow Signed, WithOverflow Unsigned>
static LaneResult wrapping(const LaneStep &S) {
  bool SignedWrap = false, UnsignedWrap = false;
  std::ignore = (S.In[0].*Signed)(S.In[1], SignedWrap);
  const APInt Value = (S.In[0].*Unsigned)(S.In[1], UnsignedWrap);
  const auto *Flags = dyn_cast<OverflowingBinaryOperator>(&S.instruction());
  return unless(Flags && ((SignedWrap && Flags->hasNoSignedWrap()) ||
                          (UnsignedWrap && Flags->hasNoUnsignedWrap())),
                Value);
}

template <APInt (APInt::*Apply)(const APInt &) const>
static LaneResult binary(const LaneStep &S) {
  return (S.In[0].*Apply)(S.In[1]);
}

/// For operations that have at most one flag.
static bool isFlagged(const LaneStep &S) {
  return S.instruction().hasPoisonGeneratingFlags();
}

template <LaneResult (*Shift)(const LaneStep &)>
static LaneResult inRange(const LaneStep &S) {
  return S.In[1].uge(S.resultWidth()) ? std::nullopt : Shift(S);
}

template <APInt (APInt::*Shift)(const APInt &) const>
static LaneResult shiftRight(const LaneStep &S) {
  return unless(isFlagged(S) && S.In[1].ugt(S.In[0].countr_zero()),
                (S.In[0].*Shift)(S.In[1]));
}

static LaneResult funnelShift(const LaneStep &S) {
  const unsigned Width = S.resultWidth(), Amount = S.In[2].urem(Width);
  return S.In[0].concat(S.In[1]).extractBits(
      Width, S.Whole.Name == "fshl" ? Width - Amount : Amount);
}

static LaneResult truncate(const LaneStep &S) {
  const auto *Flags = dyn_cast<TruncInst>(&S.instruction());
  const unsigned Width = S.resultWidth();
  return unless(
      Flags && ((Flags->hasNoSignedWrap() && !S.In[0].isSignedIntN(Width)) ||
                (Flags->hasNoUnsignedWrap() && !S.In[0].isIntN(Width))),
      S.In[0].trunc(Width));
}

static LaneResult resize(const LaneStep &S) {
  return unless(isFlagged(S) && S.In[0].isNegative(),
                S.In[0].zextOrTrunc(S.resultWidth()));
}

static LaneResult compare(const LaneStep &S) {
  return unless(
      isFlagged(S) && S.In[0].isNegative() != S.In[1].isNegative(),
      APInt(1, ICmpInst::compare(S.In[0], S.In[1],
                                 compat::predicateOf(S.instruction()))));
}

static LaneResult threeWay(const LaneStep &S) {
  const bool IsUnsigned = S.Whole.Name == "ucmp";
  return APInt(S.resultWidth(),
               APSInt::compareValues(APSInt(S.In[0], IsUnsigned),
                                     APSInt(S.In[1], IsUnsigned)),
               true);
}

static LaneResult countBits(const LaneStep &S, unsigned Count) {
  return unless(S.In[0].isZero() && S.In[1].isOne(),
                APInt(S.resultWidth(), Count));
}

/// Which way an inexact product is rounded is not specified.
static LaneResult fixedPointProduct(const LaneStep &S) {
  const unsigned Width = S.resultWidth(), Scale = S.In[2].getZExtValue();
  const bool IsUnsigned = S.Whole.Name.front() == 'u';
  APSInt Product = APSInt(S.In[0], IsUnsigned).extend(2 * Width) *
                   APSInt(S.In[1], IsUnsigned).extend(2 * Width);
  if (Product.countr_zero() < Scale)
    return std::nullopt;
  Product >>= Scale;
  const APInt Clamped =
      IsUnsigned ? Product.truncUSat(Width) : Product.truncSSat(Width);
  return unless(!S.Whole.Name.ends_with(".sat") &&
                    !APSInt::isSameValue(Product, APSInt(Clamped, IsUnsigned)),
                Clamped);
}

/// Nor is it for a quotient.
static LaneResult fixedPointQuotient(const LaneStep &S) {
  const unsigned Width = S.resultWidth(), Wide = 2 * Width + 1;
  const bool IsUnsigned = S.Whole.Name.front() == 'u';
  const APSInt Dividend = APSInt(S.In[0], IsUnsigned).extend(Wide)
                          << S.In[2].getZExtValue(),
               Divisor = APSInt(S.In[1], IsUnsigned).extend(Wide);
  const APSInt Quotient = Dividend / Divisor;
  const APInt Clamped =
      IsUnsigned ? Quotient.truncUSat(Width) : Quotient.truncSSat(Width);
  const bool Fits = APSInt::isSameValue(Quotient, APSInt(Clamped, IsUnsigned));
  return unless(Fits ? !(Dividend % Divisor).isZero()
                     : !S.Whole.Name.ends_with(".sat"),
                Clamped);
}

/// \p Apply on operands of twice the width and more, signed as the name says.
template <APInt (*Apply)(const APInt &, const APInt &, unsigned Width)>
static LaneResult widened(const LaneStep &S) {
  const unsigned Width = S.resultWidth();
  auto Operand = [&](unsigned Index) {
    return APSInt(S.In[Index], S.Whole.Name.front() == 'u')
        .extend(2 * Width + 2);
  };
  return Apply(Operand(0), Operand(1), Width).trunc(Width);
}

static APInt highHalf(const APInt &A, const APInt &B, unsigned Width) {
  return (A * B).ashr(Width);
}
static APInt difference(const APInt &A, const APInt &B, unsigned) {
  return (A - B).abs();
}
template <unsigned Bias>
static APInt average(const APInt &A, const APInt &B, unsigned) {
  return (A + B + Bias).ashr(1);
}

/// pext and pdep.
static LaneResult moveBits(const LaneStep &S) {
  APInt Result = APInt::getZero(S.resultWidth());
  const bool Packs = S.Whole.Name == "pext";
  for (unsigned Spread = 0, Dense = 0; Spread < S.resultWidth(); ++Spread)
    if (S.In[1][Spread]) {
      Result.setBitVal(Packs ? Dense : Spread, S.In[0][Packs ? Spread : Dense]);
      ++Dense;
    }
  return Result;
}

static LaneResult carrylessProduct(const LaneStep &S) {
  APInt Product = APInt::getZero(S.resultWidth());
  for (unsigned Bit = 0; Bit < S.resultWidth(); ++Bit)
    if (S.In[1][Bit])
      Product ^= S.In[0].shl(Bit);
  return Product;
}

ArrayRef<LaneSemantics> integerSemantics() {
  using L = const LaneStep &;
  using R = LaneResult;
  // clang-format off
  static constexpr LaneSemantics Rows[] = {
      {"add", wrapping<&APInt::sadd_ov, &APInt::uadd_ov>},
      {"sub", wrapping<&APInt::ssub_ov, &APInt::usub_ov>},
      {"mul", wrapping<&APInt::smul_ov, &APInt::umul_ov>},
      {"shl", inRange<wrapping<&APInt::sshl_ov, &APInt::ushl_ov>>},
      {"lshr", inRange<shiftRight<&APInt::lshr>>},
      {"ashr", inRange<shiftRight<&APInt::ashr>>},
      // The evaluator has ruled out the divisions that are undefined.
      {"udiv", [](L S) { return unless(isFlagged(S) && S.In[0].urem(S.In[1]) != 0, S.In[0].udiv(S.In[1])); }},
      {"sdiv", [](L S) { return unless(isFlagged(S) && S.In[0].srem(S.In[1]) != 0, S.In[0].sdiv(S.In[1])); }},
      {"urem", binary<&APInt::urem>},
      {"srem", binary<&APInt::srem>},
      {"and", [](L S) -> R { return S.In[0] & S.In[1]; }},
      {"or", [](L S) { return unless(isFlagged(S) && S.In[0].intersects(S.In[1]), S.In[0] | S.In[1]); }},
      {"xor", [](L S) -> R { return S.In[0] ^ S.In[1]; }},
      {"icmp", compare},
      {"scmp", threeWay},
      {"ucmp", threeWay},
      {"trunc", truncate},
      {"zext", resize},
      {"sext", [](L S) -> R { return S.In[0].sext(S.resultWidth()); }},
      {"ptrtoint", resize}, {"ptrtoaddr", resize},
      {"inttoptr", resize},
      {"ptrmask", [](L S) -> R { return S.In[0] & S.In[1]; }},
      {"abs", [](L S) { return unless(S.In[0].isMinSignedValue() && S.In[1].isOne(), S.In[0].abs()); }},
      {"smin", [](L S) -> R { return APIntOps::smin(S.In[0], S.In[1]); }},
      {"smax", [](L S) -> R { return APIntOps::smax(S.In[0], S.In[1]); }},
      {"umin", [](L S) -> R { return APIntOps::umin(S.In[0], S.In[1]); }},
      {"umax", [](L S) -> R { return APIntOps::umax(S.In[0], S.In[1]); }},
      {"ctpop", [](L S) -> R { return APInt(S.resultWidth(), S.In[0].popcount()); }},
      {"ctlz", [](L S) { return countBits(S, S.In[0].countl_zero()); }},
      {"cttz", [](L S) { return countBits(S, S.In[0].countr_zero()); }},
      {"bswap", [](L S) -> R { return S.In[0].byteSwap(); }},
      {"bitreverse", [](L S) -> R { return S.In[0].reverseBits(); }},
      {"fshl", funnelShift},
      {"fshr", funnelShift},
      {"sadd.sat", binary<&APInt::sadd_sat>},
      {"uadd.sat", binary<&APInt::uadd_sat>},
      {"ssub.sat", binary<&APInt::ssub_sat>},
      {"usub.sat", binary<&APInt::usub_sat>},
      {"sshl.sat", inRange<binary<&APInt::sshl_sat>>},
      {"ushl.sat", inRange<binary<&APInt::ushl_sat>>},
      {"smul.fix", fixedPointProduct},
      {"umul.fix", fixedPointProduct},
      {"smul.fix.sat", fixedPointProduct},
      {"umul.fix.sat", fixedPointProduct},
      {"sdiv.fix", fixedPointQuotient}, {"udiv.fix", fixedPointQuotient},
      {"sdiv.fix.sat", fixedPointQuotient}, {"udiv.fix.sat", fixedPointQuotient},
      {"smulh", widened<highHalf>}, {"umulh", widened<highHalf>},
      {"pext", moveBits}, {"pdep", moveBits},
      {"expect", [](L S) -> R { return S.In[0]; }},
      // Only target intrinsics have these.
      {"sabd", widened<difference>}, {"uabd", widened<difference>},
      {"savg", widened<average<0>>}, {"uavg", widened<average<0>>},
      {"savg.up", widened<average<1>>}, {"uavg.up", widened<average<1>>},
      {"clmul", carrylessProduct},
  };
  // clang-format on
  return Rows;
}

} // namespace lanefuzz
