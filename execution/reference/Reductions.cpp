// Operations that turn a vector into a scalar.

#include "execution/reference/Semantics.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz {

/// In order of the lanes. The flag that allows another order makes the result
/// unknown anyway.
static Outcome reduce(const Step &S) {
  const StringRef Kind = S.Name.rsplit('.').second;
  const StringRef Name = StringSwitch<StringRef>(Kind)
                             .Case("fmin", "minnum")
                             .Case("fmax", "maxnum")
                             .Case("fminimum", "minimum")
                             .Case("fmaximum", "maximum")
                             .Default(Kind);
  const LaneSemantics *Row = findLaneSemantics(Name, Kind.front() == 'f');
  const Step Pair = {S.I, Name, {}, {}, S.VScale, S.Heap};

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

static bool allKnown(ArrayRef<Lane> Value) {
  return all_of(Value, std::mem_fn(&Lane::Known));
}

static Outcome firstNonZero(const Step &S) {
  if (!allKnown(S.In[0]))
    return S.unknown();
  for (const auto &[Index, Each] : enumerate(S.In[0]))
    if (S.isEnabled(Index) && !Each.Bits.isZero())
      return Lanes{S.integer(Index)};
  if (S.number(1) != 0)
    return S.unknown();
  return Lanes{S.integer(S.Enabled.empty() ? S.In[0].size() : S.number(3))};
}

static Outcome lastActive(const Step &S) {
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
      {"cttz.elts", firstNonZero},
      {"vector.extract.last.active", lastActive},
  };
  return Rows;
}

} // namespace lanefuzz
