#include "targets/Machine.h"

#include "compat/Backend.h"
#include "compat/Version.h"

#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Backend.h"
#include "targets/Registry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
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

std::vector<std::string> knownFeatures(const Triple &Triple) {
  std::vector<std::string> Names;
  for (const auto &Each : compat::featuresOf(tablesOf(Triple)))
    Names.emplace_back(Each.first);
  return Names;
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
  if (Config.has("mtriple") || Config.has("march")) {
    const Triple Triple = Config.triple();
    RETURN_IF_ERROR(checkTriple(Triple));
    return about(Triple.getArchName(), checkNames(Triple, Config));
  }
  // The error is for the last backend that knows any of the names.
  absl::Status Problem;
  for (const TargetFamily *Family : families()) {
    const Triple Triple(Family->Triple);
    const absl::Status Names = checkNames(Triple, Config);
    if (Names.ok())
      return Names;
    if (Problem.ok() || isKnownCpu(Triple, Config.get("mcpu")) ||
        any_of(Config.features(),
               [&](StringRef Name) { return isKnownFeature(Triple, Name); }))
      Problem = Names;
  }
  return Problem;
}

const Machine &Machine::of(const Flags &Config, const Function *F) {
  std::string Cpu = Config.get("mcpu").str();
  std::string Wanted = Config.get("mattr").str();
  const llvm::Triple Triple = Config.triple();
  const Backend &Owner = *findBackend(Triple);
  const bool Streaming = Owner.IsStreaming && Owner.IsStreaming(Config, F);
  if (F) {
    // As llc does: the function's CPU wins, and the flags' features come last.
    if (F->hasFnAttribute("target-cpu"))
      Cpu = F->getFnAttribute("target-cpu").getValueAsString();
    Wanted =
        (F->getFnAttribute("target-features").getValueAsString() + "," + Wanted)
            .str();
  }
  static StringMap<Machine> Machines;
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
  Result.Triple = Triple;
  Result.Owner = &Owner;
  Result.Streaming = Streaming;
  for (const auto &[Name, IsOn] : compat::featuresOf(*Info))
    if (IsOn)
      Result.Features.insert(Name);
  return Result;
}

bool Machine::supports(Type *Ty) const {
  auto *Vector = dyn_cast<ScalableVectorType>(Ty);
  if (!Vector) {
    if (isa<TargetExtType>(Ty) && !hasScalableVectors())
      return false;
    return all_of(Ty->subtypes(), [&](Type *Part) { return supports(Part); });
  }
  return hasScalableVectors() && widthOf(Vector) <= 64 &&
         Owner->Scalable.Support(*this, Vector);
}

bool mayRunInEitherMode(const Flags &Config, const Function &F) {
  const Backend &Owner = backendOf(Config);
  return !Owner.EitherModeAttribute.empty() &&
         (Config.isOn(Owner.EitherModeOption) ||
          F.hasFnAttribute(Owner.EitherModeAttribute));
}

Type *findUnsupportedType(const Function &F, const Machine &Target) {
  Type *Found = nullptr;
  auto Check = [&](Type *Ty) {
    if (!Found && !Target.supports(Ty))
      Found = Ty;
  };
  for_each(F.getFunctionType()->subtypes(), Check);
  for (const Instruction &I : instructions(F)) {
    forEachType(I, Check);
    // These need only the size of a type, so any scalable vectors will do.
    if (Target.hasScalableVectors())
      continue;
    if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
      Check(Address->getSourceElementType());
    if (const auto *Slot = dyn_cast<AllocaInst>(&I))
      Check(Slot->getAllocatedType());
  }
  return Found;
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

StateUse useOfState(const Function &F, StatePart Part) {
  for (const Backend *Owner : F.getAttributes().hasFnAttrs()
                                  ? backends()
                                  : ArrayRef<const Backend *>()) {
    const auto [Start, End] =
        Owner->State.Attributes[static_cast<size_t>(Part)].split("{0}");
    for (const Attribute Each : F.getAttributes().getFnAttrs()) {
      StringRef Name = Each.isStringAttribute() ? Each.getKindAsString() : "?";
      if (Name == Owner->State.AgnosticAttribute)
        return StateUse::Shared;
      if (!Start.empty() && Name.consume_front(Start) && Name.consume_back(End))
        return Name == "new" ? StateUse::New : StateUse::Shared;
    }
  }
  return StateUse::None;
}

bool isAboutModes(Attribute Given) {
  return Given.isStringAttribute() &&
         any_of(backends(), [&](const Backend *Owner) {
           return matches(Given.getKindAsString(),
                          compiled(Owner->State.AnyAttribute));
         });
}

bool forcesStreamingMode(const Flags &Config) {
  const Backend &Owner = backendOf(Config);
  return Owner.IsStreaming && (Config.isOn(Owner.StreamingOption) ||
                               Config.isOn(Owner.EitherModeOption));
}

} // namespace lanefuzz
