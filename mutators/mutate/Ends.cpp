// Near misses in where the arguments come from, and where the result goes.

#include "mutators/mutate/Mutations.h"

using namespace llvm;

namespace lanefuzz {

/// What a branch can test by itself: the sign of \p V, one bit, or all of them.
static Value *branchTestOf(Builder &B, Value *V) {
  Type *Ty = V->getType();
  const unsigned Way = B.Rng.below(10), Width = bitsOf(Ty);
  if (Way < 4)
    return Way < 3 ? B.CreateIsNeg(V) : B.CreateIsNotNeg(V);
  if (Way < 7)
    V = B.CreateAnd(V, APInt::getOneBitSet(Width, B.Rng.below(Width)));
  return Way < 9 ? B.CreateIsNull(V)
                 : B.CreateICmpSGT(V, Constant::getNullValue(Ty));
}

static void branchOn(Builder &B, Value *V, ReturnInst &Return) {
  Value *Holds = branchTestOf(B, V);
  Value *Flag = B.Editor.addArgument(B.getPtrTy());
  BasicBlock *Head = Return.getParent(), *Tail = Head->splitBasicBlock(&Return),
             *Taken = BasicBlock::Create(B.getContext(), "", Head->getParent(),
                                         Tail);
  Head->getTerminator()->eraseFromParent();
  IRBuilder<>(Head).CreateCondBr(Holds, Taken, Tail);
  IRBuilder<> Inner(Taken);
  Inner.CreateStore(Inner.getInt8(1), Flag, /*isVolatile=*/true);
  Inner.CreateBr(Tail);
}

bool changeSink(MutationContext &C) {
  return C.edit([&](const Workbench &Bench) {
    ReturnInst *Return = Bench.Editor.soleReturn();
    Value *Result = Return ? Return->getReturnValue() : nullptr;
    if (!Result || !holdsNumbers(*Result))
      return false;
    Builder B(Bench, *Return);
    // The first lane is a part of the register, and needs no instruction.
    if (auto *Vector = dyn_cast<VectorType>(Result->getType());
        Vector && C.Rng.percent(50))
      Result = B.CreateExtractElement(
          Result, C.Rng.percent(45) ? 0 : C.Rng.below(lanesOf(Vector)));
    if (Result->getType()->isIntOrIntVectorTy() && C.Rng.percent(65))
      Result = B.CreateIntCast(
          Result, Result->getType()->getWithNewBitWidth(8 << C.Rng.below(4)),
          C.Rng.percent(50));
    if (Result->getType()->isIntegerTy() && C.Rng.percent(45))
      branchOn(B, Result, *Return);
    else if (C.Rng.percent(50))
      B.store(Result);
    else
      return Bench.Editor.setResult(Result), true;
    Bench.Editor.setResult(nullptr);
    return true;
  });
}

/// A \p Ty from new arguments, by \p Way.
static Value *sourceOf(Builder &B, Type *Ty, unsigned Way) {
  auto *Vector = dyn_cast<VectorType>(Ty);
  const unsigned Width = bitsOf(Ty);
  if (Ty->isPointerTy())
    return B.CreateIntToPtr(B.CreateAdd(B.Editor.addArgument(B.getInt64Ty()),
                                        B.getInt64(16 << B.Rng.below(3))),
                            Ty);
  // Most values of real programs were narrower or wider once.
  if (Ty->isIntOrIntVectorTy() && Width >= 8 && Way < 5) {
    const unsigned Other = Width == 8 || (Way == 4 && Width < 64)
                               ? 2 * Width
                               : std::max(8U, Width >> B.Rng.pick({1, 1, 2}));
    Type *From = Ty->getWithNewBitWidth(Other);
    return B.CreateIntCast(B.Rng.percent(70)
                               ? B.Editor.addArgument(From)
                               : sourceOf(B, From, B.Rng.between(5, 9)),
                           Ty, Way % 2);
  }
  if (Way % 3 == 0)
    return B.CreateLoad(Ty, B.pointer());
  if (!Vector)
    return B.CreateExtractElement(
        B.Editor.addArgument(FixedVectorType::get(Ty, 4)), B.Rng.below(4));
  return Way % 3 == 1
             ? B.splatOf(B.Editor.addArgument(Ty->getScalarType()), Vector)
             : B.subvector(B.Editor.addArgument(
                               VectorType::getDoubleElementsVectorType(Vector)),
                           B.Rng.below(2) * lanesOf(Ty), lanesOf(Ty));
}

bool changeSource(MutationContext &C) {
  if (C.F.arg_empty())
    return false;
  Argument &Chosen = *C.F.getArg(C.Rng.below(C.F.arg_size()));
  const bool TakesAll = C.Rng.percent(25);
  const unsigned Way = C.Rng.below(10);
  return (holdsNumbers(Chosen) || Chosen.getType()->isPointerTy()) &&
         C.edit([&](const Workbench &Bench) {
           Builder B(Bench, C.F.front().front());
           for (Argument &Old : C.F.args())
             if (&Old == &Chosen ||
                 (TakesAll && Old.getType() == Chosen.getType())) {
               const auto Uses = to_vector(make_pointer_range(Old.uses()));
               Value *New = sourceOf(B, Old.getType(), Way);
               for (Use *Each : Uses)
                 Each->set(New);
             }
           return true;
         });
}

} // namespace lanefuzz
