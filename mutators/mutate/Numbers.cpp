// Mutations of constants and shuffle masks.

#include "mutators/Constants.h"
#include "mutators/LateConstants.h"
#include "mutators/mutate/Mutations.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

static APInt nudged(const APInt &Old, unsigned Way) {
  const unsigned Width = Old.getBitWidth();
  auto Small = [&](uint64_t Value) {
    return APInt(64, Value).zextOrTrunc(Width);
  };
  // Guards are most often off by one, or forget the value that does nothing.
  const std::array Ways = {Old + 1,
                           Old + 1,
                           Old + 1,
                           Old - 1,
                           Old - 1,
                           Old - 1,
                           Old + Old,
                           Old.lshr(1),
                           Old + Old + 1,
                           -Old,
                           ~Old,
                           Small(0),
                           Small(0),
                           Small(0),
                           Small(0),
                           Small(1),
                           Small(1),
                           APInt::getAllOnes(Width),
                           APInt::getAllOnes(Width),
                           Small(Width - 1),
                           Small(Width),
                           Small(Width / 2),
                           Small(Width / 2 + 1),
                           Old ^ APInt::getSignMask(Width),
                           APInt::getSignMask(Width),
                           APInt::getSignedMaxValue(Width),
                           Old ^ APInt::getOneBitSet(Width, Width / 2),
                           Old + Small(8),
                           Old + Small(256),
                           Old + Small(2)};
  return Ways[Way % Ways.size()];
}

static APFloat nudged(const APFloat &Old, unsigned Way) {
  APFloat Next = Old;
  Next.next(/*nextDown=*/Way % 2);
  const APFloat One(Old.getSemantics(), 1);
  const std::array Ways = {Next,
                           Next,
                           -Old,
                           -Old,
                           Old + Old,
                           Old / (One + One),
                           Old + One,
                           Old - One,
                           APFloat::getZero(Old.getSemantics(), true),
                           APFloat::getInf(Old.getSemantics())};
  return Ways[Way % Ways.size()];
}

/// With \p Lane, only that one changes. Null if it holds no number.
static Constant *nudged(Constant *Old, unsigned Way,
                        std::optional<unsigned> Lane) {
  Type *Ty = Old->getType();
  if (auto *Fixed = dyn_cast<FixedVectorType>(Ty)) {
    SmallVector<Constant *> Lanes;
    for (const unsigned Index : seq(Fixed->getNumElements())) {
      Constant *Each = Old->getAggregateElement(Index), *New = nullptr;
      if (Each && (!Lane || *Lane % Fixed->getNumElements() == Index))
        New = Lane && Way % 5 == 0 ? PoisonValue::get(Each->getType())
                                   : nudged(Each, Way, Lane);
      Lanes.push_back(New ? New : Each);
    }
    return is_contained(Lanes, nullptr) ? nullptr : ConstantVector::get(Lanes);
  }
  Constant *One = Ty->isVectorTy() ? Old->getSplatValue() : Old;
  if (const auto *Integer = dyn_cast_or_null<ConstantInt>(One))
    return ConstantInt::get(Ty, nudged(Integer->getValue(), Way));
  if (const auto *Real = dyn_cast_or_null<ConstantFP>(One))
    return ConstantFP::get(Ty, nudged(Real->getValueAPF(), Way));
  return nullptr;
}

bool nudgeConstant(MutationContext &C) {
  SmallVector<Use *> Numbers;
  for (Instruction &I : instructions(C.F))
    for (Use &Operand : I.operands())
      if (isa<Constant>(Operand) && !isa<UndefValue>(Operand) &&
          !isa<AllocaInst, SwitchInst>(I) &&
          (Operand->getType()->isIntOrIntVectorTy() ||
           Operand->getType()->isFPOrFPVectorTy()) &&
          // The verifier knows the rules for the immediates of all other
          // intrinsics.
          (acceptsAnyValue(Operand) ||
           (isa<IntrinsicInst>(I) && !callsTargetIntrinsic(I))))
        Numbers.push_back(&Operand);
  if (Numbers.empty())
    return false;
  Use *Chosen = C.Rng.pick(Numbers);
  auto *Old = cast<Constant>(Chosen->get());
  const unsigned Way = C.Rng.below(1200), Spread = C.Rng.below(100);
  const std::optional<unsigned> Lane =
      C.Rng.percent(Old->getType()->isVectorTy() && Old->getSplatValue() ? 25
                                                                         : 65)
          ? std::optional(C.Rng.below(1024))
          : std::nullopt;
  bool Changed = false;
  for (Use *Each : Numbers)
    if (Each == Chosen || (Spread < 30 && Each->get() == Old) ||
        (Spread < 8 && Each->get()->getType() == Old->getType()))
      if (Constant *New = nudged(cast<Constant>(Each->get()), Way, Lane);
          New && New != Each->get()) {
        Each->set(New);
        Changed = true;
      }
  return Changed;
}

bool nudgeMask(MutationContext &C) {
  const auto Chosen = pickAlike(C, [](Instruction &I) {
    return isa<ShuffleVectorInst>(I) && !I.getType()->isScalableTy();
  });
  const unsigned Way = C.Rng.below(11), First = C.Rng.below(1024),
                 Second = C.Rng.below(1024);
  const int Step = C.Rng.pick({1, 1, -1, -1, 2, -2, 4});
  for (Instruction *I : Chosen) {
    auto &Shuffle = cast<ShuffleVectorInst>(*I);
    SmallVector<int> Mask(Shuffle.getShuffleMask());
    const int Lanes = static_cast<int>(lanesOf(I->getOperand(0)->getType())),
              Limit = isa<UndefValue>(I->getOperand(1)) ? Lanes : 2 * Lanes;
    auto Move = [&](MutableArrayRef<int> Part, int By) {
      for (int &Each : Part)
        Each = ((std::max(Each, 0) + By) % Limit + Limit) % Limit;
    };
    // The ends of a mask are where its checks are most often off by one.
    const size_t Place = First % 4 == 0   ? 0
                         : First % 4 == 1 ? Mask.size() - 1
                                          : First / 4 % Mask.size();
    const MutableArrayRef<int> All(Mask),
        Half = First % 2 ? All.take_back(Mask.size() / 2)
                         : All.take_front(Mask.size() / 2);
    if (Way <= 1)
      Move(Mask[Place], Step);
    else if (Way == 2)
      Move(Mask[Place], Limit / 2);
    else if (Way == 3)
      Mask[Place] = PoisonMaskElem;
    else if (Way == 4)
      std::swap(Mask[Place], Mask[Second % Mask.size()]);
    else if (Way == 5)
      Move(All,
           Second % 2 ? Step : Step * static_cast<int>(Mask.size() + 1) / 2);
    else if (Way == 6)
      Move(Half, Second % 2 ? Step : Limit / 2);
    else if (Way == 7)
      std::fill(Half.begin(), Half.end(), PoisonMaskElem);
    else if (Way == 8)
      std::rotate(Mask.begin(), Mask.begin() + Place, Mask.end());
    else if (Way == 9)
      Mask[Place] = Mask[Second % Mask.size()];
    else
      Move(Mask[Place], static_cast<int>(Second));
    Shuffle.setShuffleMask(Mask);
  }
  return !Chosen.empty();
}

/// Draws a constant, a lane index or a shuffle mask anew.
bool changeConstant(MutationContext &C) {
  auto *Shuffle =
      cast_or_null<ShuffleVectorInst>(C.pickInstruction([](Instruction &I) {
        return isa<ShuffleVectorInst>(I) && !I.getType()->isScalableTy();
      }));
  if (Shuffle && C.Rng.percent(30)) {
    Shuffle->setShuffleMask(
        patternedMask(lanesOf(Shuffle->getOperand(0)->getType()),
                      Shuffle->getShuffleMask().size(), C.Rng));
    return true;
  }
  Use *Edge = C.pickOperand([](Use &Operand) {
    Type *Ty = Operand->getType();
    // A scalar argument may be a length, and an offset must stay in bounds.
    return isa<Constant>(Operand) &&
           (Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy()) &&
           (Ty->isVectorTy() ||
            !isa<CallBase, GetElementPtrInst>(Operand.getUser()));
  });
  if (!Edge)
    return false;
  auto *User = cast<Instruction>(Edge->getUser());
  Type *Ty = Edge->get()->getType();
  const bool IsLast = Edge == User->op_end() - 1;
  if (IsLast && isa<ExtractElementInst, InsertElementInst>(User))
    Edge->set(ConstantInt::get(
        Ty, C.Rng.below(lanesOf(User->getOperand(0)->getType()))));
  else
    Edge->set(constantFor(*Edge, C.Rng));
  return true;
}

/// Makes every vector operand of one operation a constant, as inlining does,
/// and sometimes the function's other vector arguments too.
/// Some operations fold only once they are lowered, so the later phases meet
/// constants that the first would have simplified away.
bool fixOperands(MutationContext &C) {
  auto HoldsNumbers = [](const Value &V) {
    return V.getType()->isVectorTy() && !V.getType()->isPtrOrPtrVectorTy();
  };
  auto IsOpen = [&](const Use &Operand) {
    return HoldsNumbers(*Operand) && !isa<Constant>(Operand) &&
           acceptsAnyValue(Operand);
  };
  Instruction *Chosen = C.pickInstruction([&](Instruction &I) {
    return !I.use_empty() && !isa<PHINode>(I) && any_of(I.operands(), IsOpen);
  });
  return Chosen && C.edit([&](const Workbench &) {
    for (Use &Operand : make_filter_range(Chosen->operands(), IsOpen)) {
      Constant *Fixed = constantFor(Operand, C.Rng);
      if (isa<Argument>(Operand) && C.Rng.percent(50))
        Operand->replaceAllUsesWith(Fixed);
      else
        Operand.set(Fixed);
    }
    if (C.Rng.percent(35))
      for (Argument &Each : make_filter_range(C.F.args(), HoldsNumbers))
        Each.replaceAllUsesWith(interestingConstant(Each.getType(), C.Rng));
    dropDeadCode(C.F);
    return true;
  });
}

/// Feeds an operation a constant that it learns of only after the first
/// combines.
bool makeLateConstant(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    const auto *User = cast<Instruction>(Operand.getUser());
    // A constant could be a bad divisor, amount, length or index.
    return Operand->getType()->isIntOrIntVectorTy() && !User->use_empty() &&
           Operand->getType() == User->getType() &&
           (Operand.getOperandNo() == 0 ||
            (!User->isShift() && !User->isIntDivRem()));
  });
  return Edge && C.edit([&](const Workbench &Bench) {
    Value *Old = *Edge;
    Builder B(Bench, *C.F.front().getFirstInsertionPt());
    Value *Late = lateConstant(B, Old->getType());
    // An idiom that names a value twice keeps its shape.
    if (isa<Argument>(Old) && C.Rng.percent(60))
      Old->replaceAllUsesWith(Late);
    else
      Edge->set(Late);
    // Some folds are for operands that all turn out constant.
    if (C.Rng.percent(40))
      for (Use &Other : Edge->getUser()->operands())
        if (Other != Late && Other->getType() == Late->getType() &&
            acceptsAnyValue(Other))
          Other.set(constantFor(Other, C.Rng));
    // What is left of an operation on a constant often merges with its user,
    // unless it has another.
    if (auto *User = cast<Instruction>(Edge->getUser()); C.Rng.percent(80))
      Builder(Bench, *User->getParent()->getTerminator()).store(User);
    dropDeadCode(C.F);
    return true;
  });
}

} // namespace lanefuzz
