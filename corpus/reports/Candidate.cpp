#include "corpus/reports/Candidate.h"

#include "corpus/reports/Repair.h"
#include "corpus/reports/Report.h"
#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Backend.h"
#include "targets/Configurations.h"
#include "targets/Machine.h"
#include "llvm/Bitcode/BitcodeReader.h"

#include <map>

using namespace llvm;

namespace lanefuzz {

/// Drops what belongs to another target, or what this LLVM no longer knows.
static Flags fitted(const Flags &Given, const Triple &Triple) {
  Flags Config = Given;
  Config.erase("march");
  if (!Given.has("mtriple") || Given.has("march"))
    Config.set("mtriple", Triple.str());
  for (const Flags::Option &Option : Given.options())
    for (const Backend *Other : allBackends())
      if (Other != findBackend(Triple) &&
          Option.Name.starts_with(Other->Prefix.str() + "-"))
        Config.erase(Option.Name);
  if (Given.has("mcpu") && !isKnownCpu(Triple, Given.get("mcpu")))
    Config.erase("mcpu");
  std::vector<std::string> Features = Given.features();
  erase_if(Features,
           [&](StringRef Name) { return !isKnownFeature(Triple, Name); });
  Config.setFeatures(Features);
  return Config;
}

static void fitAttributes(Module &M, const Triple &Triple) {
  for (Function &F : M) {
    Flags Own;
    Own.set("mattr",
            F.getFnAttribute("target-features").getValueAsString().str());
    const Flags Kept = fitted(Own, Triple);
    if (Kept.has("mattr"))
      F.addFnAttr("target-features", Kept.get("mattr"));
    else
      F.removeFnAttr("target-features");
    for (const char *Name : {"target-cpu", "tune-cpu"})
      if (!isKnownCpu(Triple, F.getFnAttribute(Name).getValueAsString()))
        F.removeFnAttr(Name);
  }
}

static bool hasOwnMachine(const Module &M) {
  return any_of(M, [](const Function &F) {
    return F.hasFnAttribute("target-features") ||
           F.hasFnAttribute("target-cpu");
  });
}

/// The architecture that features or a CPU point to, or nothing.
static std::string architectureOf(const Flags &Given, StringRef Text) {
  static const RE2 Attribute(R"re("target-(features|cpu)"="([^"]*)")re");
  Flags Named = Given;
  std::string Kind, Value;
  for (int Count = 0; Count < 2 && consumeNext(Text, Attribute, Kind, Value);
       ++Count)
    Named.set(Kind == "cpu" ? "mcpu" : "mattr", Value);
  std::multimap<size_t, StringRef, std::greater<>> ByScore = {{0, ""}};
  for (const Backend *Each : backends()) {
    const StringRef Name = Triple::getArchTypeName(Each->Architectures.front());
    const Flags Kept = fitted(Named, Triple(Name));
    ByScore.emplace(Kept.features().size() + Kept.has("mcpu"), Name);
  }
  return ByScore.count(ByScore.begin()->first) == 1
             ? ByScore.begin()->second.str()
             : "";
}

/// Fills in the flags of \p Found from \p Given, and from the module's triple.
static absl::Status chooseConfigs(Candidate &Found, ArrayRef<Flags> Given,
                                  StringRef ModuleTriple, StringRef Text) {
  std::string Foreign;
  for (const Flags &Each : Given) {
    Triple Triple = Each.triple(ModuleTriple);
    if (Triple.str().empty())
      Triple = llvm::Triple(architectureOf(Each, Text));
    Found.TargetIsGuessed |= Triple.str().empty();
    if (isSupported(Triple))
      Found.Configs.push_back(fitted(Each, Triple));
    else if (!Triple.str().empty())
      Foreign = Triple.str();
    else
      for (const TargetFamily *Target : families(/*OnlyDefault=*/true))
        Found.Configs.push_back(fitted(baseConfig(*Target).overriddenBy(Each),
                                       llvm::Triple(Target->Triple)));
  }
  // A test often has the same RUN line for a target that is not fuzzed by
  // default.
  auto IsDefault = [](const Flags &Config) {
    return Machine::of(Config).family().IsDefault;
  };
  if (any_of(Found.Configs, IsDefault))
    erase_if(Found.Configs, std::not_fn(IsDefault));
  return Found.Configs.empty() ? failure("is for another target: " + Foreign)
                               : absl::OkStatus();
}

/// A report often leaves out the features that its types plainly need.
static void addVectorUnit(Flags &Config, const Module &M) {
  if (Config.has("mattr") || Config.has("mcpu") || hasOwnMachine(M))
    return;

  if (any_of(M, [&](const Function &F) {
        return findUnsupportedType(F, Machine::of(Config));
      }))
    Config.setFeatures(
        baseConfig(scalableFamilyOf(Config.triple())).features());
}

static absl::StatusOr<Program> parse(Candidate &Found, StringRef Ir,
                                     ArrayRef<Flags> Given) {
  if (isBitcode(Ir.bytes_begin(), Ir.bytes_end())) {
    Expected<std::string> Triple =
        getBitcodeTargetTriple(MemoryBufferRef(Ir, ""));
    if (!Triple)
      return failure("damaged or too new bitcode: " +
                     toString(Triple.takeError()));
    RETURN_IF_ERROR(chooseConfigs(Found, Given, *Triple, ""));
    LET_OR_RETURN(Parsed, Program::parse({Found.Configs.front(), Ir.str()}));
    RETURN_IF_ERROR(Parsed.verify());
    return std::move(Parsed);
  }
  // Comments are most of a test, and their brackets need not match.
  static const RE2 Comment(R"((?m)^[ \t]*;.*$)", RE2::Latin1);
  static const RE2 TripleLine(R"re((?m)^\s*target triple\s*=\s*"([^"]*)")re");
  const std::string Code = replaceAll(Ir.str(), Comment, "");
  if (isNestedTooDeeply(Code))
    return failure("nests deeper than " + Twine(MaxNesting));
  std::string Triple;
  occurs(Code, TripleLine, Triple);
  RETURN_IF_ERROR(chooseConfigs(Found, Given, Triple, Code));
  const RepairedText Repaired =
      repairText(Code, Machine::of(Found.Configs.front()).pointerBits());
  Found.Repairs = Repaired.Repairs;
  return parseRepaired(Repaired, Found.Configs.front());
}

Candidate readModule(StringRef Ir, std::vector<Flags> Given,
                     const Flags &Overrides) {
  Given.resize(std::max<size_t>(Given.size(), 1));
  for (Flags &Each : Given)
    Each = Each.overriddenBy(Overrides);
  Candidate Found;
  Found.Module = parse(Found, Ir, Given);
  if (!Found.Module.ok() || Found.TargetIsGuessed)
    return Found;
  Module &M = Found.Module->module();
  fitAttributes(M, Found.Configs.front().triple());
  for (Flags &Config : Found.Configs)
    addVectorUnit(Config, M);
  return Found;
}

} // namespace lanefuzz
