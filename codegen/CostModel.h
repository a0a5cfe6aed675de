// What the vectorizers' cost model makes of a program.

#ifndef LANEFUZZ_CODEGEN_COSTMODEL_H
#define LANEFUZZ_CODEGEN_COSTMODEL_H

#include "ir/Input.h"

namespace lanefuzz {

/// Whether every instruction of \p P has a valid cost. LLVM may abort, and its
/// options are changed, so only a child may ask.
bool hasValidCosts(const Program &P);

} // namespace lanefuzz

#endif
