#include "execution/VectorLengths.h"

#include "codegen/Machine.h"
#include "support/Pattern.h"
#include "support/Status.h"

using namespace llvm;

namespace lanefuzz {

bool runsOnAnyEmulator(const Flags &Config) {
  const Machine &Target = Machine::of(Config);
  return Config.triple().isLittleEndian() && !Target.isStreaming() &&
         !Config.has("mcpu") && (!Target.isRiscv() || Target.has("d")) &&
         none_of(std::array{"cssc", "sve2p1", "zvfbfmin", "zvbb", "zfa"},
                 [&](StringRef Name) { return Target.has(Name); });
}

absl::StatusOr<std::vector<unsigned>> vectorLengthsFor(const Flags &Config,
                                                       const Function &F) {
  const Machine &Target = Machine::of(Config, &F);
  const Triple Triple = Config.triple();
  if (!Triple.isLittleEndian())
    return failure("big-endian");
  if (!Triple.isOSBinFormatELF() || !Triple.isArch64Bit())
    return failure("not ELF");
  if (Target.isStreaming())
    return failure("streaming mode");
  // These change what the IR means, or what comes out.
  static const RE2 Unsafe(
      ".*(fp-|-math|float-abi|recip|denormal|stop-|start-|run-pass).*");
  for (const Flags::Option &Option : Config.options())
    if (matches(Option.Name, Unsafe))
      return failure("option: -" + Option.Name);
  if (!Target.hasScalableVectors())
    return std::vector<unsigned>{128};

  const bool Riscv = Target.isRiscv();
  unsigned Least = 128, Most = Riscv ? 1024 : 2048;
  auto Bound = [&](unsigned Low, unsigned High) {
    Least = std::max(Least, Low);
    Most = High ? std::min(Most, High) : Most;
  };
  while (Riscv && Target.has("zvl" + std::to_string(2 * Least) + "b"))
    Least *= 2;
  const std::string Prefix =
      Riscv ? "riscv-v-vector-bits-" : "aarch64-sve-vector-bits-";
  unsigned Low = 0, High = 0;
  to_integer(Config.get(Prefix + "min"), Low);
  to_integer(Config.get(Prefix + "max"), High);
  Bound(Low, High);
  if (const Attribute Range = F.getFnAttribute(Attribute::VScaleRange);
      Range.isValid()) {
    const unsigned Granule = Riscv ? 64 : 128;
    Bound(Range.getVScaleRangeMin() * Granule,
          Range.getVScaleRangeMax().value_or(0) * Granule);
  }
  Least = PowerOf2Ceil(Least);
  if (Least > Most)
    return failure("vector length");
  const unsigned Longer = std::min(4 * Least, llvm::bit_floor(Most));
  return Longer == Least ? std::vector{Least} : std::vector{Least, Longer};
}

} // namespace lanefuzz
