// The operations of the sweep that compute and compare.

#include "mutators/generate/sweep/Gathering.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace lanefuzz {

using enum Instruction::BinaryOps;
using enum CmpInst::Predicate;

/// Instructions take small numbers as immediates, and each narrower width has
/// its bounds.
static std::vector<APInt> edgesOf(unsigned Width) {
  std::vector<APInt> Edges;
  auto Add = [&](const APInt &Each) {
    if (!is_contained(Edges, Each))
      Edges.push_back(Each);
  };
  for (const int64_t Small :
       {0, 1, 2, 3, 5, 7, 15, 16, 17, -1, -2, -7, -16, -17})
    Add(APInt(64, Small, /*isSigned=*/true).sextOrTrunc(Width));
  for (unsigned Part = std::min(Width, 8U); Part <= Width; Part *= 2)
    for (const APInt &Each : {APInt::getLowBitsSet(Width, Part),
                              APInt::getLowBitsSet(Width, Part - 1),
                              APInt::getOneBitSet(Width, Part - 1),
                              APInt::getBitsSetFrom(Width, Part - 1),
                              APInt::getOneBitSet(Width, Part - 1).shl(1)})
      Add(Each);
  return Edges;
}

static std::vector<double> floatEdges() {
  return {0.0, -0.0, 1,      -1,       2,         0.5, 3,
          0.1, 256,  0x1p31, HUGE_VAL, -HUGE_VAL, NAN};
}

template <typename T>
void Gathering::addBinary(Form Result, const Binary &Write, unsigned Own,
                          const std::vector<T> &Usual) {
  addJoin(Result, Write, Own);
  auto With = [&](const T &Number, bool IsFirst) {
    add(Result, [=](Pen &B) {
      Value *Fixed = nullptr;
      if constexpr (std::is_same_v<T, APInt>)
        Fixed = ConstantInt::get(B.Last->getType(), Number);
      else
        Fixed = ConstantFP::get(B.Last->getType(), Number);
      return IsFirst ? Write(B, Fixed, B.Last) : Write(B, B.Last, Fixed);
    });
  };
  if (!Rules.IsFull) {
    for (const T &Each : Usual)
      With(Each, false);
  } else if constexpr (std::is_same_v<T, APInt>) {
    for (const APInt &Each : edgesOf(Width)) {
      if (!(Own & Amount && Each.uge(Width)) &&
          !(Own & Divisor && Each.isZero()))
        With(Each, false);
      if (Own & Ordered)
        With(Each, true);
    }
  } else {
    for (const double Each : floatEdges())
      for (const bool IsFirst : seq(Own & Ordered ? 2 : 1))
        With(Each, IsFirst);
  }
}

static Gathering::Binary instruction(Instruction::BinaryOps Opcode) {
  return
      [=](Pen &B, Value *L, Value *R) { return B.CreateBinOp(Opcode, L, R); };
}
static Gathering::Binary intrinsic(Intrinsic::ID ID) {
  return [=](Pen &B, Value *L, Value *R) {
    return B.CreateIntrinsic(ID, L->getType(), {L, R});
  };
}
static Gathering::Binary comparison(CmpInst::Predicate Test) {
  return [=](Pen &B, Value *L, Value *R) { return B.CreateCmp(Test, L, R); };
}
void Gathering::addUnary(Intrinsic::ID ID, bool Applies) {
  add(Of, [=](Pen &B) { return B.CreateUnaryIntrinsic(ID, B.Last); }, Applies);
}

void Gathering::addForIntegers() {
  using namespace Intrinsic;
  auto Number = [&](int64_t Value) {
    return APInt(64, Value, /*isSigned=*/true).sextOrTrunc(Width);
  };
  auto Integer = [&](const Binary &Write, unsigned Own,
                     const std::vector<APInt> &Usual = {}) {
    addBinary(Of, Write, Own, Usual);
  };
  const APInt Low = APInt::getLowBitsSet(Width, Width / 2),
              Sign = APInt::getSignMask(Width);
  Integer(instruction(Add), Commutes, {Number(1)});
  Integer(instruction(Sub), Ordered);
  add(Of, [](Pen &B) { return B.CreateNeg(B.Last); }, !Rules.IsFull);
  Integer(instruction(Mul), Commutes, {Number(5)});
  Integer(instruction(And), Commutes, {Number(1), Low});
  Integer(instruction(Or), Commutes, {Sign});
  Integer(instruction(Xor), Commutes, {Number(-1)});
  for (const auto Shift : {Shl, LShr, AShr})
    Integer(instruction(Shift), Amount | (Rules.IsFull ? Ordered : 0),
            {Number(1), Number(Width / 2), Number(Width - 1)});
  for (const auto Division : {UDiv, SDiv, URem, SRem})
    Integer(instruction(Division), Ordered | Divisor | Rare,
            {Number(Division == SDiv || Division == SRem ? 4 : 7)});
  Integer(intrinsic(smin), Commutes, {Low.lshr(1)});
  Integer(intrinsic(smax), Commutes, {Number(0)});
  Integer(intrinsic(umin), Commutes, {Low});
  Integer(intrinsic(umax), Commutes);
  for (const ID Each : {uadd_sat, sadd_sat, usub_sat, ssub_sat})
    Integer(intrinsic(Each), Rules.IsFull ? Ordered : Commutes);
  for (const ID Each : {ushl_sat, sshl_sat})
    Integer(intrinsic(Each), Amount | Rare);
  for (const ID Each : {scmp, ucmp})
    Integer(
        [=](Pen &B, Value *L, Value *R) {
          return B.CreateIntrinsic(Each, {L->getType(), L->getType()}, {L, R});
        },
        Ordered | Rare);
  for (const ID Each :
       {uadd_with_overflow, sadd_with_overflow, usub_with_overflow,
        ssub_with_overflow, umul_with_overflow, smul_with_overflow})
    addBinary<APInt>(Of.mask(),
                     [=](Pen &B, Value *L, Value *R) {
                       return B.CreateExtractValue(intrinsic(Each)(B, L, R), 1);
                     },
                     Rare, {});
  for (const ID Each : {fshl, fshr})
    Integer(
        [=](Pen &B, Value *L, Value *R) {
          return B.CreateIntrinsic(Each, L->getType(), {L, L, R});
        },
        Rare, Each == fshl ? std::vector{Number(3)} : std::vector<APInt>());
  addJoin(Of, [Half = Width / 2](Pen &B, Value *L, Value *R) {
    return B.CreateIntrinsic(fshl, L->getType(),
                             {L, R, ConstantInt::get(L->getType(), Half)});
  });
  for (const ID Each : {Intrinsic::abs, ctlz, cttz})
    add(Of, [=](Pen &B) { return intrinsic(Each)(B, B.Last, B.getFalse()); });
  addUnary(ctpop);
  addUnary(bitreverse);
  addUnary(bswap, Width > 8);
  for (const CmpInst::Predicate Test : CmpInst::ICmpPredicates())
    addBinary<APInt>(
        Of.mask(), comparison(Test),
        is_contained({ICMP_EQ, ICMP_SGT, ICMP_ULT}, Test) ? Commutes : Rare,
        is_contained({ICMP_EQ, ICMP_NE, ICMP_SLT}, Test)
            ? std::vector{Number(0)}
        : Test == ICMP_SGT ? std::vector{Number(-1)}
        : Test == ICMP_UGT ? std::vector{Low}
                           : std::vector<APInt>());
  addReductions({vector_reduce_add, vector_reduce_and, vector_reduce_or,
                 vector_reduce_smax, vector_reduce_umin},
                {vector_reduce_mul, vector_reduce_xor, vector_reduce_smin,
                 vector_reduce_umax});
}

void Gathering::addForFloats() {
  using namespace Intrinsic;
  auto Real = [&](const Binary &Write, unsigned Own,
                  const std::vector<double> &Usual = {}) {
    addBinary(Of, Write, Own, Usual);
  };
  Real(instruction(FAdd), Commutes, {0.0, -0.0});
  Real(instruction(FSub), Ordered);
  Real(instruction(FMul), Commutes, {2, 256});
  Real(instruction(FDiv), Ordered, {4});
  Real(intrinsic(Intrinsic::copysign), Ordered);
  for (const ID Each : {Intrinsic::minnum, Intrinsic::maxnum,
                        Intrinsic::minimum, Intrinsic::maximum})
    Real(intrinsic(Each), Commutes, {0.0});
  add(Of, [](Pen &B) { return B.CreateFNeg(B.Last); });
  for (const ID Each :
       {Intrinsic::fabs, Intrinsic::sqrt, Intrinsic::floor, Intrinsic::ceil,
        Intrinsic::trunc, Intrinsic::round, Intrinsic::rint,
        Intrinsic::roundeven, Intrinsic::canonicalize})
    addUnary(Each);
  for (const unsigned Place : {0, 2})
    add(Of, [=](Pen &B) {
      std::array<Value *, 3> Operands;
      for (const auto &[Index, Each] : enumerate(Operands))
        Each = Index == Place ? B.Last : B.argument(B.Last->getType());
      return B.CreateIntrinsic(Intrinsic::fma, B.Last->getType(), Operands);
    });
  for (const CmpInst::Predicate Test : CmpInst::FCmpPredicates()) {
    const bool IsUsual = is_contained(
        {FCMP_OEQ, FCMP_OLT, FCMP_OGE, FCMP_UGT, FCMP_ULE, FCMP_UNE, FCMP_UNO},
        Test);
    addBinary(Of.mask(), comparison(Test), IsUsual ? Commutes : Rare,
              IsUsual ? std::vector{0.0} : std::vector<double>());
  }
  for (const unsigned Class : seq(Rules.IsFull ? 20 : 0))
    add(Of.mask(), [=](Pen &B) {
      return B.createIsFPClass(
          B.Last,
          (Class < 10 ? 1 << Class : ~(3 << (Class - 10))) & fcAllFlags);
    });
  addReductions({vector_reduce_fmax, vector_reduce_fminimum},
                {vector_reduce_fmin, vector_reduce_fmaximum});
  add(
      Of.element(),
      [](Pen &B) {
        return B.CreateFAddReduce(
            B.argument(B.Last->getType()->getScalarType()), B.Last);
      },
      Of.Lanes);
}

void Gathering::addForMasks() {
  using namespace Intrinsic;
  for (const auto Opcode : {And, Or, Xor, Add, Sub, Mul})
    addJoin(Of, instruction(Opcode), Opcode >= And ? Commutes : Rare);
  add(Of, [](Pen &B) { return B.CreateNot(B.Last); });
  addReductions({vector_reduce_and, vector_reduce_or, vector_reduce_xor},
                {vector_reduce_add, vector_reduce_smax, vector_reduce_umax});
  for (const Form &Each : Rules.Forms) {
    if (Each.isMask() || Each.Is == Form::Pointer ||
        (Of.Lanes ? Each.mask() != Of : Each.Lanes && Each.bits() != 128))
      continue;
    add(Each, [=](Pen &B) {
      return B.CreateSelect(B.Last, B.argument(Each), B.argument(Each));
    });
    add(Each, [=](Pen &B) {
      return B.CreateSelect(B.Last, Constant::getNullValue(B.type(Each)),
                            B.argument(Each));
    });
    add(
        Each,
        [=](Pen &B) {
          return B.CreateMaskedLoad(B.type(Each), B.argument(B.getPtrTy()),
                                    Align(Each.Width / 8), B.Last,
                                    B.argument(Each));
        },
        Of.Lanes);
    add(
        {},
        [=](Pen &B) {
          return B.CreateMaskedStore(B.argument(Each), B.argument(B.getPtrTy()),
                                     Align(Each.Width / 8), B.Last);
        },
        Of.Lanes);
  }
  // Between what was compared.
  for (const unsigned First : {0, 1})
    add(
        Earlier,
        [=](Pen &B) {
          const auto *Compare = dyn_cast<CmpInst>(B.Last);
          const std::array<Value *, 2> Sides = {
              Compare ? Compare->getOperand(0) : B.Earlier,
              Compare ? Compare->getOperand(1)
                      : B.argument(B.Earlier->getType())};
          return B.CreateSelect(B.Last, Sides[First], Sides[1 - First]);
        },
        Earlier.Is > Form::Pointer && Earlier.mask() == Of);
}

void Gathering::addReductions(std::vector<Intrinsic::ID> Usual,
                              ArrayRef<Intrinsic::ID> Others) {
  if (Rules.IsFull)
    append_range(Usual, Others);
  for (const Intrinsic::ID Each : Usual)
    add(
        Of.element(),
        [=](Pen &B) { return B.CreateUnaryIntrinsic(Each, B.Last); },
        Of.Lanes && !(Of.IsScalable && Each == Intrinsic::vector_reduce_mul));
}

} // namespace lanefuzz
