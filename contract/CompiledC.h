// What the users of a chip ask of its backend.

#ifndef LANEFUZZ_CONTRACT_COMPILEDC_H
#define LANEFUZZ_CONTRACT_COMPILEDC_H

#include "ir/Input.h"

namespace lanefuzz {

/// Whether clang, its vectorizers or its headers of intrinsics write the types,
/// the operations and the options of \p P.
bool isLikeCompiledC(const Program &P);

} // namespace lanefuzz

#endif // LANEFUZZ_CONTRACT_COMPILEDC_H
