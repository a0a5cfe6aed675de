#include "execution/reference/Memory.h"

using namespace llvm;

namespace lanefuzz {

APInt Memory::read(StringRef From) const {
  const std::string Ordered = Layout->isBigEndian()
                                  ? std::string(From.rbegin(), From.rend())
                                  : From.str();
  APInt Value = APInt::getZero(8 * From.size());
  LoadIntFromMemory(Value, StringRef(Ordered).bytes_begin(), From.size());
  return Value;
}

/// Bits that pad a byte become 0.
void Memory::put(const APInt &Value, std::string &To, size_t Offset) const {
  const unsigned Size = divideCeil(Value.getBitWidth(), 8U);
  StoreIntToMemory(Value, reinterpret_cast<uint8_t *>(&To[Offset]), Size);
  if (Layout->isBigEndian())
    std::reverse(&To[Offset], &To[Offset] + Size);
}

Type *Memory::asData(Type *Ty) const {
  Type *Element = Ty->getScalarType();
  return Element->isPointerTy() ? Layout->getIntPtrType(Element) : Element;
}

/// Lanes that are not whole bytes are accessed as one integer, so poison in one
/// of them may spread to all.
static Packed asAccessed(Packed Value, Type *Ty) {
  if (widthOf(Ty) % 8 && !Value.Known.isAllOnes())
    Value.Known.clearAllBits();
  return Value;
}

Memory::Memory(const DataLayout &Layout, size_t Size,
               std::function<APInt(Type *)> Draw)
    : Layout(&Layout), Draw(std::move(Draw)), Regions(1), Initial(Size, Filler),
      Bytes(Initial), Known(Size, '\xFF'), Touched(Size) {}

unsigned Memory::addRegion(size_t Offset, size_t Size) {
  Regions.emplace_back(Base + Offset, Base + Offset + Size);
  return Regions.size() - 1;
}

Lane Memory::allocate(size_t Size, Align Alignment) {
  // Aligned as promised, and no better.
  const size_t Offset =
      alignTo(Bytes.size(), 2 * Alignment.value()) + Alignment.value();
  Bytes.resize(Offset + Size);
  Known.resize(Offset + Size);
  Touched.resize(Offset + Size, true);
  return {APInt(64, Base + Offset), false, addRegion(Offset, Size)};
}

bool Memory::contains(const Lane &Pointer, size_t Size) const {
  const auto [Begin, End] = Regions[Pointer.Region];
  const uint64_t Address = Pointer.Bits.getZExtValue();
  return Pointer.Region && Address >= Begin && Address <= End &&
         Size <= End - Address;
}

std::optional<size_t> Memory::offsetOf(const Lane &Pointer, size_t Size,
                                       Align Alignment) const {
  const uint64_t Address = Pointer.Bits.getZExtValue();
  if (!contains(Pointer, Size) || !isAligned(Alignment, Address))
    return std::nullopt;
  return Address - Base;
}

std::optional<Lanes> Memory::load(const Lane &Pointer, Type *Ty, unsigned Count,
                                  Align Alignment) {
  const size_t Bits = size_t{Count} * bitsFor(Ty), Size = divideCeil(Bits, 8U);
  const std::optional<size_t> Offset = offsetOf(Pointer, Size, Alignment);
  if (!Offset)
    return std::nullopt;

  Type *Unit = widthOf(Ty) % 8 ? Type::getInt8Ty(Ty->getContext()) : asData(Ty);
  const size_t Stride = widthOf(Unit) / 8;
  for (size_t At = *Offset; At < *Offset + Size; At += Stride) {
    bool IsFresh = true;
    for (size_t Byte = At; Byte < At + Stride; ++Byte) {
      IsFresh &= !Touched[Byte];
      Touched[Byte] = true;
    }
    if (IsFresh) {
      const APInt Value = Draw(Unit);
      put(Value, Initial, At);
      put(Value, Bytes, At);
    }
  }
  // A value with padding is defined only if it was stored with the same type.
  if (Bits % 8)
    return Lanes(Count, unknownLane(Ty));
  return decode(StringRef(Bytes).substr(*Offset, Size),
                StringRef(Known).substr(*Offset, Size), Ty);
}

Lanes Memory::decode(StringRef Stored, StringRef Mask, Type *Ty) const {
  Lanes Value =
      unpack(asAccessed({read(Stored), read(Mask)}, Ty), asData(Ty), *Layout);
  for (Lane &Each : Value)
    Each.Bits = Each.Bits.zext(widthOf(Ty));
  return Value;
}

bool Memory::store(const Lane &Pointer, Type *Ty, ArrayRef<Lane> Value,
                   Align Alignment) {
  const size_t Size = divideCeil(Value.size() * bitsFor(Ty), 8U);
  const std::optional<size_t> Offset = offsetOf(Pointer, Size, Alignment);
  if (!Offset)
    return false;
  const Packed Whole = asAccessed(pack(Value, asData(Ty), *Layout), Ty);
  put(Whole.Bits, Bytes, *Offset);
  put(Whole.Known, Known, *Offset);
  for (size_t Byte = *Offset; Byte < *Offset + Size; ++Byte)
    Touched[Byte] = true;
  return true;
}

} // namespace lanefuzz
