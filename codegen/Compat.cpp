#include "codegen/Compat.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/SelectionDAGNodes.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#endif

using namespace llvm;

namespace lanefuzz::compat {

void setTriple(Module &M, const Triple &Triple) {
#if LLVM_VERSION_MAJOR >= 21
  M.setTargetTriple(Triple);
#else
  M.setTargetTriple(Triple.str());
#endif
}

Function *declareIntrinsic(Module &M, Intrinsic::ID ID,
                           ArrayRef<Type *> Overloads) {
#if LLVM_VERSION_MAJOR >= 20
  return Intrinsic::getOrInsertDeclaration(&M, ID, Overloads);
#else
  return Intrinsic::getDeclaration(&M, ID, Overloads);
#endif
}

Intrinsic::ID findIntrinsic(StringRef Name) {
  if (!Name.starts_with("llvm."))
    return Intrinsic::not_intrinsic;
#if LLVM_VERSION_MAJOR >= 20
  return Intrinsic::lookupIntrinsicID(Name);
#else
  return Function::lookupIntrinsicID(Name);
#endif
}

std::optional<LaneDivision> laneDivision(const Intrinsic::IITDescriptor &Part) {
#if LLVM_VERSION_MAJOR >= 21
  if (Part.Kind == Intrinsic::IITDescriptor::OneNthEltsVecArgument)
    return LaneDivision{Part.getRefArgNumber(), Part.getVectorDivisor()};
#else
  if (Part.Kind == Intrinsic::IITDescriptor::HalfVecArgument)
    return LaneDivision{Part.getArgumentNumber(), 2};
#endif
  return std::nullopt;
}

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
  return std::unique_ptr<TargetMachine>(Target.createTargetMachine(
      Name, Cpu, Features, Options, Relocation, CodeModel, Level));
}

void addLibraryInfo(legacy::PassManager &Passes, const TargetMachine &Machine,
                    bool DisableLibraryCalls) {
  const Triple &Triple = Machine.getTargetTriple();
#if LLVM_VERSION_MAJOR >= 22
  const TargetOptions &Options = Machine.Options;
  TargetLibraryInfoImpl Library(Triple, Options.VecLib);
  Passes.add(new RuntimeLibraryInfoWrapper(
      Triple, Options.ExceptionModel, Options.FloatABIType, Options.EABIVersion,
      Options.MCOptions.ABIName, Options.VecLib));
#else
  TargetLibraryInfoImpl Library(Triple);
#endif
  if (DisableLibraryCalls)
    Library.disableAllFunctions();
  Passes.add(new TargetLibraryInfoWrapperPass(Library));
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
