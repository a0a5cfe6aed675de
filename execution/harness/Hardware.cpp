#include "execution/harness/Hardware.h"

#include "ir/MainOperations.h"
#include "store/Cause.h"
#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Guest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include <map>

using namespace llvm;

namespace lanefuzz {

bool isLoadable(const Flags &Config) {
  return Config.triple().isOSBinFormatELF();
}

std::string linuxTripleOf(const Flags &Config) {
  return Triple::getArchTypeName(Config.triple().getArch()).str() +
         "-linux-gnu";
}

Flags plainest(const Flags &Config) {
  Flags Result = Flags::fromString("-O0 -global-isel=0 -fast-isel=0");
  for (const auto &[Name, Value] : Config.options())
    if (is_contained({"mtriple", "mcpu", "mattr", "target-abi"}, Name) ||
        isMachineOption(Name))
      Result.set(Name, Value);
  return Result;
}

bool runsOnAnyEmulator(const Flags &Config) {
  const Machine &Target = Machine::of(Config);
  return !Config.has("mcpu") && Config.triple().isLittleEndian() &&
         isLoadable(Config) && Target.backend().Emulator.RunsAnywhere(Target);
}

/// Empty if no length is allowed that the emulator has.
static std::vector<unsigned>
lengthsFor(const Machine &Target, const Flags &Config, const Function &F) {
  if (!Target.hasScalableVectors())
    return {128};
  const ScalableVectors &Unit = Target.backend().Scalable;
  unsigned Least = std::max(128U, Unit.LeastBits(Target)),
           Most = Target.backend().Emulator.MaxVectorBits;
  auto Bound = [&](unsigned Low, unsigned High) {
    Least = std::max(Least, Low);
    Most = High ? std::min(Most, High) : Most;
  };
  unsigned Low = 0, High = 0;
  to_integer(Config.get(Unit.LengthOption.str() + "min"), Low);
  to_integer(Config.get(Unit.LengthOption.str() + "max"), High);
  Bound(Low, High);
  // A callee makes its promise for the callers too.
  for (const Function &Each : *F.getParent())
    if (const Attribute Range = Each.getFnAttribute(Attribute::VScaleRange);
        Range.isValid() && (&Each == &F || !Each.use_empty()))
      Bound(Range.getVScaleRangeMin() * Unit.GranuleBits,
            Range.getVScaleRangeMax().value_or(0) * Unit.GranuleBits);
  std::vector<unsigned> Lengths;
  for (unsigned Bits = PowerOf2Ceil(Least); Bits <= Most; Bits *= 2)
    Lengths.push_back(Bits);
  return Lengths;
}

static bool usesFloatAbi(const Machine &Target, const Flags &Config) {
  const StringRef Abi = Config.get("target-abi");
  // Where no ABI is named, both the flags and the attributes have a say.
  const auto Has = Target.backend().Emulator.HasFloatAbi;
  return Has(Target, Abi) && (!Abi.empty() || Has(Machine::of(Config), Abi));
}

static StringRef conflictingFeatureOf(const Machine &Target) {
  static std::map<const Machine *, StringRef> Answers;
  const auto [Answer, IsNew] = Answers.try_emplace(&Target);
  if (IsNew) {
    const RE2 &Pattern =
        compiled(Target.backend().Emulator.ConflictingFeatures);
    for (const StringRef Feature : Target.features().keys())
      if (matches(Feature, Pattern))
        Answer->second = Feature;
  }
  return Answer->second;
}

bool dependsOnLength(const Function &F) {
  bool Depends = F.isTargetIntrinsic() || F.getName().contains("vscale") ||
                 F.getName().contains("vector.length") ||
                 any_of(F.getFunctionType()->subtypes(),
                        [](Type *Ty) { return Ty->isScalableTy(); });
  for (const Instruction &I : instructions(F)) {
    forEachType(I, [&](Type *Ty) { Depends |= Ty->isScalableTy(); });
    if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
      Depends |= Address->getSourceElementType()->isScalableTy();
    if (const auto *Slot = dyn_cast<AllocaInst>(&I))
      Depends |= Slot->getAllocatedType()->isScalableTy();
    if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
      Depends |= dependsOnLength(*Call->getCalledFunction());
  }
  return Depends;
}

static bool usesState(const Function &F) {
  return useOfState(F, StatePart::Tiles) != StateUse::None ||
         useOfState(F, StatePart::Table) != StateUse::None;
}

/// A chip may have another vector length in streaming mode. The reference has
/// one vscale, so that can be tried where only one mode has a use for it.
static std::optional<unsigned> findFreeLength(const Flags &Config,
                                              const Module &M) {
  std::array<bool, 2> IsUsed = {};
  for (const Function &F : M) {
    // It may ask for the length in the other mode.
    if (F.isTargetIntrinsic())
      return std::nullopt;
    if (F.isIntrinsic())
      continue;
    if (usesState(F) || (dependsOnLength(F) && mayRunInEitherMode(Config, F)) ||
        any_of(F.getFunctionType()->subtypes(),
               [](Type *Ty) { return Ty->isScalableTy(); }))
      return std::nullopt;
    IsUsed[Machine::of(Config, &F).isStreaming()] |= dependsOnLength(F);
  }
  return IsUsed[0] && IsUsed[1] ? std::nullopt
                                : std::optional<unsigned>(!IsUsed[1]);
}

/// For a backend with a streaming mode.
static absl::Status addModes(Hardware &Chip, const Flags &Config,
                             const Function &F) {
  const Backend &Owner = Chip.Target.backend();
  const Module &M = *F.getParent();
  const bool HasAttributes = any_of(M, [](const Function &Each) {
    return any_of(Each.getAttributes().getFnAttrs(), isAboutModes);
  });
  const bool IsForcedOn = Config.isOn(Owner.StreamingOption);
  Chip.IsModeForced = forcesStreamingMode(Config);
  if (Chip.IsModeForced && usesGlobalIsel(Config))
    return declined(Cause::Option, "GlobalISel heeds only the attributes for "
                                   "streaming mode, not the flags");
  // LLVM changes modes by the attributes alone, as if the flag were not there.
  if (IsForcedOn && any_of(M, [&](const Function &Each) {
        return any_of(Each.getAttributes().getFnAttrs(), [&](Attribute Given) {
          return isAboutModes(Given) &&
                 Given.getKindAsString().starts_with(
                     Owner.StreamingAttribute.rsplit('_').first);
        });
      }))
    return declined(Cause::Option, "-" + Owner.StreamingOption +
                                       " beside an attribute for the mode");
  const bool IsEnteredStreaming =
                 IsForcedOn || F.hasFnAttribute(Owner.StreamingAttribute),
             HasPlain = Chip.Target.has(Owner.Scalable.Feature.drop_front());
  Chip.RunsInEitherMode =
      !IsEnteredStreaming && (F.hasFnAttribute(Owner.EitherModeAttribute) ||
                              (Chip.IsModeForced && !HasAttributes));
  Chip.Mode &= ~ScalableMode;
  Chip.Mode |= (HasPlain ? ScalableMode | PlainScalableMode : 0) |
               (IsEnteredStreaming ? ScalableMode | StreamingMode : 0) |
               (Chip.Target.has(Owner.StreamingFeature) ||
                        Chip.RunsInEitherMode || IsEnteredStreaming
                    ? HasStreamingMode
                    : 0);
  if (!(Chip.Mode & HasStreamingMode))
    return absl::OkStatus();
  const bool SharesTable =
      useOfState(F, StatePart::Table) == StateUse::Shared &&
      Chip.Target.has(Owner.State.TableFeature);
  if (SharesTable || useOfState(F, StatePart::Tiles) == StateUse::Shared)
    Chip.Mode |= TilesMode | (SharesTable ? TableMode : 0);
  if (any_of(M, usesState)) {
    // ZA grows with the square of the length.
    constexpr unsigned MaxBitsWithTiles = 512;
    while (Chip.Lengths.size() > 1 && Chip.Lengths.back() > MaxBitsWithTiles)
      Chip.Lengths.pop_back();
    Chip.HasState = true;
  }
  // Only where flags and attributes allow every length.
  if (HasAttributes && !Chip.IsModeForced && Chip.Lengths.front() == 128 &&
      (!Chip.Target.hasScalableVectors() ||
       Chip.Lengths.back() == Owner.Emulator.MaxVectorBits))
    Chip.FreeLength = findFreeLength(Config, M);
  return absl::OkStatus();
}

bool Hardware::hasTilesIn(unsigned Set) const {
  return Mode & TilesMode || (HasState && Set / 2 % 2);
}

GuestCall Hardware::setupFor(unsigned Set, unsigned Bits) const {
  GuestCall Setup = {.Mode = Mode, .Kept = Kept};
  if (RunsInEitherMode && Set % 2)
    Setup.Mode |= StreamingMode | ScalableMode;
  if (!(Mode & TilesMode) && hasTilesIn(Set))
    Setup.Mode |= TilesMode | DormantTilesMode;
  if (FreeLength && Set % 3)
    Setup.Lengths[*FreeLength] = (Bits == 128 ? 512 : Bits / 2) / 8;
  return Setup;
}

absl::StatusOr<Hardware> Hardware::of(const Flags &Config, const Function &F) {
  const Machine &Target = Machine::of(Config, &F);
  const Backend &Owner = Target.backend();
  if (!isLoadable(Config) ||
      F.getParent()->getDataLayout().getPointerSizeInBits() !=
          Target.pointerBits())
    return declined(Cause::NotElf);
  if (const StringRef Feature = conflictingFeatureOf(Target); !Feature.empty())
    return declined(Cause::OtherMachine, "+" + Feature);
  // The embedded ABIs keep fewer registers, and align the stack less.
  if (Config.get("target-abi").ends_with("e"))
    return declined(Cause::OtherMachine,
                    "-target-abi=" + Config.get("target-abi"));
  // These change what the IR means, or what comes out.
  static const RE2 Unsafe(
      ".*(fp-|-math|float-abi|recip|denormal|stop-|start-|run-pass).*");
  for (const Flags::Option &Option : Config.options())
    if (matches(Option.Name, Unsafe))
      return declined(Cause::Option, "-" + Option.Name);

  Hardware Result = {Target, lengthsFor(Target, Config, F)};
  if (Result.Lengths.empty())
    return declined(Cause::VectorLength);
  const bool HasFloatAbi = usesFloatAbi(Target, Config);
  Result.Mode = (Target.hasScalableVectors() ? ScalableMode : 0) |
                (HasFloatAbi ? FloatAbiMode : 0);
  Result.Kept = Owner.Emulator.Keeps(F, Target, HasFloatAbi);
  if (Owner.IsStreaming)
    RETURN_IF_ERROR(addModes(Result, Config, F));
  return Result;
}

} // namespace lanefuzz
