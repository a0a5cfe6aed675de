#include "mutators/generate/sweep/Grammar.h"

#include "compat/Ir.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanefuzz {

using enum Instruction::BinaryOps;
using enum Instruction::CastOps;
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

namespace {
/// Gathers the moves and the joins of one type.
class Gathering {
public:
  Gathering(const Grammar &Rules, Form Of, Form Earlier)
      : Rules(Rules), Of(Of), Earlier(Earlier), Width(Of.Width) {
    if (Of.Is == Form::Pointer)
      addAccesses();
    if (Of.Is <= Form::Pointer)
      return;
    Of.isMask()    ? addForMasks()
    : Of.isFloat() ? addForFloats()
                   : addForIntegers();
    addCasts();
    addChoices();
    Of.Lanes ? addForVectors() : addForScalars();
    addEndings();
  }

  std::vector<Move> Moves;
  std::vector<Join> Joins;

private:
  using Binary = std::function<Value *(Pen &, Value *, Value *)>;
  /// The value is the first operand, or either. Some operations are only for
  /// the full grammar.
  enum Traits : uint8_t {
    Commutes = 0,
    Ordered = 1,
    Rare = 2,
    Amount = 4,
    Divisor = 8
  };

  bool has(Form Result) const {
    return Result.Is == Form::Void || Rules.Forms.contains(Result);
  }

  void add(Form Result, std::function<Value *(Pen &)> Write,
           bool Applies = true) {
    if (Applies && has(Result))
      Moves.push_back({Result, std::move(Write)});
  }

  void addJoin(Form Result, const Binary &Write, unsigned Own = Commutes) {
    if (!has(Result) || (Own & Rare && !Rules.IsFull))
      return;
    Joins.push_back({Result, Write});
    add(Result, [=](Pen &B) {
      return Write(B, B.Last, B.argument(B.Last->getType()));
    });
    add(
        Result,
        [=](Pen &B) { return Write(B, B.argument(B.Last->getType()), B.Last); },
        Own & Ordered && Earlier.Is != Form::Void);
    add(
        Result, [=](Pen &B) { return Write(B, B.Last, B.Earlier); },
        Earlier == Of && !(Own & (Amount | Divisor)));
    add(Result, [=](Pen &B) { return Write(B, B.Last, B.Last); }, Rules.IsFull);
  }

  /// \p Usual are the constants that everyday code gives it.
  template <typename T>
  void addBinary(Form Result, const Binary &Write, unsigned Own,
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

  static Binary instruction(Instruction::BinaryOps Opcode) {
    return
        [=](Pen &B, Value *L, Value *R) { return B.CreateBinOp(Opcode, L, R); };
  }
  static Binary intrinsic(Intrinsic::ID ID) {
    return [=](Pen &B, Value *L, Value *R) {
      return B.CreateIntrinsic(ID, L->getType(), {L, R});
    };
  }
  static Binary comparison(CmpInst::Predicate Test) {
    return [=](Pen &B, Value *L, Value *R) { return B.CreateCmp(Test, L, R); };
  }
  void addUnary(Intrinsic::ID ID, bool Applies = true) {
    add(
        Of, [=](Pen &B) { return B.CreateUnaryIntrinsic(ID, B.Last); },
        Applies);
  }

  void addForIntegers() {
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
            return B.CreateIntrinsic(Each, {L->getType(), L->getType()},
                                     {L, R});
          },
          Ordered | Rare);
    for (const ID Each :
         {uadd_with_overflow, sadd_with_overflow, usub_with_overflow,
          ssub_with_overflow, umul_with_overflow, smul_with_overflow})
      addBinary<APInt>(Of.mask(),
                       [=](Pen &B, Value *L, Value *R) {
                         return B.CreateExtractValue(intrinsic(Each)(B, L, R),
                                                     1);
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

  void addForFloats() {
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
      const bool IsUsual = is_contained({FCMP_OEQ, FCMP_OLT, FCMP_OGE, FCMP_UGT,
                                         FCMP_ULE, FCMP_UNE, FCMP_UNO},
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

  void addForMasks() {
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
            return B.CreateMaskedStore(B.argument(Each),
                                       B.argument(B.getPtrTy()),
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

  void addReductions(std::vector<Intrinsic::ID> Usual,
                     ArrayRef<Intrinsic::ID> Others) {
    if (Rules.IsFull)
      append_range(Usual, Others);
    for (const Intrinsic::ID Each : Usual)
      add(
          Of.element(),
          [=](Pen &B) { return B.CreateUnaryIntrinsic(Each, B.Last); },
          Of.Lanes && !(Of.IsScalable && Each == Intrinsic::vector_reduce_mul));
  }

  void addCasts() {
    for (const Form &To : Rules.Forms) {
      auto Cast = [&](std::initializer_list<Instruction::CastOps> Opcodes,
                      bool Applies) {
        for (const auto Each : Opcodes)
          add(
              To,
              [=](Pen &B) { return B.CreateCast(Each, B.Last, B.type(To)); },
              Applies);
      };
      if (To == Of || To.Is == Form::Pointer || To.IsScalable != Of.IsScalable)
        continue;
      Cast({BitCast}, To.bits() == Of.bits() &&
                          (Rules.IsFull || !To.isMask() || !Of.IsScalable));
      if (To.Lanes != Of.Lanes)
        continue;
      Cast({ZExt, SExt}, !Of.isFloat() && !To.isFloat() && To.Width > Width);
      Cast({Trunc}, !Of.isFloat() && !To.isFloat() && To.Width < Width);
      Cast({UIToFP, SIToFP}, !Of.isFloat() && To.isFloat());
      Cast({FPExt}, Of.isFloat() && To.isFloat() && To.Width > Width);
      Cast({FPTrunc}, Of.isFloat() && To.isFloat() && To.Width < Width);
      Cast({FPToUI, FPToSI}, Of.isFloat() && !To.isFloat() && !To.isMask());
      for (const Intrinsic::ID Each :
           {Intrinsic::fptoui_sat, Intrinsic::fptosi_sat})
        add(
            To,
            [=](Pen &B) {
              return B.CreateIntrinsic(Each, {B.type(To), B.Last->getType()},
                                       B.Last);
            },
            Of.isFloat() && !To.isFloat() && !To.isMask());
    }
  }

  void addChoices() {
    addJoin(
        Of,
        [Mask = Of.mask()](Pen &B, Value *L, Value *R) {
          return B.CreateSelect(B.argument(Mask), L, R);
        },
        Ordered);
    add(Of, [Mask = Of.mask()](Pen &B) {
      return B.CreateSelect(B.argument(Mask), B.Last,
                            Constant::getNullValue(B.Last->getType()));
    });
    add(Of, [](Pen &B) { return B.CreateFreeze(B.Last); }, Rules.IsFull);
  }

  void addForScalars() {
    for (const Form &To : Rules.Forms) {
      if (!To.Lanes || To.element() != Of ||
          (!Rules.IsFull && To.bits() != 64 && To.bits() != 128))
        continue;
      add(To, [=](Pen &B) {
        return B.CreateVectorSplat(ElementCount::get(To.Lanes, To.IsScalable),
                                   B.Last);
      });
      add(To, [=](Pen &B) {
        return B.CreateInsertElement(B.argument(To), B.Last, To.Lanes - 1);
      });
      add(To, [=](Pen &B) {
        return B.CreateInsertElement(Constant::getNullValue(B.type(To)), B.Last,
                                     uint64_t{0});
      });
    }
    // As an index.
    for (const Form &Loaded :
         {Form::integer(8), Form::integer(32), Form::integer(32).withLanes(4)})
      add(
          Loaded,
          [=](Pen &B) {
            return B.CreateAlignedLoad(
                B.type(Loaded),
                B.CreateGEP(B.type(Loaded), B.argument(B.getPtrTy()), B.Last),
                Align(1));
          },
          !Of.isFloat() && Width >= 32 && Width <= 64);
  }

  void addShuffle(unsigned Count, function_ref<unsigned(unsigned)> Source) {
    SmallVector<int> Mask;
    for (const unsigned Lane : seq(Count))
      Mask.push_back(static_cast<int>(Source(Lane)));
    if (Count && all_of(Mask, [&](unsigned Each) { return Each < Of.Lanes; }))
      add(Of.withLanes(Count),
          [=](Pen &B) { return B.CreateShuffleVector(B.Last, Mask); });
    else if (Count)
      addJoin(Of.withLanes(Count), [=](Pen &B, Value *L, Value *R) {
        return B.CreateShuffleVector(L, R, Mask);
      });
  }

  void addShuffles() {
    const unsigned Count = Of.Lanes, Half = Count / 2;
    for (const unsigned Side : {0, 1})
      addShuffle(Half, [&](unsigned Lane) { return Side * Half + Lane; });
    for (const unsigned Side : {0, 1})
      addShuffle(Half, [&](unsigned Lane) { return 2 * Lane + Side; });
    addShuffle(Count, [&](unsigned) { return Count - 1; });
    addShuffle(Count, [&](unsigned Lane) { return Count - 1 - Lane; });
    addShuffle(Count, [&](unsigned Lane) { return (Lane ^ 1) % Count; });
    addShuffle(2 * Count, [&](unsigned Lane) { return Lane; });
    addShuffle(2 * Count,
               [&](unsigned Lane) { return Lane / 2 + Lane % 2 * Count; });
    addShuffle(Count, [&](unsigned Lane) { return Lane + Lane % 2 * Count; });
    for (const unsigned Side : seq(Rules.IsFull ? 2 : 1)) {
      addShuffle(Count, [&](unsigned Lane) {
        return Side * Half + Lane / 2 + Lane % 2 * Count;
      });
      addShuffle(Count, [&](unsigned Lane) { return 2 * Lane + 1 - Side; });
      addShuffle(Count, [&](unsigned Lane) {
        return Lane - Lane % 2 + Side + Lane % 2 * Count;
      });
    }
    for (const unsigned Offset :
         seq(1U, Rules.IsFull ? std::clamp(Count, 1U, 16U) : 2)) {
      addShuffle(Count, [&](unsigned Lane) { return Lane + Offset; });
      addShuffle(Count, [&](unsigned Lane) { return (Lane + Offset) % Count; });
    }
  }

  void addScalableMoves() {
    using namespace Intrinsic;
    const Form Half = Of.withLanes(Of.Lanes / 2),
               Twice = Of.withLanes(2 * Of.Lanes),
               Fixed = {Of.Is, Width, Of.Lanes};
    add(Of, [](Pen &B) { return B.CreateVectorReverse(B.Last); });
    for (const int Offset : {1, -1})
      addJoin(
          Of,
          [=](Pen &B, Value *L, Value *R) {
            return compat::createSplice(B, L, R, Offset);
          },
          Offset < 0 ? Commutes : Rare);
    for (const unsigned Side : {0, 1})
      add(Half, [=](Pen &B) {
        return B.CreateExtractVector(B.type(Half), B.Last,
                                     B.getInt64(uint64_t{Side} * Half.Lanes));
      });
    for (const unsigned Side : {0, 1})
      add(Half, [=](Pen &B) {
        return B.CreateExtractValue(
            B.CreateIntrinsic(vector_deinterleave2, B.Last->getType(), B.Last),
            Side);
      });
    addJoin(Twice, [=](Pen &B, Value *L, Value *R) {
      return B.CreateIntrinsic(vector_interleave2, B.type(Twice), {L, R});
    });
    add(Twice, [=](Pen &B) {
      return B.CreateInsertVector(B.type(Twice), B.argument(Twice), B.Last,
                                  B.getInt64(Twice.Lanes / 2));
    });
    add(Fixed, [=](Pen &B) {
      return B.CreateExtractVector(B.type(Fixed), B.Last, B.getInt64(0));
    });
    add(
        Of,
        [=](Pen &B) {
          return B.CreateInsertVector(B.Last->getType(), B.Last,
                                      B.argument(Fixed), B.getInt64(0));
        },
        has(Fixed));
  }

  void addForVectors() {
    Of.IsScalable ? addScalableMoves() : addShuffles();
    const Form Element = Of.element();
    for (const unsigned Lane : seq(Of.Lanes)) {
      const bool IsEnd = Lane == 0 || Lane == Of.Lanes - 1 ||
                         (Rules.IsFull && (Lane == 1 || Lane == Of.Lanes / 2));
      add(
          Element, [=](Pen &B) { return B.CreateExtractElement(B.Last, Lane); },
          IsEnd);
      add(
          Of,
          [=](Pen &B) {
            return B.CreateInsertElement(B.Last, B.argument(Element), Lane);
          },
          IsEnd);
    }
    add(Element, [](Pen &B) {
      return B.CreateExtractElement(B.Last, B.argument(B.getInt32Ty()));
    });
    add(
        Of,
        [=](Pen &B) {
          return B.CreateInsertElement(B.Last, B.argument(Element),
                                       B.argument(B.getInt32Ty()));
        },
        Rules.IsFull);
    add(
        {},
        [Mask = Of.mask(), Bytes = Width / 8](Pen &B) {
          return B.CreateMaskedStore(B.Last, B.argument(B.getPtrTy()),
                                     Align(Bytes), B.argument(Mask));
        },
        !Of.isMask());
  }

  /// Passes the value after so many integers and so many of its own type.
  void addCall(CallingConv::ID Convention, unsigned Integers, unsigned Others) {
    add({}, [=](Pen &B) {
      SmallVector<Value *> Arguments(
          Integers, Integers ? B.argument(B.getInt64Ty()) : nullptr);
      Arguments.append(Others,
                       Others ? B.argument(B.Last->getType()) : nullptr);
      Arguments.push_back(B.Last);
      Function *Callee = Function::Create(
          FunctionType::get(
              B.getVoidTy(),
              map_to_vector(Arguments, std::mem_fn(&Value::getType)), false),
          Function::ExternalLinkage, "g", B.GetInsertBlock()->getModule());
      CallInst *Call = B.CreateCall(Callee, Arguments);
      Callee->setCallingConv(Convention);
      Call->setCallingConv(Convention);
      return Call;
    });
  }

  void addEndings() {
    for (const unsigned Bytes :
         std::set{std::max(Width / 8, 1U),
                  Rules.IsFull ? 1 : std::max(Width / 8, 1U)})
      add(
          {},
          [=](Pen &B) {
            return B.CreateAlignedStore(B.Last, B.argument(B.getPtrTy()),
                                        Align(Bytes));
          },
          !Of.isMask() || !Of.IsScalable);
    add(
        {},
        [](Pen &B) {
          Instruction *Then = SplitBlockAndInsertIfThen(
              B.Last, B.GetInsertPoint(), /*Unreachable=*/false);
          return IRBuilder<>(Then).CreateStore(
              B.getInt8(1), B.argument(B.getPtrTy()), /*isVolatile=*/true);
        },
        Of == Form::integer(1));
    if (Rules.IsFull || Rules.HasLimits)
      addCall(CallingConv::C, 0, 0);
    for (const CallingConv::ID Convention : {CallingConv::C, CallingConv::Fast})
      for (const auto &[Integers, Others] :
           {std::pair(0, 8), {7, 2}, {8, 8}, {14, 2}, {14, 16}})
        if (Rules.HasLimits && Of.bits() <= 512)
          addCall(Convention, Integers, Others);
  }

  void addAccesses() {
    for (const Form &Each : Rules.Forms)
      for (const unsigned Way :
           seq(Each.Is == Form::Pointer || (Each.isMask() && Each.IsScalable)
                   ? 0
               : Rules.IsFull ? 4
                              : 2))
        add(Each, [=](Pen &B) {
          return B.CreateAlignedLoad(
              B.type(Each),
              Way % 2 ? B.CreateConstGEP1_64(B.type(Each), B.Last, 1) : B.Last,
              Align(Way == 1 || Way == 2 ? 1 : std::max(Each.Width / 8, 1U)));
        });
    for (const unsigned Power : seq(1, Rules.HasLimits ? 14 : 1))
      for (const unsigned Size : {(1U << Power) - 1, 1U << Power})
        for (const unsigned Way : seq(3))
          add({}, [=](Pen &B) {
            return Way == 0 ? B.CreateMemSet(B.Last, B.argument(B.getInt8Ty()),
                                             Size, Align(1))
                            : B.CreateMemTransferInst(
                                  Way == 1 ? Intrinsic::memmove
                                           : Intrinsic::memcpy_inline,
                                  B.Last, Align(8), B.argument(B.getPtrTy()),
                                  Align(8), B.getInt64(Size));
          });
  }

  const Grammar &Rules;
  const Form Of, Earlier;
  const unsigned Width;
};
} // namespace

std::vector<Move> Grammar::movesOf(Form Of, Form Earlier) const {
  return Gathering(*this, Of, Earlier).Moves;
}

std::vector<Join> Grammar::joinsOf(Form Of) const {
  return Gathering(*this, Of, {}).Joins;
}

} // namespace lanefuzz
