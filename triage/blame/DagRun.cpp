#include "triage/blame/DagRun.h"

#include "support/Pattern.h"
#include "support/Random.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/Register.h"
#include <deque>

using namespace llvm;

namespace lanefuzz {

/// Stack slots and constants get addresses from here on, this far apart.
constexpr uint64_t PrivateBase = 0x40000000, PrivateStride = 1 << 12;

bool DagRun::isPrivate(uint64_t Address) {
  return Address >= PrivateBase && Address < 2 * PrivateBase;
}

DagRun::DagRun(const DagTrace &Trace, NodeValues &Nodes, const Harness &Calls,
               const Trial &Call, unsigned Variant)
    : Trace(Trace), Nodes(Nodes), Calls(Calls), Call(Call), Variant(Variant) {
  loadArguments();
}

Lane DagRun::fill(const Lane &Narrow, unsigned Width, uint64_t Salt) const {
  Lane Wide = Narrow;
  const unsigned Own = Narrow.Bits.getBitWidth();
  Wide.Bits = Variant == 2 ? Narrow.Bits.sextOrTrunc(Width)
                           : Narrow.Bits.zextOrTrunc(Width);
  for (unsigned Bit = Own; Bit < Width && Variant != 0 && Variant != 2; ++Bit)
    Wide.Bits.setBitVal(Bit,
                        Variant == 1 || stableHash(Variant, Salt, Bit) & 16);
  return Wide;
}

/// Registers are numbered in the order of the arguments. Where that says too
/// little, the values are wrong but still serve to compare two terms.
void DagRun::loadArguments() {
  std::map<int64_t, Type *> Types;
  std::map<int64_t, const DagTrace::Term *> Promises;
  auto RegisterOf = [&](const DagTrace::Term &Copy) {
    return Trace.Terms[Copy.Operands[1].Term].Numbers.front();
  };
  for (const DagTrace::Term &Each : Trace.Terms)
    if (Each.Name == "CopyFromReg" && Register(RegisterOf(Each)).isVirtual())
      Types.try_emplace(RegisterOf(Each), Nodes.typeOf(Each.Types.front()));
    else if (matches(Each.Name, compiled("Assert[SZ]ext")) &&
             Trace.Terms[Each.Operands[0].Term].Name == "CopyFromReg")
      Promises.try_emplace(RegisterOf(Trace.Terms[Each.Operands[0].Term]),
                           &Each);

  std::deque<Lanes> Left;
  std::vector<ArrayRef<Lane>> Rest(Call.Arguments.begin(),
                                   Call.Arguments.end());
  for (const Harness::Slot &Place : Calls.slots())
    if (Place.Parameter) {
      ArrayRef<Lane> &From = Rest[Place.Parameter->getArgNo()];
      Left.push_back(From.take_front(countLanes(Place.Ty, Call.VScale)));
      From = From.drop_front(Left.back().size());
    }
  for (const auto &[Number, Ty] : Types) {
    if (!Ty)
      continue;
    const unsigned Width = widthOf(Ty);
    Lanes &Held = Incoming[Number];
    const Lanes Spare = {{APInt(8, stableHash(Number) % 7)}};
    Lanes From = Left.empty() ? Spare : Left.front();
    // A wide integer comes in parts, the low one first.
    if (const APInt Bits = From[0].Bits;
        Bits.getBitWidth() > Width &&
        (Bits.getBitWidth() > 64 || Bits.getActiveBits() > Width)) {
      From[0].Bits = Bits.trunc(Width);
      From.insert(From.begin() + 1,
                  {Bits.lshr(Width).trunc(Bits.getBitWidth() - Width)});
    }
    for (const size_t Index : seq(countLanes(Ty, 1)))
      Held.push_back(
          fill(Index < From.size() ? From[Index] : Lane{APInt(1, Variant & 1)},
               Width, stableHash(Number, Index)));
    if (!Left.empty() && From.size() > Held.size())
      Left.front() = ArrayRef(From).drop_front(Held.size());
    else if (!Left.empty())
      Left.pop_front();
    if (const DagTrace::Term *Promise = Promises[Number]) {
      const APInt Low = Held[0].Bits.trunc(
          widthOf(Nodes.typeOf(Trace.Terms[Promise->Operands[1].Term].Detail)));
      Held[0].Bits =
          Promise->Name == "AssertSext" ? Low.sext(Width) : Low.zext(Width);
    }
  }
}

const DagRun::Value *DagRun::valueOf(DagTrace::Value Wanted) {
  const auto [Entry, IsNew] = Known.try_emplace(Wanted);
  // Each chain holds all that was stored before it, so this grows as a square.
  constexpr size_t MaxKept = 100000;
  if (IsNew && Wanted.Term && Kept < MaxKept) {
    Entry->second = compute(Wanted);
    if (Entry->second)
      Kept += Entry->second->Held.size() + Entry->second->Done.Bytes.size();
    const DagTrace::Term &Node = Trace.Terms[Wanted.Term];
    if (Node.Former && Trace.Terms[Node.Former].Types == Node.Types)
      inherit(Wanted, {Node.Former, Wanted.Result});
  }
  return Entry->second ? &*Entry->second : nullptr;
}

void DagRun::inherit(DagTrace::Value New, DagTrace::Value Old) {
  if (const Value *Before = valueOf(New) ? nullptr : valueOf(Old))
    Known[New] = *Before;
}

Lane DagRun::byteAt(const Effects &Done, uint64_t Address) const {
  if (const auto Stored = Done.Bytes.find(Address); Stored != Done.Bytes.end())
    return Stored->second.second;
  if (const auto Fixed = Constants.find(Address); Fixed != Constants.end())
    return Fixed->second;
  const StringRef Block = Call.Heap.initial();
  const uint64_t Offset = Address - Call.Heap.base();
  return {APInt(8, static_cast<uint8_t>(Offset < Block.size()
                                            ? Block[Offset]
                                            : stableHash(Address))),
          !isPrivate(Address)};
}

std::optional<Lanes> DagRun::addressOf(unsigned Term, Type *Ty) {
  const DagTrace::Term &Node = Trace.Terms[Term];
  uint64_t Address = PrivateBase + Term * PrivateStride;
  if (Node.Name.ends_with("FrameIndex") && Node.Numbers[0] >= 0) {
    Address = 2 * PrivateBase - (Node.Numbers[0] + 1) * 64 * PrivateStride;
    Slots[Address] =
        Node.Numbers[1] * (Node.Traits.empty() ? 1 : Nodes.vscale());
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

std::optional<DagRun::Value> DagRun::load(DagTrace::Value Wanted,
                                          const Effects &Done, uint64_t Address,
                                          Type *Stored) {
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
  Type *Ty = Nodes.typeOf(Node.Types.front());
  if (!Ty || Held.size() != countLanes(Ty, 1) ||
      (Ty != Stored && !Ty->isIntOrIntVectorTy()))
    return std::nullopt;
  for (const auto &[Index, Each] : enumerate(Held))
    Each.Bits =
        is_contained(Node.Traits, "sext") ? Each.Bits.sext(widthOf(Ty))
        : is_contained(Node.Traits, "zext")
            ? Each.Bits.zext(widthOf(Ty))
            : fill(Each, widthOf(Ty), stableHash(Wanted.Term, Index)).Bits;
  return Value{Held};
}

std::optional<DagRun::Value> DagRun::access(DagTrace::Value Wanted,
                                            Effects Done, const Operands &In) {
  const DagTrace::Term &Node = Trace.Terms[Wanted.Term];
  const bool Stores = Node.Name.ends_with("store"),
             IsMasked = Node.Name.starts_with("masked");
  Type *Stored = Nodes.typeOf(Node.Detail);
  const Lane &Pointer = In[Stores].Value.front();
  const DataLayout &Layout = Nodes.layout();
  // An indexed access has one more result.
  if (!Stored || !Pointer.Known || Node.Types.size() != (Stores ? 1 : 2) ||
      is_contained(Node.Traits, "packed") ||
      (IsMasked && widthOf(Stored) % 8 != 0))
    return std::nullopt;
  const uint64_t Address = Pointer.Bits.getZExtValue();
  auto IsOn = [&](size_t Lane) {
    return !IsMasked || In[Stores + 2].Value[Lane].Bits[0];
  };
  if (!Stores) {
    std::optional<Value> Read =
        Wanted.Result ? Value{{}, Done} : load(Wanted, Done, Address, Stored);
    for (size_t Index = 0; Read && Index < Read->Held.size(); ++Index)
      if (!IsOn(Index))
        Read->Held[Index] = In[3].Value[Index];
    return Read;
  }
  Lanes Written = In[0].Value;
  if (Written.size() != countLanes(Stored, 1) ||
      (In[0].Ty != Stored && !Stored->isIntOrIntVectorTy()))
    return std::nullopt;
  for (Lane &Each : Written)
    Each.Bits = Each.Bits.zextOrTrunc(widthOf(Stored));
  const Packed Whole = pack(Written, Stored, Layout);
  const size_t Size = Layout.getTypeStoreSize(Stored);
  ++Done.Depth;
  for (const size_t Index : seq(Size)) {
    if (!IsOn(Index * Written.size() / Size))
      continue;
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
  return Value{{}, std::move(Done)};
}

static void join(DagRun::Effects &Into, const DagRun::Effects &Other) {
  for (const auto &[Address, Byte] : Other.Bytes)
    if (auto &Kept = Into.Bytes[Address]; Kept.first < Byte.first)
      Kept = Byte;
  Into.Registers.insert(Other.Registers.begin(), Other.Registers.end());
  Into.Depth = std::max(Into.Depth, Other.Depth);
  Into.StoredPastSlot |= Other.StoredPastSlot;
}

std::optional<DagRun::Value> DagRun::compute(DagTrace::Value Wanted) {
  static const RE2 Passes(
      R"((?i)entrytoken|tokenfactor|copyfromreg|strict_.*|callseq_.*|lifetime.*|br|brcond|br_cc|.*::(ret\w*|call|tc_return|tail|br\w+|[ct]bn?z))");
  const DagTrace::Term &Node = Trace.Terms[Wanted.Term];
  const bool WantsChain = Node.Types[Wanted.Result] == "ch";
  if (Node.Name == "CopyFromReg" && !WantsChain) {
    const auto Held =
        Incoming.find(Trace.Terms[Node.Operands[1].Term].Numbers.front());
    return Held == Incoming.end() ? std::nullopt
                                  : std::optional(Value{Held->second});
  }
  if (const MaybeLanes Address =
          addressOf(Wanted.Term, Nodes.typeOf(Node.Types.front())))
    return Value{*Address};
  const bool OnlyPasses = WantsChain && matches(Node.Name, Passes);
  Effects Done;
  Operands In;
  for (const DagTrace::Value Each : Node.Operands) {
    const DagTrace::Term &From = Trace.Terms[Each.Term];
    if (!Each.Term)
      return std::nullopt;
    Type *Ty = From.Name == "Register" ? nullptr
                                       : Nodes.typeOf(From.Types[Each.Result]);
    // Conditions, types and blocks have the type of a chain too.
    const bool IsChain = From.Types[Each.Result] == "ch" &&
                         (!From.Operands.empty() || From.Name == "EntryToken");
    const bool IsNeeded = IsChain || (Ty && !OnlyPasses);
    const Value *Given = IsNeeded ? valueOf(Each) : nullptr;
    if (IsNeeded && !Given)
      return std::nullopt;
    if (IsChain)
      join(Done, Given->Done);
    else
      In.push_back({From, Ty, Given ? Given->Held : Lanes()});
  }
  if (OnlyPasses)
    return Value{{}, std::move(Done)};
  if (Node.Name == "CopyToReg" && WantsChain) {
    Done.Registers[In[0].From.Numbers.front()] = In[1].Value;
    return Value{{}, std::move(Done)};
  }
  if (matches(Node.Name, compiled("(masked_)?(load|store)")))
    return access(Wanted, std::move(Done), In);
  unsigned Filled = 0;
  const MaybeLanes Held = Nodes.compute(
      Node, Wanted.Result, In, [&](const Lane &Narrow, unsigned Width) {
        return fill(Narrow, Width, stableHash(Wanted.Term, ++Filled));
      });
  return Held ? std::optional(Value{*Held}) : std::nullopt;
}

} // namespace lanefuzz
