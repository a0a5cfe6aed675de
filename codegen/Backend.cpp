#include "codegen/Backend.h"

#include "compat/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/LinkAllCodegenComponents.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace lanefuzz {

static void initializeTargets() {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
  LLVMInitializeAArch64AsmParser();
  LLVMInitializeRISCVTargetInfo();
  LLVMInitializeRISCVTarget();
  LLVMInitializeRISCVTargetMC();
  LLVMInitializeRISCVAsmPrinter();
  LLVMInitializeRISCVAsmParser();
}

void initializeBackend() {
  static bool Done = false;
  if (std::exchange(Done, true))
    return;
  compat::registerLlcOptions();
  initializeTargets();
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeCore(Registry);
  initializeCodeGen(Registry);
  initializeScalarOpts(Registry);
  initializeVectorization(Registry);
  initializeTransformUtils(Registry);
}

const Target &targetFor(const Triple &Triple) {
  initializeBackend();
  llvm::Triple Copy = Triple;
  std::string Error;
  return *TargetRegistry::lookupTarget("", Copy, Error);
}

bool isSupported(const Triple &Triple) {
  return is_contained({Triple::aarch64, Triple::aarch64_be, Triple::riscv64},
                      Triple.getArch());
}

std::string llvmVersion() { return LLVM_VERSION_STRING; }

bool llvmHasAssertions() {
#ifdef NDEBUG
  return false;
#else
  return true;
#endif
}

std::string llvmBuildId() {
  // LLVM is linked in, so the linker's hash of this program covers it.
  static const std::string Id = [] {
    const auto Program =
        cantFail(object::ObjectFile::createObjectFile("/proc/self/exe"));
    return llvmVersion() + "-" +
           toHex(object::getBuildID(Program.getBinary()), true).substr(0, 12);
  }();
  return Id;
}

std::string llcPath() {
  return sys::Process::GetEnv("LANEFUZZ_LLC")
      .value_or(LANEFUZZ_LLVM_TOOLS "/llc");
}

} // namespace lanefuzz
