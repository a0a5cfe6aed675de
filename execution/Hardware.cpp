#include "execution/Hardware.h"

#include "support/Pattern.h"
#include "targets/Guest.h"
#include "llvm/ADT/StringExtras.h"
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
  if (const Attribute Range = F.getFnAttribute(Attribute::VScaleRange);
      Range.isValid())
    Bound(Range.getVScaleRangeMin() * Unit.GranuleBits,
          Range.getVScaleRangeMax().value_or(0) * Unit.GranuleBits);
  std::vector<unsigned> Lengths;
  for (unsigned Bits = PowerOf2Ceil(Least); Bits <= Most; Bits *= 2)
    Lengths.push_back(Bits);
  return Lengths;
}

static bool hasFloatAbi(const Machine &Target, const Flags &Config) {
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

absl::StatusOr<Hardware> Hardware::of(const Flags &Config, const Function &F) {
  const Machine &Target = Machine::of(Config, &F);
  const Backend &Owner = Target.backend();
  if (!isLoadable(Config) ||
      F.getParent()->getDataLayout().getPointerSizeInBits() !=
          Target.pointerBits())
    return failure("not ELF");
  if (const StringRef Feature = conflictingFeatureOf(Target); !Feature.empty())
    return failure("machine that the emulator is not set up as: +" + Feature);
  // These change what the IR means, or what comes out.
  static const RE2 Unsafe(
      ".*(fp-|-math|float-abi|recip|denormal|stop-|start-|run-pass).*");
  for (const Flags::Option &Option : Config.options())
    if (matches(Option.Name, Unsafe))
      return failure("option: -" + Option.Name);

  Hardware Result = {Target, lengthsFor(Target, Config, F), 0};
  if (Result.Lengths.empty())
    return failure("vector length");
  Result.Mode |= Target.hasScalableVectors() ? ScalableMode : 0;
  Result.Mode |= Machine::of(Config).isStreaming() ||
                         F.hasFnAttribute(Owner.StreamingAttribute)
                     ? StreamingMode
                     : 0;
  Result.Mode |= hasFloatAbi(Target, Config) ? FloatAbiMode : 0;
  return Result;
}

} // namespace lanefuzz
