#include "execution/reference/Memory.h"

#include "support/Random.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace lanefuzz {

/// Lanes that are not whole bytes are accessed as one integer, so poison in one
/// of them may spread to all.
static Packed asAccessed(Packed Value, Type *Ty) {
  if (widthOf(Ty) % 8 && !Value.Known.isAllOnes())
    Value.Known.clearAllBits();
  return Value;
}

Memory::Memory(const DataLayout &Layout, size_t Size,
               std::function<Lane(Type *)> Draw, uint64_t Base)
    : Layout(&Layout), Base(Base), Draw(std::move(Draw)), Regions(1),
      Initial(Size, Filler), Now{Initial, std::string(Size, '\xFF')},
      Touched(Size) {}

Type *Memory::asData(Type *Ty) const {
  Type *Element = Ty->getScalarType();
  return Element->isPointerTy() ? Layout->getIntPtrType(Element) : Element;
}

Memory::Span Memory::encode(ArrayRef<Lane> Value, Type *Ty) const {
  auto BytesOf = [&](const APInt &Number) {
    std::string Bytes(divideCeil(Number.getBitWidth(), 8U), '\0');
    StoreIntToMemory(Number, reinterpret_cast<uint8_t *>(Bytes.data()),
                     Bytes.size());
    if (Layout->isBigEndian())
      std::reverse(Bytes.begin(), Bytes.end());
    return Bytes;
  };
  const Packed Whole = asAccessed(pack(Value, asData(Ty), *Layout), Ty);
  return {BytesOf(Whole.Bits), BytesOf(Whole.Known)};
}

Lanes Memory::decode(StringRef Stored, StringRef Mask, Type *Ty) const {
  auto NumberOf = [&](StringRef Bytes) {
    const std::string Ordered =
        Layout->isBigEndian()
            ? std::string(std::reverse_iterator(Bytes.end()),
                          std::reverse_iterator(Bytes.begin()))
            : Bytes.str();
    APInt Number = APInt::getZero(8 * Bytes.size());
    LoadIntFromMemory(Number, StringRef(Ordered).bytes_begin(), Bytes.size());
    return Number;
  };
  Lanes Value = unpack(asAccessed({NumberOf(Stored), NumberOf(Mask)}, Ty),
                       asData(Ty), *Layout);
  for (Lane &Each : Value)
    Each.Bits = Each.Bits.zext(widthOf(Ty));
  return Value;
}

unsigned Memory::addRegion(size_t Offset, size_t Size) {
  Regions.push_back({Base + Offset, Base + Offset + Size});
  return Regions.size() - 1;
}

std::optional<Lane> Memory::allocate(uint64_t Size, Align Alignment) {
  // The guest's stack has room for this, and for spills.
  constexpr uint64_t MaxTotal = 1 << 20;
  // Aligned as promised, and no better.
  const uint64_t Offset =
      alignTo(Touched.size(), 2 * Alignment.value()) + Alignment.value();
  if (Size > MaxTotal || Offset + Size - Initial.size() > MaxTotal)
    return std::nullopt;
  Now.Bytes.resize(Offset + Size);
  Now.Known.resize(Offset + Size);
  Touched.resize(Offset + Size, true);
  const unsigned Number = addRegion(Offset, Size);
  Regions[Number].Alignment = Alignment;
  return Lane{APInt(64, Base + Offset), false, Number};
}

unsigned Memory::exposedRegionAt(uint64_t Address) const {
  const auto Found = find_if(Regions, [&](const Region &Each) {
    return Each.IsExposed && Address >= Each.Begin && Address < Each.End;
  });
  return Found == Regions.end() ? 0 : Found - Regions.begin();
}

void Memory::startProgram() {
  Initial = Now.Bytes.substr(0, Initial.size());
  InitialValues = Values;
  InitialRegions = Regions.size();
}

void Memory::rewind() {
  Now = {Initial, std::string(Initial.size(), '\xFF')};
  Touched.resize(Initial.size());
  Regions.resize(InitialRegions);
  Values = InitialValues;
}

void Memory::agreeWith(const Memory &Other) {
  for (size_t At = 0; At < Initial.size(); ++At)
    Now.Known[At] = static_cast<char>(Now.Bytes[At] == Other.Now.Bytes[At]
                                          ? Now.Known[At] & Other.Now.Known[At]
                                          : 0);
  Values.clear();
}

std::vector<Memory::Sum> Memory::sums() const {
  std::vector<Sum> Found;
  for (const auto &[Offset, Stored] : Values)
    if (const std::optional<APInt> Total =
            Stored.Value[0].Of.Result ? sumOf(Stored.Value) : std::nullopt;
        Total && Offset < Initial.size())
      Found.push_back({Offset, Stored.Element,
                       static_cast<unsigned>(Stored.Value.size()),
                       Stored.Value[0].Of.Width, *Total});
  return Found;
}

std::vector<Memory::Twins> Memory::twins() const {
  std::vector<Twins> Found;
  SmallDenseMap<unsigned, std::pair<size_t, size_t>> First;
  for (const auto &[Offset, Stored] : Values)
    if (const unsigned Frozen = Stored.Value[0].Frozen;
        Frozen && Stored.Value.size() == 1 && Offset < Initial.size())
      if (const auto [Known, IsNew] =
              First.try_emplace(Frozen, Offset, Stored.Size);
          !IsNew && Known->second.second == Stored.Size)
        Found.push_back({Known->second.first, Offset, Stored.Size});
  return Found;
}

bool Memory::hasKnownChange() const {
  for (size_t At = 0; At < Initial.size(); At += sizeof(uint64_t))
    if ((support::endian::read64le(&Initial[At]) ^
         support::endian::read64le(&Now.Bytes[At])) &
        support::endian::read64le(&Now.Known[At]))
      return true;
  return !sums().empty() || !twins().empty();
}

void Memory::restrict(const Lane &Pointer, Access Most) {
  Regions[Pointer.Region].Allows = Most;
  const auto [Start, Size] = regionOf(Pointer);
  if (Most == Access::Write)
    write(Start, {std::string(Size, '\0'), std::string(Size, '\0')}, Align());
}

std::pair<Lane, size_t> Memory::regionOf(const Lane &Pointer) const {
  const Region &Home = Regions[Pointer.Region];
  return {{APInt(64, Home.Begin), Pointer.Known, Pointer.Region},
          Home.End - Home.Begin};
}

bool Memory::contains(const Lane &Pointer, size_t Size) const {
  const Region &Home = Regions[Pointer.Region];
  const uint64_t Address = Pointer.Bits.getZExtValue();
  return Pointer.Region && Address >= Home.Begin && Address <= Home.End &&
         Size <= Home.End - Address;
}

std::optional<size_t> Memory::offsetOf(const Lane &Pointer, size_t Size,
                                       Align Alignment, Access Wanted) {
  const uint64_t Address = Pointer.Bits.getZExtValue();
  Region &Home = Regions[Pointer.Region];
  MetDeadSlot |= Home.Allows == Access::None && Size > 0;
  if (!contains(Pointer, Size) || !isAligned(Alignment, Address) ||
      Home.Allows < Wanted)
    return std::nullopt;
  const size_t Offset = Address - Base;
  Home.Used = {std::min(Home.Used.Begin, Offset),
               std::max(Home.Used.End, Offset + Size),
               std::max(Home.Used.Alignment, Alignment)};
  return Offset;
}

void Memory::remember(size_t Offset, Type *Ty, ArrayRef<Lane> Value) {
  const size_t Bits = bitsFor(Ty);
  if (Ty->isPtrOrPtrVectorTy())
    for (const auto &[Index, Each] : enumerate(Value))
      Values[Offset + Index * Bits / 8] = {asData(Ty), Bits / 8, {Each}};
  else if (Value.size() * Bits % 8
               ? allKnown(Value)
               : !Value.empty() && Value[0].Of.Result && Bits % 8 == 0)
    Values[Offset] = {asData(Ty), divideCeil(Value.size() * Bits, 8U),
                      Value.vec()};
  else if (Bits % 8 == 0)
    for (const auto &[Index, Each] : enumerate(Value))
      if (Each.Frozen)
        Values[Offset + Index * Bits / 8] = {asData(Ty), Bits / 8, {Each}};
}

void Memory::fill(size_t Offset, Type *Element, unsigned Count) {
  bool IsFresh = true;
  for (size_t Byte = 0; Byte < divideCeil(Count * bitsFor(Element), 8U);
       ++Byte) {
    IsFresh &= !Touched[Offset + Byte];
    Touched[Offset + Byte] = true;
  }
  if (!IsFresh)
    return;
  Lanes Value(Count);
  for (Lane &Each : Value)
    Each = Draw(Element);
  const std::string Bytes = encode(Value, Element).Bytes;
  copy(Bytes, &Initial[Offset]);
  copy(Bytes, &Now.Bytes[Offset]);
  remember(Offset, Element, Value);
  if (const auto Made = Values.find(Offset); Made != Values.end())
    InitialValues.insert(*Made);
}

std::optional<Lanes> Memory::load(const Lane &Pointer, Type *Ty, unsigned Count,
                                  Align Alignment) {
  const size_t Width = bitsFor(Ty), Size = divideCeil(Count * Width, 8U);
  const std::optional<size_t> Offset =
      offsetOf(Pointer, Size, Alignment, Access::Read);
  if (!Offset)
    return std::nullopt;
  for (size_t At = 0; At < Size; At += Width % 8 ? Size : Width / 8)
    fill(*Offset + At, Ty->getScalarType(), Width % 8 ? Count : 1);

  auto Recall = [&](size_t At, size_t Wanted) -> const Lanes * {
    const auto Found = Values.find(At);
    return Found != Values.end() && Found->second.Element == asData(Ty) &&
                   Found->second.Value.size() == Wanted
               ? &Found->second.Value
               : nullptr;
  };
  if (Count * Width % 8)
    return Recall(*Offset, Count) ? *Recall(*Offset, Count)
                                  : Lanes(Count, unknownLane(Ty));
  Lanes Value = decode(StringRef(Now.Bytes).substr(*Offset, Size),
                       StringRef(Now.Known).substr(*Offset, Size), Ty);
  for (size_t Index = 0; Ty->isPtrOrPtrVectorTy() && Index < Count; ++Index)
    if (const Lanes *Stored = Recall(*Offset + Index * Width / 8, 1))
      Value[Index] = Stored->front();
  return Value;
}

bool Memory::store(const Lane &Pointer, Type *Ty, ArrayRef<Lane> Value,
                   Align Alignment) {
  Span Data = encode(Value, Ty);
  // Of the address of a stack slot, the bits are known that its alignment
  // decides.
  if (Ty->isPointerTy() && Value.size() == 1 && isOnStack(Value[0])) {
    const size_t Lowest = Layout->isBigEndian() ? Data.Known.size() - 1 : 0;
    const uint64_t Mask =
        std::min<uint64_t>(Regions[Value[0].Region].Alignment.value(), 256) - 1;
    Data.Known[Lowest] = static_cast<char>(Mask);
    Data.Bytes[Lowest] = static_cast<char>(Value[0].Bits.getZExtValue() & Mask);
  }
  if (!write(Pointer, Data, Alignment))
    return false;
  remember(Pointer.Bits.getZExtValue() - Base, Ty, Value);
  return true;
}

std::optional<Memory::Span> Memory::read(const Lane &Pointer, size_t Size,
                                         Align Alignment) {
  const std::optional<size_t> Offset =
      offsetOf(Pointer, Size, Alignment, Access::Read);
  if (!Offset)
    return std::nullopt;
  // What is read as bytes gets a pattern, which no draw is spent on.
  for (size_t At = *Offset; At < *Offset + Size; ++At)
    if (!Touched[At]) {
      Touched[At] = true;
      Initial[At] = Now.Bytes[At] = static_cast<char>(stableHash(At));
    }
  return Span{Now.Bytes.substr(*Offset, Size), Now.Known.substr(*Offset, Size)};
}

bool Memory::write(const Lane &Pointer, const Span &Data, Align Alignment) {
  const size_t Size = Data.Bytes.size();
  const std::optional<size_t> Offset =
      offsetOf(Pointer, Size, Alignment, Access::Write);
  if (!Offset)
    return false;
  copy(Data.Bytes, &Now.Bytes[*Offset]);
  copy(Data.Known, &Now.Known[*Offset]);
  std::fill_n(Touched.begin() + static_cast<ptrdiff_t>(*Offset), Size, true);
  // No value that is remembered is longer than this.
  constexpr size_t Longest = 1 << 15;
  for (auto Each = Values.lower_bound(*Offset - std::min(*Offset, Longest));
       Each != Values.end() && Each->first < *Offset + Size;)
    Each = *Offset < Each->first + Each->second.Size ? Values.erase(Each)
                                                     : std::next(Each);
  return true;
}

} // namespace lanefuzz
