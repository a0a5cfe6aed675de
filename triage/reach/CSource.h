// Writes C that clang may turn into the operations of a small function. Only a
// run of clang shows whether it does.

#ifndef LANEFUZZ_TRIAGE_REACH_CSOURCE_H
#define LANEFUZZ_TRIAGE_REACH_CSOURCE_H

#include "ir/Input.h"
#include "oracles/Toolchain.h"
#include "triage/reach/CIntrinsics.h"

namespace lanefuzz {

enum class CStyle : uint8_t {
  /// Vector extensions and built-ins, on values in memory.
  Vectors,
  /// The same, on arguments and a result.
  VectorArguments,
  /// A loop over scalars, for the vectorizer.
  Loop,
};

/// The file starts with `// RUN: clang <options> -c %s`.
struct CFile {
  std::vector<std::string> Options;
  std::string Text;
};

/// Nothing if C has no way to say an operation, a type or a flag of \p P.
/// Target intrinsics need \p AskClang, which is given clang's options.
std::optional<CFile>
writeC(const Program &P, CStyle Style,
       llvm::function_ref<CIntrinsics(std::vector<std::string>)> AskClang = {});

} // namespace lanefuzz

#endif
