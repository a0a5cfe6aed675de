#include "mutators/Builder.h"

#include "mutators/Constants.h"

#include "mutators/LateConstants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

Builder::Builder(const Workbench &Bench, Instruction &Position)
    : IRBuilder(Position.getParent(), Position.getIterator()),
      Workbench(Bench) {
  Function &F = Editor.function();
  setIsFPConstrained(F.hasFnAttribute(Attribute::StrictFP));
  append_range(Available, Editor.arguments());
  const DominatorTree Dominators(F);
  for (Instruction &I : instructions(F))
    if (isDataType(I.getType()) && Dominators.dominates(&I, &Position))
      Available.push_back(&I);
}

Value *Builder::takePreferred(Type *Ty) {
  auto *Found =
      find_if(Preferred, [&](Value *V) { return V->getType() == Ty; });
  if (Found == Preferred.end())
    return nullptr;
  Value *Taken = *Found;
  Preferred.erase(Found);
  return Taken;
}

Value *Builder::variable(Type *Ty) {
  if (Value *Wanted = takePreferred(Ty))
    return Wanted;
  SmallVector<Value *> Fitting;
  copy_if(Available, std::back_inserter(Fitting),
          [&](Value *V) { return V->getType() == Ty; });
  if (!Fitting.empty() && Rng.percent(50))
    return Rng.pick(Fitting);
  // One step of conversion keeps the function connected across types.
  if (!Preferred.empty() && Rng.percent(40))
    if (Value *Converted = convert(Preferred.pop_back_val(), Ty))
      return Converted;
  const bool Loadable =
      Ty->isVectorTy() && !(Ty->isScalableTy() && bitsOf(Ty) == 1);
  Value *Fresh = nullptr;
  if (Loadable && Rng.percent(18))
    Fresh = CreateAlignedLoad(Ty, pointer(), alignmentFor(Ty));
  else
    Fresh = Editor.addArgument(Ty);
  Available.push_back(Fresh);
  return Fresh;
}

Value *Builder::operand(Type *Ty) {
  if (Value *Wanted = takePreferred(Ty))
    return Wanted;
  if ((Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy()) && Rng.percent(28))
    return interestingConstant(Ty, Rng);
  if (Ty->isIntOrIntVectorTy() && bitsOf(Ty) > 1 && Rng.percent(2))
    return lateConstant(*this, Ty);
  if (auto *Vector = dyn_cast<VectorType>(Ty); Vector && Rng.percent(10))
    return splat(Vector);
  return variable(Ty);
}

Value *Builder::mask(VectorType *Ty) {
  VectorType *Mask = withIntegers(Ty, 1);
  if (Rng.percent(20))
    return Constant::getAllOnesValue(Mask);
  if (Ty->isIntOrIntVectorTy() && Rng.percent(35))
    return CreateICmp(Rng.pick({CmpInst::ICMP_EQ, CmpInst::ICMP_NE,
                                CmpInst::ICMP_SLT, CmpInst::ICMP_UGT}),
                      variable(Ty), operand(Ty));
  return operand(Mask);
}

Value *Builder::pointer() {
  Value *Base = variable(getPtrTy());
  if (Rng.percent(15))
    return CreateConstGEP1_64(getInt8Ty(), Base,
                              Rng.pick({1, 4, 8, 16, 32, 64}));
  return Base;
}

Value *Builder::address(VectorType *Ty) {
  if (Rng.percent(62))
    return pointer();
  if (Rng.percent(40))
    return CreateConstGEP1_64(Ty, pointer(), Rng.between(1, 3));
  // Each lies at the end of the range of some instruction's offset.
  if (Rng.percent(12))
    return CreateConstGEP1_64(
        Ty, pointer(),
        Rng.pick({-1, -8, -9, 7, 8, 64, 255, 256, 4095, 4096, 70000}));
  Value *Index = Rng.percent(60) ? variable(getInt64Ty())
                                 : CreateIntCast(variable(getInt32Ty()),
                                                 getInt64Ty(), Rng.percent(50));
  if (Rng.percent(20))
    Index = CreateAdd(Index, getInt64(Rng.between(1, 9)));
  return CreateGEP(Rng.percent(70) ? Ty->getElementType() : Ty, pointer(),
                   Index);
}

Function *Builder::declare(Type *Result, ArrayRef<Type *> Parameters,
                           bool IsVariadic) const {
  return Function::Create(FunctionType::get(Result, Parameters, IsVariadic),
                          Function::ExternalLinkage, "callee", module());
}

Value *Builder::discriminator() {
  Type *Word = getInt64Ty();
  Value *Salt = getInt64(Rng.pick({0, 42, 65535}));
  if (Rng.percent(50))
    return Salt;
  return Rng.percent(50) ? variable(Word)
                         : intrinsic(Word, Intrinsic::ptrauth_blend,
                                     {variable(Word), Salt});
}

Value *Builder::lane(VectorType *Ty) {
  if (Rng.percent(15))
    return variable(Rng.percent(50) ? getInt32Ty() : getInt64Ty());
  return getInt64(Rng.percent(35) ? 0 : Rng.below(lanesOf(Ty)));
}

Value *Builder::splatOf(Value *Scalar, VectorType *Ty) {
  return CreateVectorSplat(Ty->getElementCount(), Scalar);
}

Value *Builder::splat(VectorType *Ty) {
  if (Rng.percent(60))
    return splatOf(variable(Ty->getElementType()), Ty);
  const int Lane =
      Ty->isScalableTy() ? 0 : static_cast<int>(Rng.below(lanesOf(Ty)));
  return CreateShuffleVector(variable(Ty), SmallVector<int>(lanesOf(Ty), Lane));
}

Value *Builder::subvector(Value *V, unsigned First, unsigned Count) {
  auto *Ty = cast<VectorType>(V->getType());
  if (Ty->isScalableTy())
    return CreateExtractVector(withLanes(Ty, Count), V, getInt64(First));
  return CreateShuffleVector(
      V, to_vector(seq<int>(static_cast<int>(First),
                            static_cast<int>(First + Count))));
}

Value *Builder::convertElements(Value *V, Type *Ty) {
  Type *From = V->getType();
  if (From == Ty)
    return V;
  const bool Signed = Rng.percent(50);
  if (From->isIntOrIntVectorTy()) {
    if (Ty->isPtrOrPtrVectorTy())
      return CreateIntToPtr(V, Ty);
    if (Ty->isFPOrFPVectorTy())
      return Signed ? CreateSIToFP(V, Ty) : CreateUIToFP(V, Ty);
    if (bitsOf(Ty) == 1 && Rng.percent(60))
      return CreateICmp(Signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_NE, V,
                        Constant::getNullValue(From));
    return CreateIntCast(V, Ty, Signed);
  }
  if (From->isPtrOrPtrVectorTy())
    return Ty->isIntOrIntVectorTy() ? CreatePtrToInt(V, Ty) : nullptr;
  if (Ty->isIntOrIntVectorTy())
    return Signed ? CreateFPToSI(V, Ty) : CreateFPToUI(V, Ty);
  if (!Ty->isFPOrFPVectorTy())
    return nullptr;
  if (bitsOf(From) == bitsOf(Ty))
    return CreateBitCast(V, Ty);
  return bitsOf(From) < bitsOf(Ty) ? CreateFPExt(V, Ty) : CreateFPTrunc(V, Ty);
}

Value *Builder::convert(Value *V, Type *Ty) {
  if (V->getType() == Ty)
    return V;
  auto IsPlain = [](Type *T) {
    return T->isIntOrIntVectorTy() || T->isFPOrFPVectorTy() ||
           T->isPtrOrPtrVectorTy();
  };
  if (!IsPlain(V->getType()) || !IsPlain(Ty) || Ty->isPointerTy())
    return nullptr;
  auto *From = dyn_cast<VectorType>(V->getType());
  auto *To = dyn_cast<VectorType>(Ty);
  const bool SameLanes =
      From && To && From->getElementCount() == To->getElementCount();
  if (CastInst::isBitCastable(V->getType(), Ty) &&
      Rng.percent(SameLanes ? 50 : 85))
    return CreateBitCast(V, Ty);
  if (!To)
    return convertElements(From ? CreateExtractElement(V, lane(From)) : V, Ty);
  if (!From) {
    Value *Element = convertElements(V, To->getElementType());
    return Element ? splatOf(Element, To) : nullptr;
  }
  if (From->isScalableTy() != To->isScalableTy())
    return nullptr;
  const unsigned Have = lanesOf(From), Want = lanesOf(To);
  if (Have > Want) {
    V = subvector(V, Want * Rng.below(Have / Want), Want);
  } else if (Have < Want) {
    VectorType *Longer = withLanes(From, Want);
    if (To->isScalableTy()) {
      V = CreateInsertVector(Longer, operand(Longer), V, getInt64(0));
    } else {
      SmallVector<int> Mask;
      for (unsigned Lane = 0; Lane < Want; ++Lane)
        Mask.push_back(static_cast<int>(Lane % (2 * Have)));
      V = CreateShuffleVector(V, operand(From), Mask);
    }
  }
  return convertElements(V, Ty);
}

Align Builder::alignmentFor(Type *Ty) {
  const unsigned Natural =
      PowerOf2Ceil(divideCeil(std::max(bitsOf(Ty), 8U), 8U));
  return Align(Rng.pick({Natural, Natural, Natural, 16U, 1U}));
}

void Builder::store(Value *V) {
  if (auto *Fields = dyn_cast<StructType>(V->getType())) {
    for (unsigned Field = 0; Field < Fields->getNumElements(); ++Field)
      store(CreateExtractValue(V, Field));
    return;
  }
  // Few targets can store a scalable mask, and trying would hide all else.
  if (auto *Mask = dyn_cast<ScalableVectorType>(V->getType());
      Mask && bitsOf(Mask) == 1)
    V = CreateZExt(
        V,
        withIntegers(Mask, std::clamp<unsigned>(
                               bit_floor(Target.backend().Scalable.LegalBits /
                                         lanesOf(Mask)),
                               8, 64)));
  CreateAlignedStore(V, Editor.addArgument(getPtrTy()),
                     alignmentFor(V->getType()));
}

void keepResultsLive(const Workbench &Bench) {
  Function &F = Bench.Editor.function();
  SmallVector<Instruction *> Unused;
  for (Instruction &I : instructions(F))
    if (I.use_empty() && isDataType(I.getType()) && !I.isTerminator() &&
        !isa<AllocaInst>(I) &&
        // These stay anyway, and have forms that give no result.
        !(isa<AtomicRMWInst>(I) && Bench.Rng.percent(60)))
      Unused.push_back(&I);
  for (Instruction *I : reverse(Unused)) {
    const ReturnInst *Return = Bench.Editor.soleReturn();
    if (Return && !Return->getReturnValue() &&
        Return->getParent() == I->getParent() && !I->getType()->isStructTy() &&
        Bench.Rng.percent(75))
      Bench.Editor.setResult(I);
    else
      Builder(Bench, *I->getParent()->getTerminator()).store(I);
  }
}

} // namespace lanefuzz
