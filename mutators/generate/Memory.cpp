// Loads and stores, alone and in the groups that backends merge or split.

#include "compat/Ir.h"
#include "mutators/Constants.h"
#include "mutators/generate/Operations.h"

using namespace llvm;

namespace lanefuzz {

static Value *load(Builder &B, VectorType *Ty) {
  return B.CreateAlignedLoad(Ty, B.address(Ty), B.alignmentFor(Ty));
}

static Value *store(Builder &B, VectorType *Ty) {
  return B.CreateAlignedStore(B.operand(Ty), B.address(Ty), B.alignmentFor(Ty));
}

/// An access to a variable, or a load from a table of constants.
static Value *global(Builder &B, VectorType *Ty) {
  if (Ty->isScalableTy() || Ty->isPtrOrPtrVectorTy())
    return nullptr;
  auto *Table = ArrayType::get(Ty, 2);
  const bool IsConstant = B.Rng.percent(40);
  auto *Global = new GlobalVariable(
      B.module(), Table, IsConstant,
      IsConstant ? GlobalValue::PrivateLinkage : GlobalValue::ExternalLinkage,
      IsConstant ? ConstantArray::get(Table, {interestingConstant(Ty, B.Rng),
                                              interestingConstant(Ty, B.Rng)})
                 : nullptr,
      "g");
  Global->setAlignment(Align(16));
  Global->setDSOLocal(IsConstant || B.Rng.percent(60));
  Value *Where =
      B.CreateGEP(Ty, Global,
                  B.Rng.percent(50)
                      ? B.CreateZExt(B.variable(B.getInt1Ty()), B.getInt32Ty())
                      : B.getInt32(B.Rng.below(2)));
  if (IsConstant || B.Rng.percent(50))
    return B.CreateAlignedLoad(Ty, Where, Align(1));
  return B.CreateAlignedStore(B.variable(Ty), Where, Align(1));
}

static Value *otherAddressSpace(Builder &B, VectorType *Ty) {
  return B.CreateAlignedLoad(Ty,
                             B.CreateAddrSpaceCast(B.pointer(), B.getPtrTy(1)),
                             B.alignmentFor(Ty));
}

/// Writes a stack slot, and reads it back as the same type or a part of it.
static Value *stackSlot(Builder &B, VectorType *Ty) {
  BasicBlock &Entry = B.Editor.function().getEntryBlock();
  AllocaInst *Slot =
      B.Rng.percent(15)
          ? B.CreateAlloca(Ty, B.variable(B.getInt32Ty()))
          : IRBuilder<>(&Entry, Entry.getFirstInsertionPt()).CreateAlloca(Ty);
  Slot->setAlignment(Align(Ty->isScalableTy() ? 16 : B.Rng.pick({16, 16, 64})));
  // Slots whose lives do not overlap can share their place.
  const bool HasLife = Slot->isStaticAlloca() && B.Rng.percent(40);
  if (HasLife)
    B.CreateLifetimeStart(Slot);
  B.CreateAlignedStore(B.variable(Ty), Slot, Align(16), B.Rng.percent(40));
  Type *Read = B.Rng.pick<Type *>(
      {Ty, Ty, Ty->getElementType(), withLanes(Ty, lanesOf(Ty) / 2)});
  Value *Result = B.CreateAlignedLoad(Read, Slot, Align(16), B.Rng.percent(30));
  if (HasLife)
    B.CreateLifetimeEnd(Slot);
  return Result;
}

namespace {
/// Consecutive elements of an array, forwards or backwards.
struct Run {
  Run(Builder &B, Type *Element)
      : B(B), Element(Element), Base(B.pointer()),
        Count(B.Rng.pick({2, 2, 3, 4, 4})), IsBackwards(B.Rng.percent(20)) {}

  Value *at(unsigned Index) const {
    const unsigned Slot = IsBackwards ? Count - 1 - Index : Index;
    return Slot ? B.CreateConstGEP1_64(Element, Base, Slot) : Base;
  }
  Align alignment() const {
    return Align(bit_ceil(divideCeil(bitsOf(Element), 8U)));
  }
  Value *load(unsigned Index) const {
    return B.CreateAlignedLoad(Element, at(Index), alignment());
  }

  Builder &B;
  Type *Element;
  Value *Base;
  unsigned Count;
  bool IsBackwards;
};
} // namespace

static Value *adjacentStores(Builder &B, VectorType *Ty) {
  enum Source : uint8_t { Constants, Lanes, Loads, Pieces, Anything };
  const Source From =
      B.Rng.pick({Constants, Lanes, Lanes, Loads, Pieces, Anything});
  Type *Element = Ty->getElementType();
  if (Element->isPointerTy() || (From == Pieces && bitsOf(Ty) > 32))
    return nullptr;
  Type *Stored = From == Pieces                       ? B.getIntNTy(bitsOf(Ty))
                 : From == Lanes || B.Rng.percent(50) ? Element
                                                      : Ty;
  const Run To(B, Stored);
  SmallVector<Value *> Values;
  Value *Whole = nullptr;
  if (From == Lanes || From == Pieces)
    Whole = B.variable(From == Lanes ? static_cast<Type *>(Ty)
                                     : B.getIntNTy(To.Count * bitsOf(Ty)));
  Run Original = To;
  if (From == Loads)
    Original.Base = B.pointer();
  for (unsigned Index = 0; Index < To.Count; ++Index) {
    if (From == Lanes)
      Values.push_back(B.CreateExtractElement(Whole, Index % lanesOf(Ty)));
    else if (From == Pieces)
      Values.push_back(B.CreateTrunc(
          B.CreateLShr(Whole, uint64_t{Index} * bitsOf(Ty)), Stored));
    else if (From == Loads)
      Values.push_back(Original.load(Index));
    else
      Values.push_back(From == Constants ? interestingConstant(Stored, B.Rng)
                                         : B.operand(Stored));
  }
  Value *Last = nullptr;
  for (const auto &[Index, Each] : enumerate(Values))
    Last = B.CreateAlignedStore(Each, To.at(Index), To.alignment());
  return Last;
}

/// Neighbours that end up in one vector, or in one wide integer.
static Value *adjacentLoads(Builder &B, VectorType *Ty) {
  const Run From(B, Ty->getElementType());
  if (Ty->isIntOrIntVectorTy() && bitsOf(Ty) <= 32 && B.Rng.percent(50)) {
    Type *Wide = B.getIntNTy(bit_ceil(From.Count) * bitsOf(Ty));
    Value *Sum = B.CreateZExt(From.load(0), Wide);
    for (unsigned Index = 1; Index < From.Count; ++Index)
      Sum = B.CreateOr(Sum, B.CreateShl(B.CreateZExt(From.load(Index), Wide),
                                        uint64_t{Index} * bitsOf(Ty)));
    return Sum;
  }
  Value *Result = B.Rng.percent(60) ? PoisonValue::get(Ty) : B.operand(Ty);
  for (unsigned Index = 0; Index < std::min(From.Count, lanesOf(Ty)); ++Index)
    Result = B.CreateInsertElement(Result, From.load(Index), Index);
  return Result;
}

/// \p Whole with some of its bytes replaced, as in a store to a bit-field.
static Value *withNewField(Builder &B, Value *Whole) {
  auto *Ty = cast<VectorType>(Whole->getType());
  const unsigned Width = bitsOf(Ty) / B.Rng.pick({2, 2, 4}),
                 First = Width * B.Rng.below(bitsOf(Ty) / Width);
  Value *Rest =
      B.CreateAnd(Whole, ~APInt::getBitsSet(bitsOf(Ty), First, First + Width));
  Value *Field = B.CreateZExt(B.variable(withIntegers(Ty, Width)), Ty);
  return B.CreateOr(Rest, First ? B.CreateShl(Field, First) : Field);
}

/// Changes a value in memory, perhaps only a part of it.
static Value *update(Builder &B, VectorType *Ty) {
  using enum Instruction::BinaryOps;
  Value *Where = B.address(Ty);
  const Align Alignment = B.alignmentFor(Ty);
  Value *V = B.CreateAlignedLoad(Ty, Where, Alignment);
  if (Ty->isIntOrIntVectorTy() && bitsOf(Ty) >= 16 && B.Rng.percent(30))
    V = withNewField(B, V);
  else if (Ty->isIntOrIntVectorTy() && B.Rng.percent(60))
    V = B.CreateBinOp(B.Rng.pick({Add, And, Or, Xor}), V, B.operand(Ty));
  else if (B.Rng.percent(50))
    V = B.CreateSelect(B.mask(Ty), B.operand(Ty), V);
  else
    V = B.CreateInsertElement(V, B.operand(Ty->getElementType()), B.lane(Ty));
  return B.CreateAlignedStore(V, Where, Alignment);
}

/// An access that also moves its pointer, as in a loop.
static Value *advance(Builder &B, VectorType *Ty) {
  Value *Old = B.pointer();
  Value *New = B.CreateGEP(
      Ty, Old, B.Rng.percent(75) ? B.getInt64(1) : B.variable(B.getInt64Ty()));
  Value *Where = B.Rng.percent(60) ? Old : New;
  B.store(New);
  if (B.Rng.percent(50))
    return B.CreateAlignedLoad(Ty, Where, B.alignmentFor(Ty));
  return B.CreateAlignedStore(B.variable(Ty), Where, B.alignmentFor(Ty));
}

/// Backends compare short blocks with vectors.
static Value *compareBlocks(Builder &B, VectorType *) {
  Type *Size = B.getIntNTy(B.Target.pointerBits());
  Value *Order = B.CreateCall(
      B.module().getOrInsertFunction(B.Rng.pick({"memcmp", "bcmp"}),
                                     B.getInt32Ty(), B.getPtrTy(), B.getPtrTy(),
                                     Size),
      {B.pointer(), B.Editor.addArgument(B.getPtrTy()),
       B.number(Size, B.Rng.pick({16U, 32U, 64U, B.Rng.below(40)}))});
  return B.Rng.percent(70) ? B.CreateIsNull(Order) : Order;
}

/// Backends copy and fill short blocks with vectors.
static Value *block(Builder &B, VectorType *Ty) {
  Value *Size =
      B.Rng.percent(12)
          ? B.variable(B.getInt64Ty())
          : B.getInt64(B.Rng.pick(
                {16U, 32U, 64U, 300U, B.Rng.below(80), B.Rng.below(80)}));
  Value *To = B.pointer();
  const Align Alignment = B.alignmentFor(Ty);
  const bool IsVolatile = B.Rng.percent(15);
  if (isa<Constant>(Size) && B.Rng.percent(20))
    return B.Rng.percent(50)
               ? B.CreateMemSetInline(To, Alignment, B.operand(B.getInt8Ty()),
                                      Size, IsVolatile)
               : B.CreateMemCpyInline(To, Alignment,
                                      B.Editor.addArgument(B.getPtrTy()),
                                      Alignment, Size, IsVolatile);
  if (const Intrinsic::ID ID =
          compat::findIntrinsic("llvm.experimental.memset.pattern");
      ID && B.Rng.percent(15))
    return B.intrinsic(B.getVoidTy(), ID,
                       {To,
                        B.operand(B.getIntNTy(B.Rng.pick({16, 32, 64, 128}))),
                        B.getInt64(B.Rng.below(9)), B.getFalse()});
  switch (B.Rng.below(4)) {
  case 0:
    return B.CreateMemSet(To, B.operand(B.getInt8Ty()), Size, Alignment,
                          IsVolatile);
  case 1:
    return B.CreateMemMove(To, Alignment, B.pointer(), Alignment, Size,
                           IsVolatile);
  case 2:
    return B.CreateMemCpy(
        To, Alignment,
        B.CreateGlobalString(std::string(300, B.Rng.pick({'\0', 'a'})), "text"),
        Align(1), Size, IsVolatile);
  default:
    return B.CreateMemCpy(To, Alignment, B.Editor.addArgument(B.getPtrTy()),
                          Alignment, Size, IsVolatile);
  }
}

static Value *atomic(Builder &B, VectorType *Ty) {
  using enum AtomicRMWInst::BinOp;
  using enum AtomicOrdering;
  // Only arithmetic on floats can be atomic on a whole vector.
  const bool IsWhole = Ty->isFPOrFPVectorTy() && !Ty->isScalableTy() &&
                       lanesOf(Ty) * bitsOf(Ty) <= 128;
  Value *Operand = B.operand(IsWhole ? Ty : Ty->getElementType());
  const AtomicOrdering Order = B.Rng.pick(
      {Monotonic, Acquire, Release, AcquireRelease, SequentiallyConsistent});
  const Align Alignment(16);
  const unsigned Draw = IsWhole ? 0 : B.Rng.below(5);
  if (Draw == 1) {
    LoadInst *Load =
        B.CreateAlignedLoad(Operand->getType(), B.pointer(), Alignment);
    const AtomicOrdering OfLoad =
        AtomicCmpXchgInst::getStrongestFailureOrdering(Order);
    Load->setAtomic(OfLoad);
    StoreInst *Store = B.CreateAlignedStore(Operand, B.pointer(), Alignment);
    Store->setAtomic(OfLoad == Acquire ? Release : OfLoad);
    return Load;
  }
  if (Draw == 2)
    return B.CreateAtomicCmpXchg(B.pointer(), Operand,
                                 B.operand(Operand->getType()), Alignment,
                                 Order, B.Rng.pick({Monotonic, Acquire}));
  return B.CreateAtomicRMW(Ty->isFPOrFPVectorTy()
                               ? B.Rng.pick({FAdd, FSub, FMax, FMin})
                               : B.Rng.pick({Xchg, Add, Sub, And, Nand, Or, Xor,
                                             Max, Min, UMax, UMin}),
                           B.pointer(), Operand, Alignment, Order);
}

ArrayRef<Operation> memoryOperations() {
  using enum Domain;
  static constexpr Operation Rows[] = {
      {"load", 6, Any, load},
      {"store", 6, Any, store},
      {"global", 1.5, Any, global},
      {"address-space", 0.3, Any, otherAddressSpace},
      {"segments", 3, Any, segmentAccess},
      {"stack-slot", 3, Any, stackSlot},
      {"adjacent-stores", 4, Any, adjacentStores},
      {"adjacent-loads", 2, Any, adjacentLoads},
      {"update", 2, Any, update},
      {"advance", 1.5, Any, advance},
      {"block", 1.5, Any, block},
      {"compare-blocks", 0.5, Any, compareBlocks},
      {"atomic", 2.5, Any, atomic},
  };
  return Rows;
}

} // namespace lanefuzz
