// Operations on memory and addresses.

#include "execution/reference/Semantics.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace lanefuzz {

static uint64_t bytesOf(TypeSize Size, const Step &S) {
  return Size.getKnownMinValue() * (Size.isScalable() ? S.VScale : 1);
}

static MaybeLanes allocate(const Step &S) {
  const auto &Slot = cast<AllocaInst>(S.I);
  const std::optional<Lane> Pointer = S.Heap.allocate(
      SaturatingMultiply(
          bytesOf(S.layout().getTypeAllocSize(Slot.getAllocatedType()), S),
          S.number(0)),
      Slot.getAlign());
  if (!Pointer)
    return std::nullopt;
  // Such a slot is dead until it is started.
  if (any_of(Slot.users(), [](const User *Each) {
        return cast<Instruction>(Each)->isLifetimeStartOrEnd();
      }))
    S.Heap.restrict(*Pointer, Memory::Access::None);
  return Lanes{*Pointer};
}

static MaybeLanes address(const Step &S) {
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
      // A small step inside an object keeps every promise of the flags.
      Valid &=
          (Operand(0).Known || Operand(0).Region) && Position.Known &&
          (!S.I.hasPoisonGeneratingFlags() ||
           ((Position.Bits.isNonNegative() ||
             !cast<GEPOperator>(S.I).hasNoUnsignedWrap()) &&
            Position.Bits.isSignedIntN(24) && S.Heap.contains(Operand(0), 0) &&
            S.Heap.contains(Pointer, 0)));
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
static MaybeLanes accessLanes(const Step &S) {
  const bool Stores = S.type()->isVoidTy(), IsVp = !S.Enabled.empty();
  const bool Packs = S.Name.contains("expand") || S.Name.contains("compress");
  const bool IsStrided = S.Name.starts_with("strided");
  const unsigned Pointer = Stores;
  const bool IsScattered = S.type(Pointer)->isVectorTy();
  Type *Data = Stores ? S.type(0) : S.type();
  const Align Alignment = alignmentOf(S, Pointer, Data);
  const Align OfEach =
      IsScattered || IsStrided
          ? Alignment
          : commonAlignment(Alignment, S.Heap.bitsFor(Data) / 8);
  if ((IsStrided && !S.In[Pointer + 1][0].Known) ||
      (!IsScattered &&
       !isAligned(Alignment, S.In[Pointer][0].Bits.getZExtValue())))
    return std::nullopt;
  const APInt Stride = IsStrided ? S.In[Pointer + 1][0].Bits.sextOrTrunc(64)
                                 : APInt(64, S.Heap.bitsFor(Data) / 8);

  Lanes Result = Stores || IsVp ? S.unknown() : S.In.back().vec();
  // Lanes that do not lie as an array's elements would can only be reached
  // through the whole vector.
  const unsigned Count = countLanes(Data, S.VScale);
  const bool IsWhole = !IsScattered && !IsStrided && S.Heap.bitsFor(Data) % 8;
  MaybeLanes Whole =
      IsWhole ? S.Heap.load(S.In[Pointer][0], Data, Count, Alignment) : Lanes();
  if (!Whole)
    return std::nullopt;

  for (size_t Index = 0, Done = 0; Index < Count; ++Index) {
    const Lane Active = IsVp ? Lane{APInt(1, S.isEnabled(Index))}
                             : S.In[S.In.size() - (Stores ? 1 : 2)][Index];
    if (!Active.Known)
      return std::nullopt;
    if (Active.Bits.isZero())
      continue;
    if (IsWhole) {
      (Stores ? *Whole : Result)[Index] =
          Stores ? S.In[0][Index] : (*Whole)[Index];
      continue;
    }
    Lane Address = S.In[Pointer][IsScattered ? Index : 0];
    if (!IsScattered)
      Address.Bits += Stride * (Packs ? Done++ : Index);
    if (Stores) {
      if (!S.Heap.store(Address, Data, S.In[0][Index], OfEach))
        return std::nullopt;
    } else if (const MaybeLanes Loaded =
                   S.Heap.load(Address, Data, 1, OfEach)) {
      Result[Index] = Loaded->front();
    } else {
      return std::nullopt;
    }
  }
  if (IsWhole && Stores &&
      !S.Heap.store(S.In[Pointer][0], Data, *Whole, Alignment))
    return std::nullopt;
  return Result;
}

/// It may stop after any lane. LLVM's lowerings stop after the first, or where
/// a vector is split, and the emulator only at a fault.
static MaybeLanes loadUntilFault(const Step &S) {
  Lanes Result = S.unknown();
  Type *Data = S.type()->getStructElementType(0);
  const uint64_t Length = std::min(S.number(2), S.Choice->ReadLimit),
                 Bytes = S.Heap.bitsFor(Data) / 8;
  S.Choice->MostRead = std::max(S.Choice->MostRead, S.number(2));
  Result.back() = {APInt(32, Length)};
  if (!isAligned(cast<CallBase>(S.I).getParamAlign(0).value_or(
                     S.layout().getABITypeAlign(Data)),
                 S.In[0][0].Bits.getZExtValue()))
    return std::nullopt;
  for (size_t Index = 0; Index < Length; ++Index) {
    Lane Address = S.In[0][0];
    Address.Bits += Index * Bytes;
    const MaybeLanes Loaded = S.isEnabled(Index)
                                  ? S.Heap.load(Address, Data, 1, Align())
                                  : Lanes{Result[Index]};
    if (!Loaded)
      return std::nullopt;
    Result[Index] = Loaded->front();
  }
  return Result;
}

/// Calls \p Visit on each scalar and vector of a \p Ty at \p Address, for as
/// long as that returns true.
static bool forEachLeaf(const Step &S, Type *Ty, const Lane &Address,
                        function_ref<bool(Type *, const Lane &)> Visit) {
  if (!hasFields(Ty))
    return Visit(Ty, Address);
  const SmallVector<Type *> Fields = fieldsOf(Ty);
  for (const auto &[Index, Field] : enumerate(Fields)) {
    Lane Part = Address;
    // Each field of a register tuple fills whole registers.
    Part.Bits += Ty->isStructTy()
                     ? bytesOf(S.layout()
                                   .getStructLayout(cast<StructType>(Ty))
                                   ->getElementOffset(Index),
                               S)
                     : bytesOf(S.layout().getTypeStoreSize(Ty), S) /
                           Fields.size() * Index;
    if (!forEachLeaf(S, Field, Part, Visit))
      return false;
  }
  return true;
}

/// Whether a scalable \p Ty has padding for each unit of vscale, somewhere.
static bool hasLoosePadding(const Step &S, Type *Ty) {
  return isa<ScalableVectorType>(Ty) &&
         countLanes(Ty, 1) * S.Heap.bitsFor(Ty) % 8;
}

static MaybeLanes load(const Step &S) {
  const auto *Plain = dyn_cast<LoadInst>(&S.I);
  if (!Plain)
    return accessLanes(S);
  Lanes Result;
  const bool IsDefined =
      S.Heap.contains(S.In[0][0],
                      bytesOf(S.layout().getTypeStoreSize(S.type()), S)) &&
      isAligned(Plain->getAlign(), S.In[0][0].Bits.getZExtValue()) &&
      forEachLeaf(S, S.type(), S.In[0][0],
                  [&](Type *Leaf, const Lane &Address) {
                    const MaybeLanes Part = S.Heap.load(
                        Address, Leaf, countLanes(Leaf, S.VScale),
                        commonAlignment(
                            Plain->getAlign(),
                            (Address.Bits - S.In[0][0].Bits).getZExtValue()));
                    if (Part)
                      append_range(Result, hasLoosePadding(S, Leaf)
                                               ? unknownValue(Leaf, S.VScale)
                                               : *Part);
                    return Part.has_value();
                  });
  return IsDefined ? MaybeLanes(Result) : std::nullopt;
}

static MaybeLanes store(const Step &S) {
  const auto *Plain = dyn_cast<StoreInst>(&S.I);
  if (!Plain)
    return accessLanes(S);
  // All padding becomes unknown.
  const std::string Nothing(bytesOf(S.layout().getTypeStoreSize(S.type(0)), S),
                            '\0');
  ArrayRef<Lane> Rest = S.In[0];
  const bool IsDefined =
      S.Heap.write(S.In[1][0], {Nothing, Nothing}, Plain->getAlign()) &&
      forEachLeaf(S, S.type(0), S.In[1][0],
                  [&](Type *Leaf, const Lane &Address) {
                    const ArrayRef<Lane> Part =
                        Rest.take_front(countLanes(Leaf, S.VScale));
                    Rest = Rest.drop_front(Part.size());
                    return hasLoosePadding(S, Leaf) ||
                           S.Heap.store(Address, Leaf, Part, Align());
                  });
  return IsDefined ? MaybeLanes(Lanes()) : std::nullopt;
}

static MaybeLanes histogram(const Step &S) {
  const StringRef Name = S.Name.split("histogram.").second;
  const Step Update = {S.I, Name, {}, {}, S.VScale, S.Heap};
  Type *Bucket = S.type(1);
  for (const auto &[Pointer, Active] : zip(S.In[0], S.In[2])) {
    if (!Active.Known)
      return std::nullopt;
    if (Active.Bits.isZero())
      continue;
    MaybeLanes Value =
        S.Heap.load(Pointer, Bucket, 1, S.layout().getABITypeAlign(Bucket));
    if (!Value)
      return std::nullopt;
    Value->front() = {
        *findLaneSemantics(Name, false)
             ->Run({Update, {Value->front().Bits, S.In[1][0].Bits}}),
        Value->front().Known && S.In[1][0].Known};
    if (!S.Heap.store(Pointer, Bucket, *Value, Align()))
      return std::nullopt;
  }
  return Lanes();
}

static MaybeLanes independentLanes(const Step &S) {
  const Lane &From = S.In[0][0], &To = S.In[1][0];
  const uint64_t Size = S.number(2);
  // No difference of such addresses wraps.
  const unsigned Far = S.Heap.bitsFor(S.type(0)) - 1;
  const int64_t Distance = (To.Bits - From.Bits).getSExtValue();
  if (!From.Known || !To.Known || !From.Bits.isIntN(Far) ||
      !To.Bits.isIntN(Far) || Size == 0 || std::abs(Distance) % Size)
    return S.unknown();
  const bool AllPass = S.Name.contains("war") ? Distance <= 0 : Distance == 0;
  Lanes Result;
  for (uint64_t Index = 0; Index < S.count(); ++Index)
    Result.push_back(S.integer(AllPass || Index < std::abs(Distance) / Size));
  return Result;
}

ArrayRef<Semantics> memorySemantics() {
  static constexpr Semantics Rows[] = {
      {"alloca", allocate},
      {"getelementptr", address},
      {"load", load},
      {"store", store},
      {"addrspacecast",
       [](const Step &S) -> MaybeLanes { return S.In[0].vec(); }},
      {"load.ff", loadUntilFault},
      {"vector.histogram.add", histogram},
      {"vector.histogram.uadd.sat", histogram},
      {"vector.histogram.umax", histogram},
      {"vector.histogram.umin", histogram},
      {"loop.dependence.war.mask", independentLanes},
      {"loop.dependence.raw.mask", independentLanes},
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
