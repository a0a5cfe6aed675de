// Mutations of how values flow: what they depend on, and who else uses them.

#include "ir/MainOperations.h"
#include "ir/Retype.h"
#include "mutators/Constants.h"
#include "mutators/Transplant.h"
#include "mutators/mutate/Mutations.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

static Use *pickNumber(const MutationContext &C,
                       function_ref<bool(Use &)> Fits) {
  return C.pickOperand([&](Use &Operand) {
    return holdsNumbers(*Operand) &&
           !isa<PHINode, GetElementPtrInst>(Operand.getUser()) && Fits(Operand);
  });
}

/// A shape often needs one value twice, or a constant.
bool untieOperand(MutationContext &C) {
  Use *Edge = pickNumber(C, [](Use &Operand) {
    return !Operand->hasOneUse() || isa<Constant>(Operand);
  });
  return Edge && C.edit([&](const Workbench &Bench) {
    auto *Vector = dyn_cast<VectorType>(Edge->get()->getType());
    Edge->set(
        Vector && isa<Constant>(Edge->get()) && C.Rng.percent(50)
            ? Builder(Bench, *cast<Instruction>(Edge->getUser())).splat(Vector)
            : Bench.Editor.addArgument(Edge->get()->getType()));
    return true;
  });
}

/// The reverse: an input becomes a constant, or follows from another value.
bool tieOperand(MutationContext &C) {
  Use *Edge = pickNumber(C, [](Use &Operand) {
    return !isa<Constant>(Operand) &&
           cast<Instruction>(Operand.getUser())->getNumOperands() > 1;
  });
  return Edge && C.edit([&](const Workbench &Bench) {
    Builder B(Bench, *cast<Instruction>(Edge->getUser()));
    Type *Ty = Edge->get()->getType();
    SmallVector<Value *> Inner;
    copy_if(B.available(), std::back_inserter(Inner), [&](Value *Each) {
      return Each != *Edge && (isa<Instruction>(Each) || Each->getType() == Ty);
    });
    Value *New = !Inner.empty() && C.Rng.percent(50)
                     ? B.convert(C.Rng.pick(Inner), Ty)
                 : Ty->isIntOrIntVectorTy() && C.Rng.percent(50)
                     ? B.number(Ty, C.Rng.between(1, 7))
                     : constantFor(*Edge, C.Rng);
    if (New)
      Edge->set(New);
    dropDeadCode(C.F);
    return New != nullptr;
  });
}

bool repeatOperation(MutationContext &C) {
  const auto Chosen = pickAlike(C, [](Instruction &I) {
    return holdsNumbers(I) && !isa<PHINode>(I) && I.getNumOperands() > 0 &&
           I.getOperand(0)->getType() == I.getType();
  });
  const bool TakesSecond = C.Rng.percent(30);
  for (Instruction *First : Chosen) {
    Instruction *Second =
        IRBuilder<>(First->getNextNode()).Insert(First->clone());
    First->replaceAllUsesWith(Second);
    Second->setOperand(TakesSecond && isa<BinaryOperator>(First), First);
  }
  return !Chosen.empty();
}

bool useAgain(MutationContext &C) {
  auto IsInner = [](Instruction &I) {
    return (holdsNumbers(I) || isa<GetElementPtrInst>(I)) &&
           !I.isTerminator() && !all_of(I.users(), IsaPred<ReturnInst>);
  };
  constexpr unsigned FewInstructions = 8;
  const SmallVector<Instruction *> Chosen =
      C.F.getInstructionCount() <= FewInstructions && C.Rng.percent(25)
          ? to_vector(make_pointer_range(
                make_filter_range(instructions(C.F), IsInner)))
          : pickAlike(C, IsInner);
  return !Chosen.empty() && C.edit([&](const Workbench &Bench) {
    for (Instruction *I : Chosen) {
      Builder B(Bench, *I->getParent()->getTerminator());
      ReturnInst *Return = Bench.Editor.soleReturn();
      Value *Result = Return ? Return->getReturnValue() : nullptr;
      // A use that depends on the shape's result is the harder one.
      if (Value *Again = Result && holdsNumbers(*Result) &&
                                 Return->getParent() == I->getParent() &&
                                 C.Rng.percent(40)
                             ? B.convert(I, Result->getType())
                             : nullptr)
        Return->setOperand(
            0,
            Result->getType()->isIntOrIntVectorTy()
                ? B.CreateBinOp(C.Rng.pick({Instruction::Add, Instruction::Xor,
                                            Instruction::Mul}),
                                Result, Again)
                : B.CreateFAdd(Result, Again));
      else
        B.store(I);
    }
    return true;
  });
}

/// What combines look through, or learn bits from.
static Value *wrapped(Builder &B, Value *V) {
  Type *Ty = V->getType();
  Random &Rng = B.Rng;
  if (Ty->isFPOrFPVectorTy())
    return Rng.percent(50) ? B.CreateFNeg(V)
                           : B.intrinsic(Ty, Intrinsic::fabs, V);
  const unsigned Width = bitsOf(Ty), Way = Rng.below(9);
  if (Width < 16 && Way < 2)
    return B.CreateNot(V);
  Constant *Amount = B.number(Ty, Rng.pick({1U, Width / 2, Width - 1}) % Width);
  switch (Way) {
  case 0:
  case 1:
    return B.CreateIntCast(
        B.CreateTrunc(V, Ty->getWithNewBitWidth(
                             std::max(8U, Width >> Rng.between(1, 2)))),
        Ty, Way);
  case 2:
    return Rng.percent(50) ? B.CreateNot(V) : B.CreateNeg(V);
  case 3:
    return B.CreateLShr(V, Amount);
  case 4:
    return B.CreateAShr(V, Amount);
  case 5:
    return B.CreateShl(V, Amount);
  case 6:
    return B.CreateAnd(V, interestingConstant(Ty, Rng));
  case 7:
    return B.CreateBinOp(
        Rng.pick({Instruction::Add, Instruction::Or, Instruction::Xor}), V,
        interestingConstant(Ty, Rng));
  default:
    return B.CreateFreeze(V);
  }
}

bool wrapOperand(MutationContext &C) {
  Use *Edge =
      pickNumber(C, [](Use &Operand) { return !isa<Constant>(Operand); });
  return Edge && C.edit([&](const Workbench &Bench) {
    Builder B(Bench, *cast<Instruction>(Edge->getUser()));
    Edge->set(wrapped(B, *Edge));
    return true;
  });
}

/// The value that \p F returns or stores last, or null.
static Instruction *resultOf(Function &F) {
  for (Instruction &I : reverse(F.back()))
    if (isa<ReturnInst, StoreInst>(I) && I.getNumOperands() &&
        holdsNumbers(*I.getOperand(0)))
      return dyn_cast<Instruction>(I.getOperand(0));
  return nullptr;
}

bool chain(MutationContext &C) {
  const std::optional<Input> Other = C.Sources.PickDonor();
  absl::StatusOr<Program> Donor =
      Other ? Program::parse(*Other, &C.P) : failure("no donor");
  Use *Edge = pickNumber(
      C, [](Use &Operand) { return isa<Argument, LoadInst>(Operand); });
  Function *Source = Donor.ok() ? firstBodyOf(*Donor) : nullptr;
  if (!Edge || !Source || !resultOf(*Source))
    return false;
  Type *Wanted = Edge->get()->getType(), *Given = resultOf(*Source)->getType();
  // The donor's shape is worth more than its types.
  if (Given != Wanted &&
      Given->isFPOrFPVectorTy() == Wanted->isFPOrFPVectorTy() &&
      FunctionEditor::canEdit(*Source) && C.Rng.percent(75) &&
      !retype(*Source, [&](Type *Old) -> Type * {
        Type *Element = Old->getScalarType() == Given->getScalarType()
                            ? Wanted->getScalarType()
                            : Old->getScalarType();
        if (Old->isPointerTy() || Old->isVectorTy() != Given->isVectorTy())
          return Old->getWithNewType(Element);
        if (!Wanted->isVectorTy())
          return Element;
        return VectorType::get(
            Element,
            Old->isVectorTy()
                ? std::max(1U, lanesOf(Old) * lanesOf(Wanted) / lanesOf(Given))
                : lanesOf(Wanted),
            Wanted->isScalableTy());
      }))
    return false;
  Instruction *Root =
      Donor->verify().ok() ? resultOf(*firstBodyOf(*Donor)) : nullptr;
  return Root && C.edit([&](const Workbench &Bench) {
    Value *Old = Edge->get();
    Builder B(Bench, *cast<Instruction>(Edge->getUser()));
    Value *Piece = transplant(B, Root, /*Depth=*/6, [&](Type *Leaf) -> Value * {
      return C.Rng.percent(25) ? B.variable(Leaf)
                               : Bench.Editor.addArgument(Leaf);
    });
    Value *Converted = Piece ? B.convert(Piece, Wanted) : nullptr;
    if (!Converted)
      return false;
    // The uses that follow in its block get the same value.
    Instruction *First = cast<Instruction>(Edge->getUser());
    Old->replaceUsesWithIf(Converted, [&](Use &Each) {
      auto *User = cast<Instruction>(Each.getUser());
      return User->getParent() == First->getParent() &&
             !User->comesBefore(First);
    });
    return true;
  });
}

} // namespace lanefuzz
