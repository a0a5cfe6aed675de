// Operations on memory and addresses.

#include "execution/reference/Semantics.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefuzz {

static uint64_t bytesOf(TypeSize Size, const Step &S) {
  return Size.getKnownMinValue() * (Size.isScalable() ? S.VScale : 1);
}

static Outcome allocate(const Step &S) {
  constexpr uint64_t MaxSlot = 1 << 16;
  const auto &Slot = cast<AllocaInst>(S.I);
  const uint64_t Size = SaturatingMultiply(
      bytesOf(S.layout().getTypeAllocSize(Slot.getAllocatedType()), S),
      S.number(0));
  if (Size > MaxSlot || Slot.getAlign() > MaxSlot)
    return std::nullopt;
  return Lanes{S.Heap.allocate(Size, Slot.getAlign())};
}

static Outcome address(const Step &S) {
  Lanes Result = S.unknown();
  for (size_t Index = 0; Index < Result.size(); ++Index) {
    auto Operand = [&](unsigned Number) -> const Lane & {
      return S.In[Number][S.type(Number)->isVectorTy() ? Index : 0];
    };
    Lane Pointer = Operand(0);
    bool Valid = true;
    unsigned Number = 1;
    for (auto Part = gep_type_begin(S.I); Part != gep_type_end(S.I); ++Part) {
      const Lane &Position = Operand(Number++);
      const APInt Steps = Position.Bits.sextOrTrunc(64);
      if (StructType *Struct = Part.getStructTypeOrNull())
        Pointer.Bits +=
            bytesOf(S.layout().getStructLayout(Struct)->getElementOffset(
                        Steps.getZExtValue()),
                    S);
      else
        Pointer.Bits +=
            Steps * bytesOf(Part.getSequentialElementStride(S.layout()), S);
      // A small step forward inside an object keeps every promise of the flags.
      Valid &=
          Position.Known &&
          (!S.I.hasPoisonGeneratingFlags() ||
           (Position.Bits.isNonNegative() && Position.Bits.isIntN(24) &&
            S.Heap.contains(Operand(0), 0) && S.Heap.contains(Pointer, 0)));
    }
    Pointer.Bits = Pointer.Bits.getLoBits(S.Heap.bitsFor(S.type()));
    if (Valid)
      Result[Index] = Pointer;
  }
  return Result;
}

/// The alignment that an intrinsic asks of each address that it is given.
static Align alignmentOf(const Step &S, unsigned Pointer, Type *Data) {
  const auto &Call = cast<CallBase>(S.I);
  if (const MaybeAlign Given = Call.getParamAlign(Pointer))
    return *Given;
  const bool IsStrided = S.Name.starts_with("strided");
  const Align Natural = S.layout().getABITypeAlign(
      S.type(Pointer)->isVectorTy() || IsStrided ? Data->getScalarType()
                                                 : Data);
  if (isa<VPIntrinsic>(Call))
    return Natural;
  // Before LLVM 22, an operand gave it.
  return S.type(Pointer + 1)->isIntegerTy()
             ? MaybeAlign(S.number(Pointer + 1)).value_or(Natural)
             : Align(1);
}

/// Every masked and predicated access, one element after the other.
static Outcome accessLanes(const Step &S) {
  const bool Stores = S.type()->isVoidTy(), IsVp = !S.Enabled.empty();
  const bool Packs = S.Name.contains("expand") || S.Name.contains("compress");
  const bool IsStrided = S.Name.starts_with("strided");
  const unsigned Pointer = Stores;
  const bool IsScattered = S.type(Pointer)->isVectorTy();
  Type *Data = Stores ? S.type(0) : S.type();
  const Align Alignment = alignmentOf(S, Pointer, Data);
  const Align OfEach = IsScattered || IsStrided ? Alignment : Align(1);
  if ((IsStrided && !S.In[Pointer + 1][0].Known) ||
      (!IsScattered &&
       !isAligned(Alignment, S.In[Pointer][0].Bits.getZExtValue())))
    return std::nullopt;
  const APInt Stride = IsStrided ? S.In[Pointer + 1][0].Bits.sextOrTrunc(64)
                                 : APInt(64, S.Heap.bitsFor(Data) / 8);

  Lanes Result = Stores || IsVp ? S.unknown() : S.In.back().vec();
  for (size_t Index = 0, Done = 0; Index < countLanes(Data, S.VScale);
       ++Index) {
    const Lane Active = IsVp ? Lane{APInt(1, S.isEnabled(Index))}
                             : S.In[S.In.size() - (Stores ? 1 : 2)][Index];
    if (!Active.Known)
      return std::nullopt;
    if (Active.Bits.isZero())
      continue;
    Lane Address = S.In[Pointer][IsScattered ? Index : 0];
    if (!IsScattered)
      Address.Bits += Stride * (Packs ? Done++ : Index);
    if (Stores) {
      if (!S.Heap.store(Address, Data, S.In[0][Index], OfEach))
        return std::nullopt;
    } else if (const Outcome Loaded = S.Heap.load(Address, Data, 1, OfEach)) {
      Result[Index] = Loaded->front();
    } else {
      return std::nullopt;
    }
  }
  return Result;
}

static Outcome load(const Step &S) {
  const auto *Plain = dyn_cast<LoadInst>(&S.I);
  return Plain ? S.Heap.load(S.In[0][0], S.type(), S.count(), Plain->getAlign())
               : accessLanes(S);
}

static Outcome store(const Step &S) {
  const auto *Plain = dyn_cast<StoreInst>(&S.I);
  if (!Plain)
    return accessLanes(S);
  return S.Heap.store(S.In[1][0], S.type(0), S.In[0], Plain->getAlign())
             ? Outcome(Lanes())
             : std::nullopt;
}

ArrayRef<Semantics> memorySemantics() {
  static constexpr Semantics Rows[] = {
      {"alloca", allocate},
      {"getelementptr", address},
      {"load", load},
      {"store", store},
      {"gather", accessLanes},
      {"scatter", accessLanes},
      {"strided.load", accessLanes},
      {"strided.store", accessLanes},
      {"masked.load", accessLanes},
      {"masked.store", accessLanes},
      {"masked.gather", accessLanes},
      {"masked.scatter", accessLanes},
      {"masked.expandload", accessLanes},
      {"masked.compressstore", accessLanes},
  };
  return Rows;
}

} // namespace lanefuzz
