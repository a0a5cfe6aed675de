// The differences between versions of LLVM in JITLink.

#ifndef LANEFUZZ_COMPAT_LINKING_H
#define LANEFUZZ_COMPAT_LINKING_H

#include "llvm/Config/llvm-config.h"
#include "llvm/ExecutionEngine/JITLink/JITLink.h"

namespace lanefuzz::compat {

#if LLVM_VERSION_MAJOR >= 20
inline llvm::StringRef textOf(const llvm::orc::SymbolStringPtr &Symbol) {
  return *Symbol;
}

inline auto createLinkGraph(llvm::MemoryBufferRef Object) {
  // The linker lets go of the graph before the names that it was given.
  static const auto Names = std::make_shared<llvm::orc::SymbolStringPool>();
  Names->clearDeadEntries();
  return llvm::jitlink::createLinkGraphFromObject(Object, Names);
}
#else
inline llvm::StringRef textOf(llvm::StringRef Symbol) { return Symbol; }

inline auto createLinkGraph(llvm::MemoryBufferRef Object) {
  return llvm::jitlink::createLinkGraphFromObject(Object);
}
#endif

} // namespace lanefuzz::compat

#endif
