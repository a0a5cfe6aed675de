#include "execution/reference/TargetCalls.h"

#include "execution/reference/LengthCalls.h"
#include "ir/IntrinsicSignature.h"
#include "support/Pattern.h"
#include "targets/Backend.h"
#include "targets/Machine.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Endian.h"
#include <algorithm>
#include <map>

using namespace llvm;

namespace lanefuzz {

static bool isMask(Type *Ty) {
  return Ty->isVectorTy() && Ty->isIntOrIntVectorTy(1);
}

namespace {

/// What the backend says of one intrinsic.
struct Meaning {
  /// Null unless it has a row.
  const char *Row = nullptr;
  bool IsRunnable = false, LeavesInactiveOpen = false;
  bool ReadsPassthru = false, ReadsPastLength = false, GivesOneLane = false,
       PacksLanes = false, StopsAtPage = false;
  /// Unless 0, only the bits of so many lanes of the operand are set in the
  /// result.
  unsigned LanesInResult = 0;
  bool Merges = false, UsesTiles = false, ReadsFp8Mode = false,
       SetsFp8Mode = false;
};

} // namespace

static Meaning findMeaningInFamily(StringRef Name) {
  const TargetFamily *Family = familyOfIntrinsic(Name);
  if (!Family)
    return {.IsRunnable = any_of(families(), [&](const TargetFamily *Each) {
              return matches(Name, compiled(Each->Intrinsics.RunnableOthers));
            })};
  const IntrinsicRules &Rules = Family->Intrinsics;
  Name.consume_front(Rules.Prefix);
  auto Is = [&](StringRef Pattern) { return matches(Name, compiled(Pattern)); };
  Meaning Result = {nullptr,
                    !Is(Rules.Unrunnable),
                    Is(Rules.LeavesInactiveOpen),
                    Is(Rules.ReadsPassthru),
                    Is(Rules.ReadsPastLength),
                    Is(Rules.GivesOneLane),
                    Is(Rules.PacksLanes),
                    Is(Rules.StopsAtPage),
                    Is(Rules.SumsInTwoLanes) ? 2U : Is(Rules.SumsInLane),
                    Is(Rules.Merges)};
  for (const auto &[Own, Plain] : Rules.PlainForms)
    if (StringRef Suffix = Name;
        Suffix.consume_front(Own) &&
        is_contained({"", ".u", ".x", ".mask"}, Suffix))
      Result.Row = Plain.data();
  return Result;
}

static const Meaning &meaningOf(Intrinsic::ID ID) {
  static std::map<Intrinsic::ID, Meaning> Meanings;
  const auto [Entry, IsNew] = Meanings.try_emplace(ID);
  if (!IsNew)
    return Entry->second;
  const StringRef Name = Intrinsic::getBaseName(ID);
  Meaning &Result = Entry->second = findMeaningInFamily(Name);
  for (const Backend *Owner : backends()) {
    Result.UsesTiles |= matches(Name, compiled(Owner->State.UsesTiles));
    Result.ReadsFp8Mode |= matches(Name, compiled(Owner->State.ReadsFp8Mode));
    Result.SetsFp8Mode |= matches(Name, compiled(Owner->State.SetsFp8Mode));
  }
  Result.IsRunnable |= Result.UsesTiles || Result.SetsFp8Mode;
  return Result;
}

static const Meaning &meaningOf(const CallBase &Call) {
  return meaningOf(Call.getIntrinsicID());
}

bool usesFp8Mode(const Function &F) {
  return F.isTargetIntrinsic() && (meaningOf(F.getIntrinsicID()).ReadsFp8Mode ||
                                   meaningOf(F.getIntrinsicID()).SetsFp8Mode);
}

/// Null unless the call uses the state of the machine.
static MachineState *stateFor(const Step &S) {
  const Meaning &Facts = meaningOf(cast<CallBase>(S.I));
  return Facts.UsesTiles || Facts.ReadsFp8Mode ? S.State : nullptr;
}

bool isRunnableTargetCall(const CallBase &Call) {
  const Function &Caller = *Call.getFunction();
  // ACLE: only a function that has ZA or ZT0 may use it.
  if (meaningOf(Call).UsesTiles &&
      useOfState(Caller, Call.getCalledFunction()->getName().contains(".zt")
                             ? StatePart::Table
                             : StatePart::Tiles) == StateUse::None)
    return false;
  return meaningOf(Call).IsRunnable &&
         count_if(Call.args(), [](const Value *Each) {
           return Each->getType()->isPtrOrPtrVectorTy();
         }) <= 1;
}

/// The sign and the payload of a computed NaN are not known, and an instruction
/// may see them.
static bool isExact(const Lane &Each) {
  return (Each.Known || Each.Region) && !Each.IsOpenNaN;
}

/// The row's result for the operands from \p First on, if it suits their types.
static MaybeLanes runRow(const Step &S, unsigned First) {
  const StringRef Name = meaningOf(cast<CallBase>(S.I)).Row;
  const bool Converts = Name.contains("fp");
  const unsigned Count = Name.starts_with("fpto") ? 1 : 2;
  if (Name.empty() || S.In.size() < First + Count || S.type()->isStructTy())
    return std::nullopt;
  for (unsigned Operand = First; Operand < First + Count; ++Operand)
    if ((S.type(Operand)->isVectorTy() && S.In[Operand].size() != S.count()) ||
        (!Converts &&
         S.type(Operand)->getScalarType() != S.type()->getScalarType()))
      return std::nullopt;
  const bool FromFloats = S.type(First)->isFPOrFPVectorTy(),
             ToFloats = S.type()->isFPOrFPVectorTy();
  const LaneSemantics *Row = findLaneSemantics(Name, FromFloats || ToFloats);
  if (!Row ||
      (Converts && (FromFloats == ToFloats || FromFloats != (Count == 1) ||
                    widthOf(S.type()) < 32 * FromFloats)))
    return std::nullopt;
  return runByLane(*Row, {S.I,
                          Name,
                          to_vector(ArrayRef(S.In).slice(First, Count)),
                          {},
                          S.VScale,
                          S.Heap,
                          S.Rounding,
                          First});
}

/// Such a call only moves data. So a second run, with every unknown bit
/// flipped, shows where those go.
static MaybeLanes accessMemory(const Step &S, std::vector<Lanes> Operands,
                               unsigned Pointer, CallOracle &Oracle) {
  const auto &Call = cast<CallBase>(S.I);
  const auto [Start, Size] = S.Heap.regionOf(S.In[Pointer][0]);
  const std::optional<Memory::Span> Before =
      S.Heap.contains(S.In[Pointer][0], 0) ? S.Heap.read(Start, Size, Align())
                                           : std::nullopt;
  constexpr uint64_t Page = 4096, LongestVector = 256;
  if (!Before ||
      (meaningOf(Call).StopsAtPage &&
       (!S.In[Pointer][0].Known ||
        S.In[Pointer][0].Bits.getZExtValue() % Page > Page - LongestVector)))
    return std::nullopt;
  CallOracle::Window Plain =
                         {Before->Bytes,
                          (S.In[Pointer][0].Bits - Start.Bits).getZExtValue()},
                     Moved = Plain, Flipped = Plain;
  Moved.IsElsewhere = true;
  auto SameBits = [](const Lane &A, const Lane &B) { return A.Bits == B.Bits; };
  std::array<MachineState, 3> States;
  auto Run = [&](CallOracle::Window &Behind, MachineState &Own) {
    return Oracle.run(Call, Operands, S.VScale, &Behind,
                      stateFor(S) ? &(Own = *S.State) : nullptr);
  };
  MaybeLanes Result = Run(Plain, States[0]);
  const MaybeLanes Elsewhere = Result ? Run(Moved, States[1]) : std::nullopt;
  // Lanes that the call leaves open may differ too, which only costs a trial.
  if (!Elsewhere || !std::ranges::equal(*Result, *Elsewhere, SameBits))
    return std::nullopt;

  for (const auto &[Byte, Known] : zip(Flipped.Bytes, Before->Known))
    Byte = static_cast<char>(Byte ^ ~Known);
  for (unsigned Operand = 0; Operand < Pointer; ++Operand)
    for (Lane &Each : Operands[Operand])
      if (!isExact(Each))
        Each.Bits.flipAllBits();
  const MaybeLanes Other = Run(Flipped, States[2]);
  if (!Other || States[0].Bytes != States[1].Bytes ||
      States[0].Bytes != States[2].Bytes)
    return std::nullopt;
  if (stateFor(S))
    *S.State = States[0];
  for (const auto &[Each, Twin] : zip(*Result, *Other))
    Each.Known &= SameBits(Each, Twin);
  Memory::Span After = {Plain.Bytes, Flipped.Bytes};
  for (const auto &[Known, Byte] : zip(After.Known, Plain.Bytes))
    Known = static_cast<char>(~(Known ^ Byte));
  if ((After.Bytes != Before->Bytes || After.Known != Before->Known) &&
      !S.Heap.write(Start, After, Align()))
    return std::nullopt;
  return Result;
}

/// The call's result, of which the caller has yet to drop the open lanes.
/// Operands before \p First are not computed from, nor are lanes from \p Length
/// on.
static MaybeLanes runAlone(const Step &S, unsigned First, uint64_t Length,
                           CallOracle *Oracle) {
  std::optional<unsigned> Pointer;
  for (unsigned Operand = 0; Operand < S.In.size(); ++Operand)
    Pointer = S.type(Operand)->isPtrOrPtrVectorTy() ? Operand : Pointer;
  const bool Accesses = Pointer && S.I.mayReadOrWriteMemory();
  for (unsigned Operand = First; Operand < S.In.size(); ++Operand) {
    Type *Ty = S.type(Operand);
    const bool IsOnlyMoved =
        Accesses && Operand < *Pointer && Ty->isVectorTy() && !isMask(Ty);
    const ArrayRef<Lane> Used = S.In[Operand].take_front(
        Ty->isVectorTy() ? std::min<uint64_t>(Length, UINT32_MAX) : 1);
    if (!IsOnlyMoved && !all_of(Used, [&](const Lane &Each) {
          return isExact(Each) && (Accesses || Each.Known);
        }))
      return Accesses || meaningOf(cast<CallBase>(S.I)).UsesTiles
                 ? std::nullopt
                 : MaybeLanes(S.unknown());
  }
  if (!Oracle)
    return std::nullopt;
  std::vector<Lanes> Operands(S.In.begin(), S.In.end());
  return Accesses ? accessMemory(S, std::move(Operands), *Pointer, *Oracle)
                  : Oracle->run(cast<CallBase>(S.I), Operands, S.VScale,
                                nullptr, stateFor(S));
}

/// The operands are the mask and the lanes for where it is set and where it is
/// clear. Those that are not picked do not count.
static MaybeLanes runMerge(const Step &S, unsigned Mask, unsigned IfSet,
                           unsigned IfClear) {
  if (!meaningOf(cast<CallBase>(S.I)).Merges ||
      S.In[Mask].size() != S.count() ||
      S.type(IfSet)->getScalarType() != S.type()->getScalarType())
    return std::nullopt;
  Lanes Result = S.unknown();
  for (const auto &[Index, Each] : enumerate(S.In[Mask]))
    if (const ArrayRef<Lane> Picked = S.In[Each.Bits.isOne() ? IfSet : IfClear];
        Each.Known)
      Result[Index] = Picked[Picked.size() > 1 ? Index : 0];
  return Result;
}

/// For a call that may start with a predicate, and then keeps the lanes of its
/// next operand where that is off.
static MaybeLanes runPredicated(const Step &S, CallOracle *Oracle) {
  const bool HasPredicate = S.In.size() > 1 && isMask(S.type(0));
  if (MaybeLanes Merged = runMerge(S, 0, 1, 2))
    return Merged;
  MaybeLanes Result = runRow(S, HasPredicate);
  const bool Merges = Result && HasPredicate,
             LeavesOpen = meaningOf(cast<CallBase>(S.I)).LeavesInactiveOpen;
  if (!Result)
    Result = runAlone(S, 0, UINT64_MAX, Oracle);
  if (!Result || !(Merges || LeavesOpen))
    return Result;
  if (!HasPredicate || S.In[0].size() != Result->size())
    return S.unknown();
  for (const auto &[Index, Active] : enumerate(S.In[0]))
    if (!Active.Known || Active.Bits.isZero())
      (*Result)[Index] =
          Active.Known && !LeavesOpen ? S.In[1][Index] : unknownLane(S.type());
  return Result;
}

/// For a call with a passthru, a length, and perhaps a mask and a policy.
static MaybeLanes runWithLength(const Step &S, unsigned LengthOperand,
                                CallOracle *Oracle) {
  const auto &Call = cast<CallBase>(S.I);
  const Meaning &Facts = meaningOf(Call);
  const bool GivesVector = S.type()->isVectorTy(),
             IsMasked = Intrinsic::getBaseName(Call.getIntrinsicID())
                            .ends_with(".mask");
  ArrayRef<Lane> Mask;
  size_t Most = GivesVector ? S.count() : 0;
  for (unsigned Operand = 0; Operand < LengthOperand; ++Operand) {
    if (isMask(S.type(Operand)) && (IsMasked || Facts.PacksLanes))
      Mask = S.In[Operand];
    if (S.type(Operand)->isVectorTy() &&
        (Most == 0 || (Facts.GivesOneLane && Operand == 1)))
      Most = S.In[Operand].size();
  }
  // Between the two, the hardware chooses the length.
  const uint64_t Asked = S.number(LengthOperand),
                 Length = std::min<uint64_t>(Asked, Most);
  if (!S.In[LengthOperand][0].Known || (Asked > Most && Asked < 2 * Most) ||
      (!Mask.empty() && Mask.size() != Most) ||
      !allKnown(Mask.take_front(Length)))
    return any_of(
               Call.args(),
               [](const Value *Each) { return Each->getType()->isPointerTy(); })
               ? std::nullopt
               : MaybeLanes(S.unknown());

  const bool HasPassthru =
      GivesVector && S.type(0) == S.type() && (IsMasked || !isMask(S.type()));
  MaybeLanes Result = Facts.Merges ? runMerge(S, 3, 2, 1) : runRow(S, 1);
  if (!Result)
    Result = runAlone(S, HasPassthru && !Facts.ReadsPassthru,
                      Facts.ReadsPastLength ? UINT64_MAX : Length, Oracle);
  if (!Result || !GivesVector)
    return Result;

  enum Agnostic : uint8_t { Tail = 1, Inactive = 2 };
  // RVV: the tail of a mask is always agnostic.
  const uint64_t Policy = !HasPassthru       ? Tail | Inactive
                          : isMask(S.type()) ? Tail
                          : LengthOperand + 1 < S.In.size()
                              ? S.number(S.In.size() - 1)
                              : 0;
  auto IsOn = [](const Lane &Each) { return Each.Bits.isOne(); };
  const uint64_t Body = Facts.GivesOneLane ? Length > 0
                        : Facts.PacksLanes
                            ? count_if(Mask.take_front(Length), IsOn)
                            : Length;
  for (const auto &[Index, Each] : enumerate(*Result)) {
    const bool IsOff =
        Index < Body && IsMasked && !Facts.GivesOneLane && !IsOn(Mask[Index]);
    if (IsOff || Index >= Body)
      Each = Policy & (IsOff ? Inactive : Tail) ? unknownLane(S.type())
                                                : S.In[0][Index];
  }
  return Result;
}

static bool showsOpenBits(const Step &S) {
  // A scalar may come from between the lanes of a vector that does not fill
  // SVE's register.
  if (!S.type()->isVectorTy() && S.type()->isSingleValueType() &&
      !lengthOperandOf(cast<CallBase>(S.I)) && !S.I.mayReadOrWriteMemory() &&
      any_of(cast<CallBase>(S.I).args(), [&](const Value *Each) {
        Type *Ty = Each->getType();
        return isa<ScalableVectorType>(Ty) && Ty->isFPOrFPVectorTy() &&
               Ty->getPrimitiveSizeInBits().getKnownMinValue() < 128;
      }))
    return true;
  const unsigned Lanes = meaningOf(cast<CallBase>(S.I)).LanesInResult,
                 Bits = Lanes ? Lanes * widthOf(S.type(0)) : UINT_MAX;
  return Lanes && widthOf(S.type()) > Bits &&
         any_of(S.I.users(), [&](const User *Next) {
           return !isa<TruncInst>(Next) || widthOf(Next->getType()) > Bits;
         });
}

/// The lanes of each field, if the call accesses fixed vectors and ends with a
/// length. Otherwise 0.
static unsigned fixedLanesOf(const Step &S) {
  const TargetFamily *Family =
      familyOfIntrinsic(cast<CallBase>(S.I).getCalledFunction()->getName());
  if (!Family || !Family->Intrinsics.TakesPassthruAndLength || S.In.empty() ||
      !S.type(S.In.size() - 1)->isIntegerTy())
    return 0;
  Type *First = S.type()->isStructTy() ? S.type()->getStructElementType(0)
                : S.type()->isVoidTy() ? S.type(0)
                                       : S.type();
  return isa<FixedVectorType>(First) ? countLanes(First, S.VScale) : 0;
}

/// Such a call has no passthru, and its registers may have more lanes.
static MaybeLanes runOnFixedVectors(const Step &S, unsigned Count,
                                    CallOracle *Oracle) {
  const size_t Last = S.In.size() - 1;
  const bool IsMasked = Last > 0 && isMask(S.type(Last - 1));
  MaybeLanes Result = S.number(Last) <= Count
                          ? runAlone(S, 0, UINT64_MAX, Oracle)
                          : std::nullopt;
  for (size_t Index = 0; Result && Index < Result->size(); ++Index)
    (*Result)[Index].Known &=
        Index % Count < S.number(Last) &&
        (!IsMasked || S.In[Last - 1][Index % Count].Bits.isOne());
  return Result;
}

MaybeLanes runTargetCall(const Step &S, CallOracle *Oracle) {
  const Meaning &Facts = meaningOf(cast<CallBase>(S.I));
  if (Facts.SetsFp8Mode) {
    // What the other values of its fields do is left to the machine.
    constexpr uint64_t DefinedBits = 0x3fff7fc049;
    support::endian::write64(&S.State->Bytes[Fp8Offset], S.number(0),
                             S.layout().isBigEndian() ? endianness::big
                                                      : endianness::little);
    S.State->HasFp8Mode = !(S.number(0) & ~DefinedBits);
    return Lanes();
  }
  if (Facts.ReadsFp8Mode && !S.State->HasFp8Mode)
    return Facts.UsesTiles ? std::nullopt : MaybeLanes(S.unknown());
  if (const unsigned Count = fixedLanesOf(S))
    return runOnFixedVectors(S, Count, Oracle);
  if (showsOpenBits(S))
    return S.unknown();
  if (const auto Run = findLengthCall(cast<CallBase>(S.I)))
    return Run(S);
  const std::optional<unsigned> Length = lengthOperandOf(cast<CallBase>(S.I));
  return Length ? runWithLength(S, *Length, Oracle) : runPredicated(S, Oracle);
}

} // namespace lanefuzz
