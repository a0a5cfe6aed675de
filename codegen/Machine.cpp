#include "codegen/Machine.h"

#include "codegen/Backend.h"
#include "compat/Backend.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanefuzz {

static const MCSubtargetInfo &tablesOf(const Triple &Triple) {
  static StringMap<std::unique_ptr<MCSubtargetInfo>> Tables;
  auto &Entry = Tables[Triple.getArchName()];
  if (!Entry)
    Entry = compat::createSubtargetInfo(targetFor(Triple), Triple, "", "");
  return *Entry;
}

bool isKnownCpu(const Triple &Triple, StringRef Cpu) {
  return Cpu == "generic" || tablesOf(Triple).isCPUStringValid(Cpu);
}

bool isKnownFeature(const Triple &Triple, StringRef Feature) {
  return is_contained(make_first_range(compat::featuresOf(tablesOf(Triple))),
                      Feature.ltrim("+-"));
}

std::vector<std::string> knownCpus(const Triple &Triple) {
  return compat::cpusOf(tablesOf(Triple));
}

static absl::Status checkNames(const Triple &Triple, const Flags &Config) {
  const std::string Where = " in LLVM " + llvmVersion();
  if (Config.has("mcpu") && !isKnownCpu(Triple, Config.get("mcpu")))
    return failure("unknown CPU '" + Config.get("mcpu") + "'" + Where);
  for (const std::string &Feature : Config.features())
    if (!isKnownFeature(Triple, Feature))
      return failure(Twine("unknown feature '") + Feature + "'" + Where);
  return absl::OkStatus();
}

absl::Status checkMachine(const Flags &Config) {
  if (!Config.has("mtriple") && !Config.has("march")) {
    if (checkNames(Triple("aarch64"), Config).ok() ||
        checkNames(Triple("riscv64"), Config).ok())
      return absl::OkStatus();
    const bool MeansRiscv = isKnownCpu(Triple("riscv64"), Config.get("mcpu")) ||
                            any_of(Config.features(), [](StringRef Name) {
                              return isKnownFeature(Triple("riscv64"), Name);
                            });
    return checkNames(Triple(MeansRiscv ? "riscv64" : "aarch64"), Config);
  }
  const Triple Triple = Config.triple();
  if (!isSupported(Triple))
    return failure("the triple '" + Triple.str() +
                   "' is not aarch64 or riscv64");
  return about(Triple.getArchName(), checkNames(Triple, Config));
}

const Machine &Machine::of(const Flags &Config, const Function *F) {
  std::string Cpu = Config.get("mcpu").str();
  std::string Wanted = Config.get("mattr").str();
  bool Streaming = Config.isOn("force-streaming");
  if (F) {
    // As llc does: the function's CPU wins, and the flags' features come last.
    if (F->hasFnAttribute("target-cpu"))
      Cpu = F->getFnAttribute("target-cpu").getValueAsString();
    Wanted =
        (F->getFnAttribute("target-features").getValueAsString() + "," + Wanted)
            .str();
    Streaming |= F->hasFnAttribute("aarch64_pstate_sm_enabled") ||
                 F->hasFnAttribute("aarch64_pstate_sm_body");
  }
  static StringMap<Machine> Machines;
  const Triple Triple = Config.triple();
  const auto [Entry, IsNew] = Machines.try_emplace(
      join_items(' ', Triple.str(), Cpu, Wanted, Streaming ? "s" : ""));
  Machine &Result = Entry->second;
  if (!IsNew)
    return Result;

  // Unknown names are left out here, or LLVM would print a warning for each.
  SmallVector<StringRef> Known;
  for (const StringRef Feature : split(Wanted, ','))
    if (Feature.find_first_of("+-") == 0 && isKnownFeature(Triple, Feature))
      Known.push_back(Feature);
  const auto Info = compat::createSubtargetInfo(
      targetFor(Triple), Triple,
      isKnownCpu(Triple, Cpu) && Cpu != "generic" ? Cpu : "", join(Known, ","));
  Result.Riscv = Triple.isRISCV();
  Result.Streaming = Streaming;
  for (const auto &[Name, IsOn] : compat::featuresOf(*Info))
    if (IsOn)
      Result.Features.insert(Name);
  return Result;
}

bool Machine::hasScalableVectors() const {
  if (Riscv)
    return has("zve32x");
  return has(Streaming ? "sme" : "sve");
}

bool Machine::supports(Type *Ty) const {
  auto *Vector = dyn_cast<ScalableVectorType>(Ty);
  if (!Vector) {
    if (isa<TargetExtType>(Ty) && !hasScalableVectors())
      return false;
    return all_of(Ty->subtypes(), [&](Type *Part) { return supports(Part); });
  }
  Type *Element = Vector->getElementType();
  const unsigned Bits =
      Element->isPointerTy() ? 64 : Element->getScalarSizeInBits();
  if (!hasScalableVectors() || Bits > 64)
    return false;
  if (!Riscv)
    return !Element->isBFloatTy() || has("bf16");
  // With 32-bit elements at most, one lane is less than the smallest register.
  if (!has("zve64x") && (Bits > 32 || Vector->getMinNumElements() == 1))
    return false;
  switch (Element->getTypeID()) {
  case Type::HalfTyID:
    return has("zvfhmin");
  case Type::BFloatTyID:
    return has("zvfbfmin");
  case Type::FloatTyID:
    return has("zve32f");
  case Type::DoubleTyID:
    return has("zve64d");
  default:
    return true;
  }
}

const DataLayout &dataLayoutOf(const Triple &Triple, StringRef Abi) {
  static StringMap<std::optional<DataLayout>> Layouts;
  std::optional<DataLayout> &Layout = Layouts[Triple.str() + " " + Abi.str()];
  if (!Layout) {
    TargetOptions Options;
    Options.MCOptions.ABIName = Abi;
    Layout =
        compat::createTargetMachine(targetFor(Triple), Triple, "", "", Options)
            ->createDataLayout();
  }
  return *Layout;
}

} // namespace lanefuzz
