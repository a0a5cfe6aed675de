#include "mutators/generate/ScalarCode.h"

#include "mutators/Conditions.h"
#include "mutators/generate/Operations.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace lanefuzz {

namespace {

/// Computes one element from the arrays that a function is given. The same seed
/// gives the same computation at another index.
class Formula {
public:
  Formula(IRBuilder<> &B, Value *Index, uint64_t Seed)
      : B(B), Index(Index), Rng(Seed) {}

  Type *pickType() {
    if (Rng.percent(70))
      return B.getIntNTy(Rng.pick({8, 8, 16, 16, 32, 32, 64}));
    return Rng.pick({B.getFloatTy(), B.getFloatTy(), B.getDoubleTy(),
                     B.getHalfTy(), B.getBFloatTy()});
  }

  Value *condition() {
    Type *Ty = pickType();
    Value *Left = value(Ty, 0);
    const CmpInst::Predicate Predicate = randomPredicate(Ty, Rng);
    return B.CreateCmp(Predicate, Left,
                       Rng.percent(60) ? constant(Ty) : value(Ty, 0));
  }

  Value *value(Type *Ty, unsigned Depth) {
    if (Depth == 0)
      return Ty->isIntegerTy() && Rng.percent(6) ? B.CreateTrunc(Index, Ty)
                                                 : load(Ty);
    if (Rng.percent(30))
      return convert(value(pickType(), Depth - Rng.below(2)), Ty);
    Value *Left = value(Ty, Depth - 1);
    Value *Right = Rng.percent(35) ? constant(Ty) : value(Ty, Rng.below(Depth));
    if (Rng.percent(12))
      return B.CreateSelect(condition(), Left, Right);
    return Ty->isIntegerTy() ? onIntegers(Left, Right) : onFloats(Left, Right);
  }

  /// One step of a reduction.
  Value *accumulate(Value *Total, Value *Next) {
    using namespace Intrinsic;
    if (Rng.percent(15))
      return B.CreateSelect(condition(), Next, Total);
    if (!Total->getType()->isIntegerTy())
      return Rng.percent(50)
                 ? B.CreateFAdd(Total, Next)
                 : B.CreateBinaryIntrinsic(
                       Rng.pick({Intrinsic::minimum, Intrinsic::maximum,
                                 Intrinsic::minnum, Intrinsic::maxnum}),
                       Total, Next);
    using I = Instruction;
    return Rng.percent(25)
               ? B.CreateBinaryIntrinsic(Rng.pick({smin, smax, umin, umax}),
                                         Total, Next)
               : B.CreateBinOp(Rng.pick({I::Add, I::Add, I::Add, I::Add, I::Sub,
                                         I::Mul, I::And, I::Or, I::Xor}),
                               Total, Next);
  }

private:
  Constant *constant(Type *Ty) {
    return Ty->isIntegerTy()
               ? ConstantInt::getSigned(
                     Ty, Rng.pick({0, 1, 2, 3, 7, 8, -1, -2, 100, 127, -128}))
               : ConstantFP::get(Ty,
                                 Rng.pick({0.0, 0.5, 1.0, -1.0, 3.0, 255.0}));
  }

  Value *load(Type *Ty) {
    Value *At = Index;
    if (const unsigned Draw = Rng.below(100); Draw < 20) {
      const unsigned Stride = Rng.between(2, 5);
      At = B.CreateNSWAdd(B.CreateNSWMul(Index, B.getInt64(Stride)),
                          B.getInt64(Rng.below(Stride)));
    } else if (Draw < 28) {
      At = B.CreateNSWSub(B.getInt64(200), Index);
    } else if (Draw < 34) {
      At = B.CreateZExt(load(B.getInt8Ty()), B.getInt64Ty());
    }
    Value *Array = B.GetInsertBlock()->getParent()->getArg(
        1 + Ty->isIntegerTy() + (Ty->isIntegerTy() && Rng.percent(50)));
    return B.CreateLoad(Ty, B.CreateInBoundsGEP(Ty, Array, At));
  }

  Value *convert(Value *V, Type *Ty) {
    const bool IsSigned = Rng.percent(50);
    Type *From = V->getType();
    if (From->isIntegerTy())
      return Ty->isIntegerTy() ? B.CreateIntCast(V, Ty, IsSigned)
                               : B.CreateCast(IsSigned ? Instruction::SIToFP
                                                       : Instruction::UIToFP,
                                              V, Ty);
    if (Ty->isIntegerTy())
      return B.CreateIntrinsic(
          Ty, IsSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, {V});
    return B.CreateFPCast(bitsOf(From) == bitsOf(Ty) && From != Ty
                              ? B.CreateFPExt(V, B.getFloatTy())
                              : V,
                          Ty);
  }

  Value *onIntegers(Value *Left, Value *Right) {
    using namespace Intrinsic;
    using I = Instruction;
    Type *Ty = Left->getType();
    switch (Rng.below(12)) {
    case 0:
    case 1:
      return B.CreateBinOp(Rng.pick({I::Shl, I::LShr, I::AShr}), Left,
                           B.CreateAnd(Right, bitsOf(Ty) - 1));
    case 2:
      return B.CreateBinOp(Rng.pick({I::UDiv, I::URem, I::SDiv, I::SRem}), Left,
                           B.CreateOr(B.CreateAnd(Right, 126), 1));
    case 3:
    case 4:
      return B.CreateBinaryIntrinsic(Rng.pick({smin, smax, umin, umax, sadd_sat,
                                               uadd_sat, ssub_sat, usub_sat}),
                                     Left, Right);
    case 5: {
      const ID Chosen = Rng.pick({Intrinsic::abs, ctlz, cttz});
      return B.CreateBinaryIntrinsic(Chosen, B.CreateSub(Left, Right),
                                     B.getFalse());
    }
    case 6:
      return Rng.percent(50)
                 ? B.CreateUnaryIntrinsic(Rng.pick({ctpop, bitreverse}), Left)
                 : B.CreateIntrinsic(Ty, Rng.pick({fshl, fshr}),
                                     {Left, Left, Right});
    default:
      return B.CreateBinOp(Rng.pick({I::Add, I::Add, I::Sub, I::Mul, I::Mul,
                                     I::And, I::Or, I::Xor}),
                           Left, Right);
    }
  }

  Value *onFloats(Value *Left, Value *Right) {
    using namespace Intrinsic;
    using I = Instruction;
    const unsigned Draw = Rng.below(100);
    if (Draw < 20)
      return B.CreateUnaryIntrinsic(
          Rng.pick({Intrinsic::fabs, Intrinsic::sqrt, Intrinsic::floor,
                    Intrinsic::ceil, Intrinsic::trunc, Intrinsic::round,
                    Intrinsic::rint}),
          Left);
    if (Draw < 40)
      return B.CreateBinaryIntrinsic(
          Rng.pick({Intrinsic::minnum, Intrinsic::maxnum, Intrinsic::minimum,
                    Intrinsic::maximum, Intrinsic::copysign}),
          Left, Right);
    return B.CreateBinOp(Rng.pick({I::FAdd, I::FSub, I::FMul, I::FDiv}), Left,
                         Right);
  }

  IRBuilder<> &B;
  Value *Index;
  Random Rng;
};

} // namespace

/// Stores one result, or several that interleave.
static void storeResults(IRBuilder<> &B, Formula &Element, Value *Index,
                         unsigned Count) {
  Type *Ty = Element.pickType();
  Value *Out = B.GetInsertBlock()->getParent()->getArg(0);
  for (unsigned Field = 0; Field < Count; ++Field) {
    Value *Result = Element.value(Ty, Count == 1 ? 2 : 1);
    B.CreateStore(Result,
                  B.CreateInBoundsGEP(
                      Ty, Out,
                      B.CreateNSWAdd(B.CreateNSWMul(Index, B.getInt64(Count)),
                                     B.getInt64(Field))));
  }
}

static void writeStraightLine(IRBuilder<> &B, Type *Result, Random &Rng) {
  const uint64_t Seed = Rng.bits();
  Value *Total =
      Result->isVoidTy() ? nullptr : B.GetInsertBlock()->getParent()->getArg(5);
  for (unsigned Lane = 0, Lanes = Rng.pick({2, 3, 4, 4, 6, 8, 8, 16});
       Lane < Lanes; ++Lane) {
    Formula Element(B, B.getInt64(Lane), Seed);
    if (Total)
      Total = Element.accumulate(Total, Element.value(Result, 2));
    else
      storeResults(B, Element, B.getInt64(Lane), 1);
  }
  B.CreateRet(Total);
}

/// What a `#pragma clang loop` would ask for.
static MDNode *pickHints(Type *Result, const Machine &Target, Random &Rng) {
  LLVMContext &Context = Result->getContext();
  SmallVector<Metadata *> Hints = {nullptr};
  auto Add = [&](StringRef Name, unsigned Bits, unsigned Value) {
    Hints.push_back(MDNode::get(
        Context, {MDString::get(Context, ("llvm.loop." + Name).str()),
                  ConstantAsMetadata::get(ConstantInt::get(
                      Type::getIntNTy(Context, Bits), Value))}));
  };
  // These two also allow the floats of a reduction to be reordered.
  if (!Result->isFloatingPointTy()) {
    Add("vectorize.enable", 1, 1);
    if (Rng.percent(50))
      Add("vectorize.width", 32, Rng.pick({2, 4, 8, 16}));
  }
  Add("interleave.count", 32, Rng.percent(85) ? 1 : 2);
  if (Target.hasScalableVectors())
    Add("vectorize.scalable.enable", 1, Rng.percent(65));
  if (Rng.percent(35))
    Add("vectorize.predicate.enable", 1, 1);
  MDNode *Node = MDNode::getDistinct(Context, Hints);
  Node->replaceOperandWith(0, Node);
  return Node;
}

static void writeLoop(IRBuilder<> &B, Type *Result, const Machine &Target,
                      Random &Rng) {
  Function *F = B.GetInsertBlock()->getParent();
  auto NewBlock = [&] { return BasicBlock::Create(B.getContext(), "", F); };
  BasicBlock *Entry = B.GetInsertBlock(), *Head = NewBlock(),
             *Latch = NewBlock(), *Exit = NewBlock();
  const bool Searches = Result->isIntegerTy() && Rng.percent(15);
  Value *Count = Searches || Rng.percent(60)
                     ? B.getInt64(Rng.pick({16, 17, 31, 32, 45, 64}))
                     : static_cast<Value *>(F->getArg(4));
  B.CreateCondBr(B.CreateICmpSGT(Count, B.getInt64(0)), Head, Exit);

  B.SetInsertPoint(Head);
  PHINode *Index = B.CreatePHI(B.getInt64Ty(), 2),
          *Total =
              Result->isVoidTy() || Searches ? nullptr : B.CreatePHI(Result, 2);
  Formula Element(B, Index, Rng.bits());
  Value *Start = F->getArg(5),
        *Next =
            Total ? Element.accumulate(Total, Element.value(Result, 2)) : Start;
  if (Searches || (!Total && Rng.percent(35))) {
    BasicBlock *Then = NewBlock();
    B.CreateCondBr(Element.condition(), Then, Latch);
    B.SetInsertPoint(Then);
  }
  if (!Searches && (!Total || Rng.percent(15)))
    storeResults(B, Element, Index, Rng.pick({1, 1, 1, 1, 2, 3, 4}));
  Searches ? static_cast<Value *>(B.CreateRet(B.CreateTrunc(Index, Result)))
           : B.CreateBr(Latch);

  B.SetInsertPoint(Latch);
  Value *Following =
      B.CreateAdd(Index, B.getInt64(1), "", /*HasNUW=*/true, /*HasNSW=*/true);
  B.CreateCondBr(B.CreateICmpEQ(Following, Count), Exit, Head)
      ->setMetadata(LLVMContext::MD_loop, pickHints(Result, Target, Rng));
  auto Join = [&](PHINode *Phi, Value *First, Value *Later) {
    Phi->addIncoming(First, Entry);
    Phi->addIncoming(Later, Latch);
    return Phi;
  };
  Join(Index, B.getInt64(0), Following);
  if (Total)
    Join(Total, Start, Next);
  B.SetInsertPoint(Exit);
  B.CreateRet(Result->isVoidTy() ? nullptr
                                 : Join(B.CreatePHI(Result, 2), Start, Next));
}

Program writeScalarCode(const Flags &Config, Random &Rng) {
  Program P(Config);
  IRBuilder<> B(P.context());
  Type *Total = Formula(B, nullptr, Rng.bits()).pickType(),
       *Result = Rng.percent(45) ? Total : B.getVoidTy();
  // The results, the floats, two arrays of integers, the count, and where a
  // reduction starts.
  Function *F = Function::Create(
      FunctionType::get(Result,
                        {B.getPtrTy(), B.getPtrTy(), B.getPtrTy(), B.getPtrTy(),
                         B.getInt64Ty(), Total},
                        false),
      Function::ExternalLinkage, "f", P.module());
  F->setDoesNotFreeMemory();
  F->setNoSync();
  for (unsigned Array = 0; Array < 4; ++Array)
    F->addParamAttrs(Array, AttrBuilder(P.context())
                                .addAttribute(Attribute::NoAlias)
                                .addAlignmentAttr(8)
                                .addDereferenceableAttr(4096));
  B.SetInsertPoint(BasicBlock::Create(P.context(), "", F));
  if (Rng.percent(25))
    writeStraightLine(B, Result, Rng);
  else
    writeLoop(B, Result, Machine::of(Config), Rng);
  // A newer LLVM spells the hints otherwise, and its reader rewrites them.
  return Program::parse(P.toInput()).value_or(std::move(P));
}

} // namespace lanefuzz
