// Near misses in calls of target intrinsics, and chains of such calls. The
// passes after selection merge them by their lengths, policies and masks.

#include "compat/Ir.h"
#include "contract/Attested.h"
#include "mutators/AttestedDraw.h"
#include "mutators/TargetIntrinsics.h"
#include "mutators/mutate/Mutations.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

static CallInst *pickCall(const MutationContext &C) {
  return cast_or_null<CallInst>(C.pickInstruction([](Instruction &I) {
    return isa<CallInst>(I) && callsTargetIntrinsic(I);
  }));
}

static void setImmediates(CallInst &Call, ArrayRef<uint64_t> Values) {
  for (const Argument &Parameter : Call.getCalledFunction()->args())
    if (isImmediate(Parameter) && !Values.empty()) {
      Call.setArgOperand(
          Parameter.getArgNo(),
          ConstantInt::get(Parameter.getType(),
                           APInt(64, Values.front())
                               .zextOrTrunc(bitsOf(Parameter.getType()))));
      Values = Values.drop_front();
    }
}

bool changeCallee(MutationContext &C) {
  CallInst *Call = pickCall(C);
  const std::optional<Guess> Other =
      Call ? drawAttestedLike(*Call, Machine::of(C.P.Config, &C.F), C.Rng)
           : std::nullopt;
  if (!Other)
    return false;
  Call->setCalledFunction(
      compat::declareIntrinsic(C.P.module(), Other->ID, Other->Overloads));
  // Attributes of the old callee may be untrue of the new one.
  Call->setAttributes({});
  setImmediates(*Call, Other->Immediates);
  dropUnusedDeclarations(C.P.module());
  return true;
}

static SmallVector<Use *> lengthsIn(Function &F) {
  SmallVector<Use *> Lengths;
  for (Instruction &I : instructions(F))
    if (const std::optional<unsigned> Place =
            callsTargetIntrinsic(I) ? lengthOperandOf(cast<CallBase>(I))
                                    : std::nullopt)
      Lengths.push_back(&I.getOperandUse(*Place));
  return Lengths;
}

/// One of the lengths at hand, or one that is just longer or shorter.
static Value *pickLength(Builder &B, Type *Ty) {
  SmallVector<Value *> Known;
  for (const Use *Each : lengthsIn(B.Editor.function()))
    if (Each->get()->getType() == Ty &&
        (isa<Constant>(Each->get()) || is_contained(B.available(), *Each)))
      Known.push_back(*Each);
  if (!Known.empty() && B.Rng.percent(60))
    return B.Rng.pick(Known);
  if (B.Rng.percent(55))
    return B.number(Ty, B.Rng.pick<uint64_t>({0, 1, 1, 2, 2, 3, 4, 8, 31, 32,
                                              UINT64_MAX, UINT64_MAX}));
  // Most arguments ask for more lanes than there are.
  return B.CreateAnd(B.Editor.addArgument(Ty), B.Rng.pick({3, 7, 31}));
}

bool changeLength(MutationContext &C) {
  const SmallVector<Use *> Lengths = lengthsIn(C.F);
  return !Lengths.empty() && C.edit([&](const Workbench &Bench) {
    Use &Edge = *C.Rng.pick(Lengths);
    Builder B(Bench, *cast<Instruction>(Edge.getUser()));
    auto *Call = dyn_cast<CallBase>(Edge.getUser());
    if (Use *Policy =
            Call && C.Rng.percent(40) ? policyOperandOf(*Call) : nullptr)
      Policy->set(B.number(Policy->get()->getType(), C.Rng.below(4)));
    else
      Edge.set(pickLength(B, Edge->getType()));
    dropDeadCode(C.F);
    return true;
  });
}

bool toggleUndefined(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    const auto &User = *cast<Instruction>(Operand.getUser());
    const bool IsPassthru = callsTargetIntrinsic(User) &&
                            lengthOperandOf(cast<CallBase>(User)) &&
                            Operand.getOperandNo() == 0;
    return Operand->getType()->isVectorTy() &&
           (isa<UndefValue>(Operand) ||
            (Operand->getType() == User.getType() &&
             (IsPassthru || isa<InsertElementInst, ShuffleVectorInst>(User))));
  });
  return Edge && C.edit([&](const Workbench &Bench) {
    Type *Ty = Edge->get()->getType();
    Edge->set(
        isa<UndefValue>(Edge->get())
            ? Builder(Bench, *cast<Instruction>(Edge->getUser())).operand(Ty)
            : PoisonValue::get(Ty));
    dropDeadCode(C.F);
    return true;
  });
}

bool chainCall(MutationContext &C) {
  Use *Edge = C.pickVectorOperand();
  return C.edit([&](const Workbench &Bench) {
    Builder B(Bench,
              Edge ? *cast<Instruction>(Edge->getUser()) : C.F.back().back());
    Type *Ty = Edge ? Edge->get()->getType() : nullptr;
    // A call may give the value as well as take it.
    if (Edge && (!isa<Argument>(Edge->get()) || C.Rng.percent(50)))
      B.prefer(*Edge);
    auto *Call = cast_or_null<CallInst>(B.Intrinsics.writeAttested(B, Ty));
    if (!Call)
      return false;
    if (const std::optional<unsigned> Place = lengthOperandOf(*Call)) {
      Builder Before(Bench, *Call);
      Call->setArgOperand(
          *Place, pickLength(Before, Call->getArgOperand(*Place)->getType()));
    }
    if (Call->getType() == Ty)
      Edge->set(Call);
    return true;
  });
}

} // namespace lanefuzz
