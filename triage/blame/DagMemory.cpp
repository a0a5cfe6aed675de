// The addresses, the loads and the stores of a DagRun.

#include "support/Random.h"
#include "triage/blame/DagRun.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

/// Stack slots and constants get addresses from here on, this far apart.
constexpr uint64_t PrivateBase = 0x40000000, PrivateStride = 1 << 12;

bool DagRun::isPrivate(uint64_t Address) {
  return Address >= PrivateBase && Address < 2 * PrivateBase;
}

Lane DagRun::byteAt(const Effects &Done, uint64_t Address) const {
  if (const auto Stored = Done.Bytes.find(Address); Stored != Done.Bytes.end())
    return Stored->second.second;
  if (const auto Fixed = Constants.find(Address); Fixed != Constants.end())
    return Fixed->second;
  const StringRef Block = Call.Heap.initial();
  const uint64_t Offset = Address - Call.Heap.base();
  return {APInt(8, static_cast<uint8_t>(Offset < Block.size() && !World
                                            ? Block[Offset]
                                            : stableHash(Address, World))),
          World || !isPrivate(Address)};
}

std::optional<Lanes> DagRun::addressOf(unsigned Term, Type *Ty) {
  const DagTrace::Term &Node = Trace.Terms[Term];
  uint64_t Address = PrivateBase + Term * PrivateStride;
  if (Node.Name.ends_with("FrameIndex") && Node.Numbers[0] >= 0) {
    Address = 2 * PrivateBase - (Node.Numbers[0] + 1) * 64 * PrivateStride;
    Slots[Address] =
        Node.Numbers[1] * (Node.Traits.empty() ? 1 : Nodes.vscale());
  } else if (Node.Name.ends_with("FrameIndex")) {
    // An argument on the stack, which holds whatever memory does.
    Address = 3 * PrivateBase + Node.Numbers[0] * PrivateStride;
  } else if (Node.Name == "ConstantPool" && !Node.Detail.empty()) {
    const std::string Bytes = fromHex(Node.Detail);
    for (const auto &[Offset, Byte] : enumerate(Bytes))
      Constants[Address + Offset] = {APInt(8, static_cast<uint8_t>(Byte))};
  } else if (Node.Name == "GlobalAddress" &&
             Calls.variables().contains(Node.Detail)) {
    Address =
        Calls.base() + Calls.variables().lookup(Node.Detail) + Node.Numbers[0];
  } else {
    return std::nullopt;
  }
  return Lanes{{APInt(64, Address).trunc(widthOf(Ty))}};
}

/// Where byte \p Index of a value of \p Size bytes lies in its integer.
static unsigned bitOf(size_t Index, size_t Size, const DataLayout &Layout) {
  return 8 * (Layout.isBigEndian() ? Size - 1 - Index : Index);
}

MaybeLanes DagRun::load(DagTrace::Value Wanted, const Effects &Done,
                        uint64_t Address, Type *Stored, Type *Ty) {
  const DagTrace::Term &Node = Trace.Terms[Wanted.Term];
  const DataLayout &Layout = Nodes.layout();
  const size_t Size = Layout.getTypeStoreSize(Stored),
               Bits = Layout.getTypeSizeInBits(Stored);
  Packed Whole = {APInt(8 * Size, 0), APInt(8 * Size, 0)};
  for (const size_t Index : seq(Size)) {
    const Lane Byte = byteAt(Done, Address + Index);
    Whole.Bits.insertBits(Byte.Bits, bitOf(Index, Size, Layout));
    Whole.Known.insertBits(Byte.Known ? 255 : 0, bitOf(Index, Size, Layout), 8);
  }
  Lanes Held =
      unpack({Whole.Bits.trunc(Bits), Whole.Known.trunc(Bits)}, Stored, Layout);
  if (Held.size() != countLanes(Ty, 1) ||
      (Ty != Stored && !Ty->isIntOrIntVectorTy()))
    return std::nullopt;
  for (const auto &[Index, Each] : enumerate(Held))
    Each.Bits =
        is_contained(Node.Traits, "sext") ? Each.Bits.sext(widthOf(Ty))
        : is_contained(Node.Traits, "zext")
            ? Each.Bits.zext(widthOf(Ty))
            : fill(Each, widthOf(Ty), stableHash(Wanted.Term, Address, Index))
                  .Bits;
  return Held;
}

bool DagRun::store(Effects &Done, uint64_t Address, Type *Stored,
                   Lanes Written) {
  const DataLayout &Layout = Nodes.layout();
  if (Written.size() != countLanes(Stored, 1) ||
      (Written[0].Bits.getBitWidth() != widthOf(Stored) &&
       !Stored->isIntOrIntVectorTy()))
    return false;
  for (Lane &Each : Written) {
    Each.Bits = Each.Bits.zextOrTrunc(widthOf(Stored));
    Each.Known &= !Each.IsOpenNaN;
  }
  const Packed Whole = pack(Written, Stored, Layout);
  const size_t Size = Layout.getTypeStoreSize(Stored);
  ++Done.Depth;
  for (const size_t Index : seq(Size)) {
    const unsigned Bit = bitOf(Index, Size, Layout);
    Done.Bytes[Address + Index] = {
        Done.Depth,
        {Whole.Bits.zext(8 * Size).extractBits(8, Bit),
         Whole.Known.sext(8 * Size).extractBits(8, Bit).isAllOnes()}};
    if (const auto After = Slots.upper_bound(Address);
        After != Slots.begin() && isPrivate(Address))
      Done.StoredPastSlot |=
          Address + Index - std::prev(After)->first >= std::prev(After)->second;
  }
  return true;
}

std::optional<DagRun::Value> DagRun::access(DagTrace::Value Wanted,
                                            Effects Done,
                                            const NodeValues::Plain &Form) {
  const DagTrace::Term &Node = Trace.Terms[Wanted.Term];
  const bool Stores = Form.Name == "store" || Form.Name == "scatter",
             IsIndexed = Form.Name == "gather" || Form.Name == "scatter";
  if (Form.Data.size() < size_t{1} + Stores + 2 * IsIndexed)
    return std::nullopt;
  const ArrayRef<NodeValues::Operand> Where =
      ArrayRef(Form.Data).drop_front(Stores);
  Type *Ty = Stores ? Form.Data[0].Ty : Nodes.typeOf(Node.Types.front()),
       *Stored = Nodes.typeOf(Node.Detail);
  // An access that updates its pointer has one more result.
  if (!Ty || !Stored ||
      any_of(
          Where.take_front(IsIndexed ? 3 : 1),
          [](const NodeValues::Operand &Each) { return Each.Value.empty(); }) ||
      (!Form.IsActive.empty() && Form.IsActive.size() != countLanes(Ty, 1)) ||
      !Where[0].Value[0].Known || Node.Types.size() != (Stores ? 1 : 2))
    return std::nullopt;
  if (Wanted.Result)
    return Value{{}, std::move(Done)};
  const uint64_t Base = Where[0].Value[0].Bits.getZExtValue();
  if (Form.IsActive.empty() && Stores)
    return store(Done, Base, Node.Name == "store" ? Stored : Ty,
                 Form.Data[0].Value)
               ? std::optional(Value{{}, std::move(Done)})
               : std::nullopt;
  if (Form.IsActive.empty()) {
    const MaybeLanes Read =
        load(Wanted, Done, Base, Node.Name == "load" ? Stored : Ty, Ty);
    return Read ? std::optional(Value{*Read}) : std::nullopt;
  }
  Type *Element = Stored->getScalarType();
  if (widthOf(Element) % 8 != 0)
    return std::nullopt;
  Value Result = {Stores ? Lanes() : unknownValue(Ty, 1)};
  size_t Packed = 0;
  for (const size_t Index : seq(Form.IsActive.size())) {
    if (!Form.IsActive[Index])
      continue;
    uint64_t Offset = (is_contained(Node.Traits, "packed") ? Packed++ : Index) *
                      widthOf(Element) / 8;
    if (IsIndexed) {
      if (Index >= Where[1].Value.size() || !Where[1].Value[Index].Known)
        return std::nullopt;
      const APInt &Place = Where[1].Value[Index].Bits;
      Offset = (is_contained(Node.Traits, "signed") ? Place.getSExtValue()
                                                    : Place.getZExtValue()) *
               Where[2].Value[0].Bits.getZExtValue();
    }
    const MaybeLanes Read = Stores ? std::nullopt
                                   : load(Wanted, Done, Base + Offset, Element,
                                          Ty->getScalarType());
    if (Stores
            ? !store(Done, Base + Offset, Element, {Form.Data[0].Value[Index]})
            : !Read)
      return std::nullopt;
    if (Read)
      Result.Held[Index] = Read->front();
  }
  if (Stores)
    Result.Done = std::move(Done);
  return Result;
}

} // namespace lanefuzz
