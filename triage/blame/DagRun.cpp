#include "triage/blame/DagRun.h"

#include "support/Pattern.h"
#include "support/Random.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/Register.h"
#include <deque>

using namespace llvm;

namespace lanefuzz {

DagRun::DagRun(const DagTrace &Trace, NodeValues &Nodes, const Harness &Calls,
               const Trial &Call, unsigned Variant, unsigned World)
    : Trace(Trace), Nodes(Nodes), Calls(Calls), Call(Call), Variant(Variant),
      World(World) {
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

Lane DagRun::freshLane(Type *Ty, uint64_t Salt) const {
  const unsigned Width = widthOf(Ty);
  const uint64_t Draw = stableHash(World, Salt);
  const APInt Any =
      APInt(128, {stableHash(Draw), stableHash(Draw, 1)}).zextOrTrunc(Width);
  const std::array Edges = {APInt(Width, 0),
                            APInt(Width, 1),
                            APInt::getAllOnes(Width),
                            APInt::getSignMask(Width),
                            APInt::getSignedMaxValue(Width),
                            Any.getLoBits(std::min(Width, 4U))};
  const size_t Choice = Draw / 256 % (2 * Edges.size());
  return {Choice < Edges.size() ? Edges[Choice] : Any};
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
    else if (matches(Each.Name, compiled("(?i)Assert[SZ]ext")) &&
             Each.Operands.size() == 2 &&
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
      Held.push_back(World ? freshLane(Ty, stableHash(Number, Index))
                           : fill(Index < From.size()
                                      ? From[Index]
                                      : Lane{APInt(1, Variant & 1)},
                                  Width, stableHash(Number, Index)));
    if (!Left.empty() && From.size() > Held.size())
      Left.front() = ArrayRef(From).drop_front(Held.size());
    else if (!Left.empty())
      Left.pop_front();
    if (const DagTrace::Term *Promise = Promises[Number]) {
      const APInt Low = Held[0].Bits.trunc(
          widthOf(Nodes.typeOf(Trace.Terms[Promise->Operands[1].Term].Detail)));
      Held[0].Bits = StringRef(Promise->Name).ends_with_insensitive("sext")
                         ? Low.sext(Width)
                         : Low.zext(Width);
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
    Known[New].emplace(*Before).IsAssumed = true;
}

static void join(DagRun::Effects &Into, const DagRun::Effects &Other) {
  for (const auto &[Address, Byte] : Other.Bytes)
    if (auto &Kept = Into.Bytes[Address]; Kept.first < Byte.first)
      Kept = Byte;
  Into.Registers.insert(Other.Registers.begin(), Other.Registers.end());
  Into.Depth = std::max(Into.Depth, Other.Depth);
  Into.StoredPastSlot |= Other.StoredPastSlot;
}

/// Whether the condition of \p Node, if it has one, lacks the form that the
/// target gives to booleans.
static bool isMisled(const DagTrace::Term &Node, ArrayRef<Lane> Condition) {
  const bool WantsOne = is_contained(Node.Traits, "trusts=1");
  return (WantsOne || is_contained(Node.Traits, "trusts=-1")) &&
         any_of(Condition, [&](const Lane &Each) {
           return Each.Known && !Each.Bits.isZero() &&
                  !(WantsOne ? Each.Bits.isOne() : Each.Bits.isAllOnes());
         });
}

static bool beliesClaims(const DagTrace::Term &Node, ArrayRef<Lane> Held) {
  return !Node.Zeros.empty() && any_of(Held, [&](const Lane &Each) {
    const unsigned Width = Each.Bits.getBitWidth();
    return Each.Known && (Each.Bits.intersects(APInt(Width, Node.Zeros, 16)) ||
                          !APInt(Width, Node.Ones, 16).isSubsetOf(Each.Bits) ||
                          Each.Bits.getNumSignBits() < Node.SignBits);
  });
}

std::optional<DagRun::Value> DagRun::apply(DagTrace::Value Wanted, Effects Done,
                                           Operands In) {
  const DagTrace::Term &Node = Trace.Terms[Wanted.Term];
  if (Node.Name == "CopyToReg" && Node.Types[Wanted.Result] == "ch") {
    Done.Registers[In[0].From.Numbers.front()] = In[1].Value;
    return Value{{}, std::move(Done)};
  }
  const std::optional<NodeValues::Plain> Form =
      Nodes.plainFormOf(Node, std::move(In));
  if (!Form)
    return std::nullopt;
  std::optional<Value> Result;
  unsigned Filled = 0;
  if (is_contained({"load", "store", "gather", "scatter"},
                   StringRef(Form->Name)))
    Result = access(Wanted, std::move(Done), *Form);
  else if (MaybeLanes Held = Nodes.compute(
               Node, Wanted.Result, *Form,
               [&](const Lane &Narrow, unsigned Width) {
                 return fill(Narrow, Width, stableHash(Wanted.Term, ++Filled));
               }))
    Result = Value{std::move(*Held)};
  for (size_t Index = 0;
       Result && Index < std::min(Result->Held.size(), Form->IsActive.size());
       ++Index)
    if (Lane &Own = Result->Held[Index]; !Form->IsActive[Index])
      Own = Index < Form->Inactive.size() &&
                    Form->Inactive[Index].Bits.getBitWidth() ==
                        Own.Bits.getBitWidth()
                ? Form->Inactive[Index]
                : Lane{Own.Bits, false};
  return Result;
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
  Value Inherited;
  Effects &Done = Inherited.Done;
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
    if (Given) {
      Inherited.IsAssumed |= Given->IsAssumed;
      Inherited.Misled = Inherited.Misled ? Inherited.Misled : Given->Misled;
      Inherited.Belied = Inherited.Belied ? Inherited.Belied : Given->Belied;
    }
    if (IsChain)
      join(Done, Given->Done);
    else
      In.push_back({From, Ty, Given ? Given->Held : Lanes()});
  }
  if (OnlyPasses)
    return Inherited;
  if (!Inherited.Misled && !In.empty() && isMisled(Node, In[0].Value))
    Inherited.Misled = Wanted.Term;
  std::optional<Value> Own = apply(Wanted, std::move(Done), std::move(In));
  if (!Own)
    return std::nullopt;
  if (!Inherited.Belied && !Inherited.IsAssumed && Wanted.Result == 0 &&
      beliesClaims(Node, Own->Held))
    Inherited.Belied = Wanted.Term;
  Inherited.Held = std::move(Own->Held);
  Inherited.Done = std::move(Own->Done);
  return Inherited;
}

} // namespace lanefuzz
