// Operations on blocks of bytes, atomics, and the lives of objects.

#include "execution/reference/FloatRules.h"
#include "execution/reference/Semantics.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

static MaybeLanes nothing(const Step &S) { return S.unknown(); }

static MaybeLanes fill(const Step &S) {
  const uint64_t Size = S.number(2);
  if (Size == 0)
    return Lanes();
  const Lane &Byte = S.In[1][0];
  if (!S.Heap.contains(S.In[0][0], Size) ||
      !S.Heap.write(
          S.In[0][0],
          {std::string(Size, static_cast<char>(Byte.Bits.getZExtValue())),
           std::string(Size, Byte.Known ? '\xFF' : '\0')},
          cast<CallBase>(S.I).getParamAlign(0).valueOrOne()))
    return std::nullopt;
  return Lanes();
}

static MaybeLanes copyBytes(const Step &S) {
  const uint64_t Size = S.number(2);
  if (Size == 0)
    return Lanes();
  const auto &Call = cast<CallBase>(S.I);
  const uint64_t Distance =
      (S.In[0][0].Bits - S.In[1][0].Bits).abs().getZExtValue();
  const std::optional<Memory::Span> Data =
      S.Heap.read(S.In[1][0], Size, Call.getParamAlign(1).valueOrOne());
  if (!Data || (S.Name != "memmove" && Distance != 0 && Distance < Size) ||
      !S.Heap.write(S.In[0][0], *Data, Call.getParamAlign(0).valueOrOne()))
    return std::nullopt;
  return Lanes();
}

static MaybeLanes fillWithPattern(const Step &S) {
  const uint64_t Size = S.I.getDataLayout().getTypeAllocSize(S.type(1)),
                 Count = S.number(2);
  if (Count > UINT32_MAX ||
      (Count && !S.Heap.contains(S.In[0][0], Size * Count)))
    return std::nullopt;
  Lane At = S.In[0][0];
  for (uint64_t Done = 0; Done < Count; ++Done, At.Bits += Size)
    if (!S.Heap.store(At, S.type(1), S.In[1], Align()))
      return std::nullopt;
  return Lanes();
}

static MaybeLanes markLife(const Step &S) {
  if (!isa<AllocaInst>(S.I.getOperand(S.In.size() - 1)))
    return std::nullopt;
  S.Heap.restrict(S.In.back()[0], S.Name.ends_with("start")
                                      ? Memory::Access::Write
                                      : Memory::Access::None);
  return Lanes();
}

/// The updates that no instruction or intrinsic has a name for.
static Lane countAround(StringRef Kind, const APInt &Old, const APInt &Bound) {
  if (Kind == "uinc_wrap")
    return {Old.uge(Bound) ? APInt::getZero(Old.getBitWidth()) : Old + 1};
  if (Kind == "udec_wrap")
    return {Old.isZero() || Old.ugt(Bound) ? Bound : Old - 1};
  return {Old.uge(Bound) ? Old - Bound : Old, Kind == "usub_cond"};
}

static MaybeLanes update(const Step &S) {
  const auto &Update = cast<AtomicRMWInst>(S.I);
  const MaybeLanes Old =
      S.Heap.load(S.In[0][0], S.type(), S.count(), Update.getAlign());
  if (!Old)
    return std::nullopt;
  const StringRef Kind = AtomicRMWInst::getOperationName(Update.getOperation());
  const StringRef Name = StringSwitch<StringRef>(Kind)
                             .Case("max", "smax")
                             .Case("min", "smin")
                             .Case("fmax", "maxnum")
                             .Case("fmin", "minnum")
                             .Case("fmaximum", "maximum")
                             .Case("fminimum", "minimum")
                             .Case("fmaximumnum", "maximumnum")
                             .Case("fminimumnum", "minimumnum")
                             .Case("nand", "and")
                             .Case("usub_sat", "usub.sat")
                             .Default(Kind);
  const LaneSemantics *Row =
      findLaneSemantics(Name, S.type()->isFPOrFPVectorTy());
  const Step Combining = {S.I,      Name,   {},         {},
                          S.VScale, S.Heap, S.Rounding, /*First=*/1};
  Lanes New = Kind == "xchg" ? S.In[1].vec() : S.unknown();
  for (size_t Index = 0; Row && Index < New.size(); ++Index)
    if (const LaneResult Bits =
            (*Old)[Index].Known && S.In[1][Index].Known &&
                    !isSignaling((*Old)[Index], S.type()) &&
                    !isSignaling(S.In[1][Index], S.type())
                ? Row->Run(
                      {Combining, {(*Old)[Index].Bits, S.In[1][Index].Bits}})
                : std::nullopt)
      New[Index] = {Kind == "nand" ? ~*Bits : *Bits};
  if (!Row && S.type()->isIntOrIntVectorTy() && Kind != "xchg")
    for (const auto &[Each, Before, Operand] : zip(New, *Old, S.In[1]))
      if (Before.Known && Operand.Known)
        Each = countAround(Kind, Before.Bits, Operand.Bits);
  if (Kind != "xchg")
    openNaNs(New, S.type(), S.VScale);
  return S.Heap.store(S.In[0][0], S.type(), New, Align()) ? Old : std::nullopt;
}

static MaybeLanes compareAndSwap(const Step &S) {
  const auto &Swap = cast<AtomicCmpXchgInst>(S.I);
  const MaybeLanes Old = S.Heap.load(S.In[0][0], S.type(1), 1, Swap.getAlign());
  // A weak one may fail for no reason.
  if (!Old || !allKnown(*Old) || !S.In[1][0].Known || Swap.isWeak())
    return std::nullopt;
  const bool Matches = Old->front().Bits == S.In[1][0].Bits;
  if (!S.Heap.store(S.In[0][0], S.type(1), Matches ? S.In[2] : ArrayRef(*Old),
                    Align()))
    return std::nullopt;
  return Lanes{Old->front(), {APInt(1, Matches)}};
}

ArrayRef<Semantics> objectSemantics() {
  static constexpr Semantics Rows[] = {
      {"memset", fill},
      {"memset.inline", fill},
      {"memset.pattern", fillWithPattern},
      {"memcpy", copyBytes},
      {"memcpy.inline", copyBytes},
      {"memmove", copyBytes},
      {"lifetime.start", markLife},
      {"lifetime.end", markLife},
      {"atomicrmw", update},
      {"cmpxchg", compareAndSwap},
      {"fence", nothing},
      {"prefetch", nothing},
      {"stacksave", nothing},
      {"stackrestore", nothing},
  };
  return Rows;
}

} // namespace lanefuzz
