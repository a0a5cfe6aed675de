#include "execution/harness/Solving.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

unsigned countWays(const Instruction &I) {
  constexpr unsigned MaxCases = 16;
  if (const auto *Switch = dyn_cast<SwitchInst>(&I))
    return std::min(Switch->getNumCases(), MaxCases);
  const bool Decides =
      isa<CmpInst>(I) || (isa<BinaryOperator, SelectInst, IntrinsicInst>(I) &&
                          !I.getType()->isVectorTy());
  return Decides && I.getType()->isIntOrIntVectorTy(1) ? 2 : 0;
}

std::optional<unsigned> wayTakenBy(const Instruction &I,
                                   const ValuesSoFar &Now) {
  const auto *Switch = dyn_cast<SwitchInst>(&I);
  const ArrayRef<Lane> Value = Now.Of(Switch ? Switch->getCondition() : &I);
  if (Value.empty() || !all_of(Value, [&](const Lane &Each) {
        return Each.Known && Each.Bits == Value[0].Bits;
      }))
    return std::nullopt;
  if (!Switch)
    return Value[0].Bits.isOne();
  return Switch->findCaseValue(ConstantInt::get(I.getContext(), Value[0].Bits))
      ->getCaseIndex();
}

namespace {
class Solver {
public:
  /// Tries to make lane \p Index of \p V hold \p Wanted.
  bool solve(const Value *V, size_t Index, const APInt &Wanted) {
    const ArrayRef<Lane> Value = Now.Of(V);
    if (Index >= Value.size() || V->getType()->isPtrOrPtrVectorTy() ||
        V->getType()->isAggregateType() ||
        Value[Index].Bits.getBitWidth() != Wanted.getBitWidth() ||
        ++Steps > MaxSteps)
      return false;
    if (Value[Index].Known && Value[Index].Bits == Wanted)
      return true;
    if (const auto *Parameter = dyn_cast<Argument>(V)) {
      if (Now.IsOutermost)
        Inputs.Arguments.insert_or_assign({Parameter->getArgNo(), Index},
                                          Wanted);
      return Now.IsOutermost;
    }
    const auto *I = dyn_cast<Instruction>(V);
    return I && undo(*I, Index, Wanted);
  }

  bool solveLanes(const Value *V, const APInt &Wanted) {
    return all_of(seq(Now.Of(V).size()),
                  [&](size_t Index) { return solve(V, Index, Wanted); });
  }

  const ValuesSoFar &Now;
  Random &Rng;
  ChosenInputs &Inputs;
  /// Which of two operands is tried first, the same for every lane.
  unsigned First = Rng.below(2);
  /// A loop leads back to itself, and each step may take a frame of the stack.
  static constexpr unsigned MaxSteps = 2000;
  unsigned Steps = 0;

private:
  const APInt &bitsOf(const Instruction &I, unsigned Operand,
                      size_t Index) const {
    const ArrayRef<Lane> Value = Now.Of(I.getOperand(Operand));
    return Value[Value.size() > Index ? Index : 0].Bits;
  }

  bool undo(const Instruction &I, size_t Index, const APInt &Wanted) {
    const Value *Source = I.getNumOperands() ? I.getOperand(0) : nullptr;
    if (isa<PHINode>(I))
      return any_of(I.operand_values(), [&](const Value *Each) {
        return !isa<Constant>(Each) && Index < Now.Of(Each).size() &&
               Now.Of(Each)[Index].Bits == Now.Of(&I)[Index].Bits &&
               solve(Each, Index, Wanted);
      });
    if (!Source || any_of(I.operand_values(), [&](const Value *Each) {
          return !isa<Function, MetadataAsValue>(Each) && Now.Of(Each).empty();
        }))
      return false;
    if (Source->getType()->isPointerTy() && I.mayReadFromMemory())
      return load(I, Index, Wanted);
    if (isa<CmpInst, BinaryOperator>(I))
      return undoBinary(I, First, Index, Wanted) ||
             undoBinary(I, 1 - First, Index, Wanted);
    if (isa<ZExtInst, SExtInst, TruncInst, FreezeInst>(I) ||
        (isa<BitCastInst>(I) &&
         widthOf(Source->getType()) == Wanted.getBitWidth()))
      return solve(Source, Index,
                   Wanted.zextOrTrunc(widthOf(Source->getType())));
    if (isa<BitCastInst>(I) && !I.getType()->isVectorTy())
      return all_of(seq(Now.Of(Source).size()),
                    [&, Width = widthOf(Source->getType())](size_t Part) {
                      return solve(Source, Part,
                                   Wanted.extractBits(Width, Part * Width));
                    });
    if (isa<SelectInst>(I))
      return solve(I.getOperand(bitsOf(I, 0, Index).isOne() ? 1 : 2), Index,
                   Wanted) ||
             (solve(Source, Source->getType()->isVectorTy() ? Index : 0,
                    ~bitsOf(I, 0, Index)) &&
              solve(I.getOperand(bitsOf(I, 0, Index).isOne() ? 2 : 1), Index,
                    Wanted));
    if (isa<ExtractElementInst>(I))
      return solve(Source, bitsOf(I, 1, 0).getLimitedValue(), Wanted);
    if (isa<InsertElementInst>(I))
      return bitsOf(I, 2, 0) == Index ? solve(I.getOperand(1), 0, Wanted)
                                      : solve(Source, Index, Wanted);
    if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
      const size_t Lanes = Now.Of(Source).size(),
                   From = Shuffle->getMaskValue(
                       I.getType()->isScalableTy() ? 0 : Index);
      return From < 2 * Lanes &&
             solve(I.getOperand(From / Lanes), From % Lanes, Wanted);
    }
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (isa<MinMaxIntrinsic>(I))
      return solve(I.getOperand(First), Index, Wanted) +
                 solve(I.getOperand(1 - First), Index, Wanted) >
             0;
    return Call &&
           Call->getCalledFunction()->getName().starts_with(
               "llvm.vector.reduce.") &&
           Source->getType()->isVectorTy() && solveLanes(Source, Wanted);
  }

  bool load(const Instruction &I, size_t Index, const APInt &Wanted) {
    if (isa<Function>(I.getOperand(0)) ||
        (isa<CallBase>(I) && !isa<IntrinsicInst>(I)))
      return false;
    const Lane &Pointer = Now.Of(I.getOperand(0)).front();
    if (!Pointer.Known || Wanted.getBitWidth() % 8)
      return false;
    Inputs.Memory.insert_or_assign(
        Pointer.Bits.getZExtValue() + Index * Wanted.getBitWidth() / 8,
        std::pair(I.getType()->getScalarType(), Wanted));
    return true;
  }

  /// A value for operand \p Side of \p Compare that gives \p Holds against \p
  /// Other.
  std::optional<APInt> beside(const CmpInst &Compare, unsigned Side,
                              const APInt &Other, bool Holds) {
    const CmpInst::Predicate Test =
        Side ? Compare.getSwappedPredicate() : Compare.getPredicate();
    Type *Ty = Compare.getOperand(0)->getType();
    // The step past a loop's bound leaves it a tail.
    const unsigned Step = Rng.pick({1, 1, 3});
    std::vector<APInt> Near = {Other, Other + Step, Other - Step, Other + 1,
                               Other - 1};
    if (Compare.isFPPredicate())
      Near.insert(Near.end(), {Other ^ APInt::getSignMask(widthOf(Ty)),
                               APInt::getAllOnes(widthOf(Ty)),
                               APInt::getZero(widthOf(Ty))});
    std::rotate(Near.begin(), Near.begin() + Rng.below(2), Near.end());
    for (const APInt &Each : Near)
      if ((Compare.isFPPredicate()
               ? FCmpInst::compare(floatOf(Each, Ty), floatOf(Other, Ty), Test)
               : ICmpInst::compare(Each, Other, Test)) == Holds)
        return Each;
    return std::nullopt;
  }

  bool undoBinary(const Instruction &I, unsigned Side, size_t Index,
                  const APInt &Wanted) {
    const APInt &Own = bitsOf(I, Side, Index),
                &Other = bitsOf(I, 1 - Side, Index);
    const unsigned Places = Other.getLimitedValue(Own.getBitWidth() - 1);
    auto Set = [&](const APInt &Bits) {
      return solve(I.getOperand(Side), Index, Bits);
    };
    auto SetBoth = [&] {
      return Set(Wanted) && solve(I.getOperand(1 - Side), Index, Wanted);
    };
    switch (I.getOpcode()) {
    case Instruction::ICmp:
    case Instruction::FCmp: {
      const std::optional<APInt> Near =
          beside(cast<CmpInst>(I), Side, Other, Wanted.isOne());
      return Near && Set(*Near);
    }
    case Instruction::Add:
      return Set(Wanted - Other);
    case Instruction::Sub:
      return Set(Side ? Other - Wanted : Wanted + Other);
    case Instruction::Xor:
      return Set(Wanted ^ Other);
    case Instruction::And:
      return Wanted.isSubsetOf(Other) ? Set(Wanted | (Own & ~Other))
                                      : SetBoth();
    case Instruction::Or:
      return Other.isSubsetOf(Wanted) ? Set(Wanted & ~Other) : SetBoth();
    case Instruction::Mul:
      return !Other.isZero() && Set(Wanted.sdiv(Other));
    case Instruction::Shl:
      return Side == 0 && Set(Wanted.lshr(Places));
    case Instruction::LShr:
    case Instruction::AShr:
      return Side == 0 && Set(Wanted.shl(Places));
    case Instruction::UDiv:
    case Instruction::SDiv:
      return Side == 0 && Set(Wanted * Other);
    case Instruction::URem:
    case Instruction::SRem:
      return Side == 0 && !Other.isZero() &&
             Set(Own - Own.urem(Other) + Wanted);
    default:
      return false;
    }
  }
};
} // namespace

bool steer(const Instruction &I, unsigned Way, const ValuesSoFar &Now,
           Random &Rng, ChosenInputs &Inputs) {
  Solver Back = {Now, Rng, Inputs};
  if (const auto *Switch = dyn_cast<SwitchInst>(&I))
    return Back.solveLanes(
        Switch->getCondition(),
        std::next(Switch->case_begin(), Way)->getCaseValue()->getValue());
  return Back.solveLanes(&I, APInt(1, Way));
}

} // namespace lanefuzz
