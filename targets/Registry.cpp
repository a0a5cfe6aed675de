#include "targets/Registry.h"

#include "compat/Options.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace lanefuzz {

void initializeLlvm() {
  static bool Done = false;
  if (std::exchange(Done, true))
    return;
  compat::registerLlcOptions();
#define LINKED_BACKEND(Name)                                                   \
  LLVMInitialize##Name##TargetInfo();                                          \
  LLVMInitialize##Name##Target();                                              \
  LLVMInitialize##Name##TargetMC();                                            \
  LLVMInitialize##Name##AsmPrinter();                                          \
  LLVMInitialize##Name##Disassembler();                                        \
  LLVMInitialize##Name##AsmParser();
#include "Backends.def"
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeCore(Registry);
  initializeCodeGen(Registry);
  initializeScalarOpts(Registry);
  initializeVectorization(Registry);
  initializeTransformUtils(Registry);
}

const Target &targetFor(const Triple &Triple) {
  initializeLlvm();
  llvm::Triple Copy = Triple;
  std::string Error;
  return *TargetRegistry::lookupTarget("", Copy, Error);
}

} // namespace lanefuzz
