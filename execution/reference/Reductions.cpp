// Operations that turn a vector into a scalar.

#include "execution/reference/Semantics.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz {

std::optional<APInt> sumOf(ArrayRef<Lane> Value) {
  const bool IsShared = Value[0].Of.Result != 0;
  APInt Sum = APInt::getZero(Value[0].Bits.getBitWidth());
  for (const auto &[Index, Each] : enumerate(Value)) {
    if (IsShared ? Each.Of != Lane::Share{Value[0].Of.Result,
                                          static_cast<uint16_t>(Index),
                                          static_cast<uint16_t>(Value.size()),
                                          Value[0].Of.Width}
                 : !Each.Known)
      return std::nullopt;
    Sum += Each.Bits;
  }
  return Sum;
}

/// The lanes of a result that adds up to both operands.
static MaybeLanes reducePartly(const Step &S) {
  static uint16_t Results = 0;
  Lanes Result = S.unknown();
  const std::optional<APInt> A = sumOf(S.In[0]), B = sumOf(S.In[1]);
  if (!A || !B)
    return Result;
  Results = Results % UINT16_MAX + 1;
  for (const auto &[Index, Each] : enumerate(Result))
    Each.Of = {Results, static_cast<uint16_t>(Index),
               static_cast<uint16_t>(Result.size()),
               static_cast<uint16_t>(S.type()->getScalarSizeInBits())};
  Result[0].Bits = *A + *B;
  if (Result.size() == 1)
    Result[0] = {Result[0].Bits};
  return Result;
}

std::optional<Lanes> addShares(const Step &S) {
  if (S.I.getOpcode() != Instruction::Add || S.I.hasPoisonGeneratingFlags() ||
      !(S.In[0][0].Of.Result || S.In[1][0].Of.Result))
    return std::nullopt;
  return reducePartly(S);
}

/// In order of the lanes. applyFastMath() deals with the flag that allows
/// another.
static MaybeLanes reduce(const Step &S) {
  const StringRef Kind = S.Name.rsplit('.').second;
  const StringRef Name = StringSwitch<StringRef>(Kind)
                             .Case("fmin", "minnum")
                             .Case("fmax", "maxnum")
                             .Case("fminimum", "minimum")
                             .Case("fmaximum", "maximum")
                             .Case("fminimumnum", "minimumnum")
                             .Case("fmaximumnum", "maximumnum")
                             .Default(Kind);
  const LaneSemantics *Row = findLaneSemantics(Name, Kind.front() == 'f');
  const Step Pair = {S.I, Name, {}, {}, S.VScale, S.Heap, S.Rounding};
  if (const auto Sum =
          Name == "add" && S.In.size() == 1 ? sumOf(S.In[0]) : std::nullopt)
    return Lanes{{*Sum}};

  const bool HasStart = !S.type(0)->isVectorTy();
  const ArrayRef<Lane> Elements = S.In[HasStart];
  Lane Total = S.In[0][0];
  for (size_t Index = !HasStart; Index < Elements.size(); ++Index) {
    if (!S.isEnabled(Index))
      continue;
    const LaneResult Next =
        Total.Known && Elements[Index].Known
            ? Row->Run({Pair, {Total.Bits, Elements[Index].Bits}})
            : std::nullopt;
    if (!Next)
      return S.unknown();
    Total.Bits = *Next;
  }
  return Lanes{Total};
}

static MaybeLanes firstNonZero(const Step &S) {
  if (!allKnown(S.In[0]) || !S.integer(S.In[0].size()).Known)
    return S.unknown();
  for (const auto &[Index, Each] : enumerate(S.In[0]))
    if (S.isEnabled(Index) && !Each.Bits.isZero())
      return Lanes{S.integer(Index)};
  if (S.number(1) != 0)
    return S.unknown();
  return Lanes{S.integer(S.Enabled.empty() ? S.In[0].size() : S.number(3))};
}

static MaybeLanes lastActive(const Step &S) {
  if (!allKnown(S.In[1]))
    return S.unknown();
  Lane Last = S.In[2][0];
  for (const auto &[Value, Active] : zip(S.In[0], S.In[1]))
    if (Active.Bits.isOne())
      Last = Value;
  return Lanes{Last};
}

ArrayRef<Semantics> reductionSemantics() {
  static constexpr Semantics Rows[] = {
      {"reduce.add", reduce},
      {"reduce.mul", reduce},
      {"reduce.and", reduce},
      {"reduce.or", reduce},
      {"reduce.xor", reduce},
      {"reduce.smin", reduce},
      {"reduce.smax", reduce},
      {"reduce.umin", reduce},
      {"reduce.umax", reduce},
      {"reduce.fadd", reduce},
      {"reduce.fmul", reduce},
      {"reduce.fmin", reduce},
      {"reduce.fmax", reduce},
      {"reduce.fminimum", reduce},
      {"reduce.fmaximum", reduce},
      {"reduce.fminimumnum", reduce},
      {"reduce.fmaximumnum", reduce},
      {"vector.partial.reduce.add", reducePartly},
      {"vector.partial.reduce.fadd",
       [](const Step &S) -> MaybeLanes { return S.unknown(); }},
      {"cttz.elts", firstNonZero},
      {"vector.extract.last.active", lastActive},
  };
  return Rows;
}

} // namespace lanefuzz
