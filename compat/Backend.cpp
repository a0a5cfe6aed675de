#include "compat/Backend.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/SelectionDAGNodes.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#endif

#if LLVM_VERSION_MAJOR >= 24
#include "llvm/CodeGenTypes/LowLevelType.h"
#include "llvm/Passes/RunCodeGen.h"
#endif

using namespace llvm;

namespace lanefuzz::compat {

std::optional<unsigned> debugNumber([[maybe_unused]] const SDNode &Node) {
#ifdef NDEBUG
  return std::nullopt;
#else
  return Node.PersistentId;
#endif
}

std::unique_ptr<MCSubtargetInfo> createSubtargetInfo(const Target &Target,
                                                     const Triple &Triple,
                                                     StringRef Cpu,
                                                     StringRef Features) {
#if LLVM_VERSION_MAJOR >= 22
  const llvm::Triple &Name = Triple;
#else
  const std::string &Name = Triple.str();
#endif
  return std::unique_ptr<MCSubtargetInfo>(
      Target.createMCSubtargetInfo(Name, Cpu, Features));
}

template <typename Row> static StringRef keyOf(const Row &Each) {
#if LLVM_VERSION_MAJOR >= 23
  return Each.key();
#else
  return Each.Key;
#endif
}

std::vector<std::pair<StringRef, bool>>
featuresOf(const MCSubtargetInfo &Info) {
  std::vector<std::pair<StringRef, bool>> Features;
  for (const auto &Feature : Info.getAllProcessorFeatures())
    Features.emplace_back(keyOf(Feature), Info.hasFeature(Feature.Value));
  return Features;
}

std::vector<std::string> cpusOf(const MCSubtargetInfo &Info) {
  std::vector<std::string> Names;
  for (const auto &Cpu : Info.getAllProcessorDescriptions())
    Names.emplace_back(keyOf(Cpu));
  return Names;
}

void applyAttributeFlags(Module &M) {
#if LLVM_VERSION_MAJOR >= 23
  codegen::setFunctionAttributes(M, codegen::getCPUStr(),
                                 codegen::getFeaturesStr(),
                                 codegen::getTuneCPUStr());
#else
  codegen::setFunctionAttributes(codegen::getCPUStr(),
                                 codegen::getFeaturesStr(), M);
#endif
}

/// Newer versions keep in one global whether GlobalISel tells floats from
/// integers. A target machine that wants this turns it on, and none turns it
/// off.
template <typename T = LLT> static bool exchangeTypeMode(bool IsExtended) {
  if constexpr (requires { T::setUseExtended(true); }) {
    const bool WasExtended = T::getUseExtended();
    T::setUseExtended(IsExtended);
    return WasExtended;
  }
  return false;
}

static bool &typeModeOf(const Target &Target) {
  static DenseMap<const llvm::Target *, bool> Modes;
  return Modes[&Target];
}

void switchTo(const TargetMachine &Machine) {
  exchangeTypeMode(typeModeOf(Machine.getTarget()));
}

std::unique_ptr<TargetMachine>
createTargetMachine(const Target &Target, const Triple &Triple, StringRef Cpu,
                    StringRef Features, const TargetOptions &Options,
                    std::optional<Reloc::Model> Relocation,
                    std::optional<CodeModel::Model> CodeModel,
                    CodeGenOptLevel Level) {
#if LLVM_VERSION_MAJOR >= 21
  const llvm::Triple &Name = Triple;
#else
  const std::string &Name = Triple.str();
#endif
  const bool Current = exchangeTypeMode(false);
  std::unique_ptr<TargetMachine> Machine(Target.createTargetMachine(
      Name, Cpu, Features, Options, Relocation, CodeModel, Level));
  typeModeOf(Target) = exchangeTypeMode(Current);
  return Machine;
}

#if LLVM_VERSION_MAJOR >= 24
bool prefersNewPassManager(const TargetMachine &Machine) {
  return Machine.shouldDefaultToNewPM();
}

Error runNewPassManager(TargetMachine &Machine, Module &M,
                        raw_pwrite_stream &Output, bool DisableVerify,
                        bool DisableLibraryCalls) {
  return runCodeGenPipeline(Machine, M, Output, nullptr, codegen::getFileType(),
                            DisableVerify, DisableLibraryCalls);
}
#else
bool prefersNewPassManager(const TargetMachine &) { return false; }

Error runNewPassManager(TargetMachine &, Module &, raw_pwrite_stream &, bool,
                        bool) {
  return createStringError(
      "this LLVM cannot generate code with the new pass manager");
}
#endif

void addLibraryInfo(legacy::PassManager &Passes, const TargetMachine &Machine,
                    bool DisableLibraryCalls) {
  const Triple &Triple = Machine.getTargetTriple();
#if LLVM_VERSION_MAJOR >= 22
  const TargetOptions &Options = Machine.Options;
  TargetLibraryInfoImpl Library(Triple, Options.VecLib);

#if LLVM_VERSION_MAJOR >= 24
  Passes.add(
      new RuntimeLibraryInfoWrapper(Options.MCOptions.ABIName, Options.VecLib));
#else
  Passes.add(new RuntimeLibraryInfoWrapper(
      Triple, Options.ExceptionModel, Options.FloatABIType, Options.EABIVersion,
      Options.MCOptions.ABIName, Options.VecLib));
#endif
#else
  TargetLibraryInfoImpl Library(Triple);
#endif
  if (DisableLibraryCalls)
    Library.disableAllFunctions();
  Passes.add(new TargetLibraryInfoWrapperPass(Library));
}

void prepareSections([[maybe_unused]] const TargetMachine &Machine,
                     [[maybe_unused]] MCContext &Assembler) {
#if LLVM_VERSION_MAJOR < 24
  Machine.getObjFileLowering()->Initialize(Assembler, Machine);
#endif
}

MachineModuleInfoWrapperPass *createModuleInfo(TargetMachine &Machine) {
#if LLVM_VERSION_MAJOR >= 20
  return new MachineModuleInfoWrapperPass(&Machine);
#else
  return new MachineModuleInfoWrapperPass(
      static_cast<LLVMTargetMachine *>(&Machine));
#endif
}

} // namespace lanefuzz::compat
