// Near misses in constants and shuffle masks.

#include "mutators/near/NearMisses.h"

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

} // namespace lanefuzz
