// The new pass manager. Its header is slow to compile, so this is apart from
// Backend.h.

#ifndef LANEFUZZ_COMPAT_PASSES_H
#define LANEFUZZ_COMPAT_PASSES_H

#include "llvm/Config/llvm-config.h"
#include "llvm/Passes/PassBuilder.h"

namespace lanefuzz::compat {

inline llvm::PassBuilder
createPassBuilder([[maybe_unused]] llvm::LLVMContext &Context,
                  llvm::TargetMachine &Machine) {
#if LLVM_VERSION_MAJOR >= 24
  return llvm::PassBuilder(Context, &Machine);
#else
  return llvm::PassBuilder(&Machine);
#endif
}

} // namespace lanefuzz::compat

#endif
