// Operations that move lanes, or have several results.

#include "execution/reference/Semantics.h"

#include "compat/Version.h"
#include "targets/Flags.h"

using namespace llvm;

namespace lanefuzz {

/// A result whose lane N is \p At (N).
static Lanes tabulate(const Step &S, function_ref<Lane(uint64_t)> At) {
  Lanes Result;
  for (unsigned Index = 0, Count = S.count(); Index < Count; ++Index)
    Result.push_back(S.isEnabled(Index) ? At(Index) : unknownLane(S.type()));
  return Result;
}

/// A lane of \p First followed by \p Second.
static Lane ofBoth(ArrayRef<Lane> First, ArrayRef<Lane> Second,
                   uint64_t Index) {
  return Index < First.size() ? First[Index] : Second[Index - First.size()];
}

static Lanes overwritten(ArrayRef<Lane> Whole, ArrayRef<Lane> Part,
                         uint64_t Start) {
  Lanes Result = Whole.vec();
  copy(Part, Result.data() + Start);
  return Result;
}

/// In vp.merge, the lanes past the length come from the last vector.
static MaybeLanes select(const Step &S) {
  Lanes Result = S.unknown();
  for (size_t Index = 0; Index < Result.size(); ++Index) {
    const Lane &Condition = S.In[0][S.type(0)->isVectorTy() ? Index : 0];
    if (S.isEnabled(Index) && Condition.Known)
      Result[Index] = S.In[Condition.Bits.isOne() ? 1 : 2][Index];
    else if (!S.isEnabled(Index) && S.Name == "merge")
      Result[Index] = S.In[2][Index];
  }
  return Result;
}

static MaybeLanes shuffle(const Step &S) {
  return tabulate(S, [&](uint64_t Index) {
    const int Source = cast<ShuffleVectorInst>(S.I).getMaskValue(
        S.type()->isScalableTy() ? 0 : Index);
    return Source < 0 ? unknownLane(S.type())
                      : ofBoth(S.In[0], S.In[1], Source);
  });
}

/// Where the part of type \p Part starts, if all of it is in operand 0.
static std::optional<uint64_t> startOf(const Step &S, Type *Part) {
  const uint64_t Start =
      std::min<uint64_t>(S.number(S.In.size() - 1), UINT32_MAX) *
      (Part->isScalableTy() ? S.VScale : 1);
  if (Start + countLanes(Part, S.VScale) > S.In[0].size())
    return std::nullopt;
  return Start;
}

static MaybeLanes extract(const Step &S) {
  const std::optional<uint64_t> Start = startOf(S, S.type());
  return Start ? S.In[0].slice(*Start, S.count()).vec() : S.unknown();
}

static MaybeLanes insert(const Step &S) {
  const std::optional<uint64_t> Start = startOf(S, S.type(1));
  return Start ? overwritten(S.In[0], S.In[1], *Start) : S.unknown();
}

static unsigned startOfField(const Step &S, ArrayRef<unsigned> Path) {
  unsigned Start = 0;
  Type *Ty = S.type(0);
  for (const unsigned Field : Path) {
    const SmallVector<Type *> Fields = fieldsOf(Ty);
    for (Type *Earlier : ArrayRef(Fields).take_front(Field))
      Start += countLanes(Earlier, S.VScale);
    Ty = Fields[Field];
  }
  return Start;
}

static MaybeLanes extractField(const Step &S) {
  return S.In[0]
      .slice(startOfField(S, cast<ExtractValueInst>(S.I).getIndices()),
             S.count())
      .vec();
}

static MaybeLanes insertField(const Step &S) {
  return overwritten(S.In[0], S.In[1],
                     startOfField(S, cast<InsertValueInst>(S.I).getIndices()));
}

static MaybeLanes reverse(const Step &S) {
  const uint64_t Length = S.Enabled.empty() ? S.count() : S.number(2);
  return tabulate(S,
                  [&](uint64_t Index) { return S.In[0][Length - 1 - Index]; });
}

static MaybeLanes splice(const Step &S) {
  const uint64_t Length = S.Enabled.empty() ? S.count() : S.number(4);
  if (Length > S.count())
    return std::nullopt;
  const APInt &Offset = S.In[2][0].Bits;
  const bool HasSide = S.Name.ends_with("left") || S.Name.ends_with("right");
  const bool FromEnd =
      HasSide ? S.Name.ends_with("right") : Offset.isNegative();
  const uint64_t Distance = HasSide ? S.number(2) : Offset.abs().getZExtValue();
  if (Distance >= Length + FromEnd)
    return S.Enabled.empty() ? MaybeLanes(S.unknown()) : std::nullopt;
  return tabulate(S, [&](uint64_t Index) {
    return ofBoth(S.In[0].take_front(Length), S.In[1],
                  Index + (FromEnd ? Length - Distance : Distance));
  });
}

static MaybeLanes interleave(const Step &S) {
  return tabulate(S, [&](uint64_t Index) {
    return S.In[Index % S.In.size()][Index / S.In.size()];
  });
}

static MaybeLanes deinterleave(const Step &S) {
  const unsigned Factor = S.type()->getStructNumElements();
  const unsigned Length = S.In[0].size() / Factor;
  return tabulate(S, [&](uint64_t Index) {
    return S.In[0][Index % Length * Factor + Index / Length];
  });
}

static MaybeLanes compress(const Step &S) {
  Lanes Kept;
  for (const auto &[Value, Keep] : zip(S.In[0], S.In[1])) {
    if (!Keep.Known)
      return std::nullopt;
    if (Keep.Bits.isOne())
      Kept.push_back(Value);
  }
  return overwritten(S.In[2], Kept, 0);
}

static MaybeLanes activeLanes(const Step &S) {
  if (!S.In[0][0].Known || !S.In[1][0].Known || S.number(1) == 0)
    return S.unknown();
  return tabulate(S, [&](uint64_t Index) {
    return S.integer(
        (S.In[0][0].Bits.zext(256) + Index).ult(S.In[1][0].Bits.zext(256)));
  });
}

static MaybeLanes match(const Step &S) {
  const bool NeedlesKnown = allKnown(S.In[1]);
  return tabulate(S, [&](uint64_t Index) {
    const Lane &Value = S.In[0][Index], &Active = S.In[2][Index];
    const bool Found = any_of(
        S.In[1], [&](const Lane &Needle) { return Needle.Bits == Value.Bits; });
    return Lane{APInt(1, Found && Active.Bits.isOne()),
                NeedlesKnown && Value.Known && Active.Known};
  });
}

template <APInt (APInt::*Apply)(const APInt &, bool &) const>
static MaybeLanes withOverflow(const Step &S) {
  Lanes Values, Flags;
  for (const auto &[Left, Right] : zip(S.In[0], S.In[1])) {
    bool Overflows = false;
    const bool Known = Left.Known && Right.Known;
    Values.push_back({(Left.Bits.*Apply)(Right.Bits, Overflows), Known});
    Flags.push_back({APInt(1, Overflows), Known});
  }
  append_range(Values, Flags);
  return Values;
}

static MaybeLanes fractionAndExponent(const Step &S) {
  Lanes Result = S.unknown();
  for (const auto &[Index, Each] : enumerate(S.In[0])) {
    int Exponent = 0;
    const APFloat Fraction = frexp(floatOf(Each.Bits, S.type(0)), Exponent,
                                   RoundingMode::NearestTiesToEven);
    Result[Index] = {Fraction.bitcastToAPInt(), Each.Known};
    Lane &Power = Result[S.In[0].size() + Index];
    const unsigned Width = Power.Bits.getBitWidth();
    Power = {APInt(32, Exponent, true).sextOrTrunc(Width),
             Each.Known && Fraction.isFinite() && isIntN(Width, Exponent)};
  }
  return Result;
}

/// A struct of two results, each computed by lane from the one operand.
static MaybeLanes
twoResults(const Step &S,
           function_ref<LaneResult(const LaneStep &, bool IsSecond)> Compute) {
  Lanes Result = S.unknown();
  for (const auto &[Index, Each] : enumerate(Result))
    if (const Lane &Operand = S.In[0][Index % S.In[0].size()]; Operand.Known)
      if (const LaneResult Bits =
              Compute({S, {Operand.Bits}}, Index >= S.In[0].size()))
        Each = {*Bits};
  return Result;
}

static MaybeLanes sineAndCosine(const Step &S) {
  return twoResults(S, [&](const LaneStep &One, bool IsSecond) {
    const Step Part = {
        S.I, IsSecond ? "cos" : "sin", {}, {}, S.VScale, S.Heap, S.Rounding};
    return findLaneSemantics(Part.Name, true)->Run({Part, One.In});
  });
}

static MaybeLanes fractionAndWhole(const Step &S) {
  return twoResults(S, [](const LaneStep &One, bool IsSecond) {
    const APFloat Value = One.real(0);
    APFloat Whole = Value;
    Whole.roundToIntegral(RoundingMode::TowardZero);
    const APFloat Fraction = Value.isInfinity()
                                 ? APFloat::getZero(Value.getSemantics())
                                 : Value - Whole;
    return LaneResult(
        APFloat::copySign(IsSecond ? Whole : Fraction, Value).bitcastToAPInt());
  });
}

static MaybeLanes beforeFirst(const Step &S) {
  const size_t First =
      find_if(S.In[0], [](const Lane &Each) { return Each.Bits.isOne(); }) -
      S.In[0].begin();
  return allKnown(S.In[0])
             ? tabulate(
                   S, [&](uint64_t Index) { return S.integer(Index < First); })
             : S.unknown();
}

static MaybeLanes vectorLength(const Step &S) {
  if (!S.In[0][0].Known)
    return S.unknown();
  return Lanes{S.integer(S.Choice->grant(
      S.number(0), S.number(1) * (S.number(2) ? S.VScale : 1)))};
}

/// Until LLVM 22, a number that did not fit was not specified.
static MaybeLanes steps(const Step &S) {
  static const bool Wraps = parseVersion(llvmVersion()).getMajor() >= 22;
  return tabulate(S, [&](uint64_t Index) {
    Lane Number = S.integer(Index);
    Number.Known |= Wraps;
    return Number;
  });
}

ArrayRef<Semantics> vectorSemantics() {
  using In = const Step &;
  // clang-format off
  static constexpr Semantics Rows[] = {
      {"select", select}, {"merge", select},
      {"shufflevector", shuffle},
      {"extractelement", extract}, {"vector.extract", extract},
      {"insertelement", insert}, {"vector.insert", insert},
      {"extractvalue", extractField},
      {"insertvalue", insertField},
      {"bitcast", [](In S) -> MaybeLanes { return unpack(pack(S.In[0], S.type(0), S.layout()), S.type(), S.layout()); }},
      // An unknown lane is frozen to a value that we still do not know.
      {"freeze", [](In S) -> MaybeLanes { return S.In[0].vec(); }},
      {"splat", [](In S) -> MaybeLanes { return tabulate(S, [&](uint64_t) { return S.In[0][0]; }); }},
      {"stepvector", steps},
      {"vscale", [](In S) -> MaybeLanes { return Lanes{S.integer(S.VScale)}; }},
      {"vector.reverse", reverse}, {"reverse", reverse},
      {"vector.splice", splice}, {"vector.splice.left", splice}, {"vector.splice.right", splice}, {"splice", splice},
      {"vector.interleave", interleave},
      {"vector.deinterleave", deinterleave},
      {"vector.compress", compress},
      {"get.active.lane.mask", activeLanes},
      {"vector.match", match},
      {"sadd.with.overflow", withOverflow<&APInt::sadd_ov>},
      {"uadd.with.overflow", withOverflow<&APInt::uadd_ov>},
      {"ssub.with.overflow", withOverflow<&APInt::ssub_ov>},
      {"usub.with.overflow", withOverflow<&APInt::usub_ov>},
      {"smul.with.overflow", withOverflow<&APInt::smul_ov>},
      {"umul.with.overflow", withOverflow<&APInt::umul_ov>},
      {"frexp", fractionAndExponent}, {"sincos", sineAndCosine}, {"modf", fractionAndWhole},
      {"mask.beforefirst", beforeFirst}, {"get.vector.length", vectorLength},
      {"vector.repeat", [](In S) -> MaybeLanes { return tabulate(S, [&](uint64_t Index) { return S.In[0][Index % S.In[0].size()]; }); }},
  };
  // clang-format on
  return Rows;
}

} // namespace lanefuzz
