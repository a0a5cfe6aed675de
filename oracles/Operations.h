// Names a bug by the operations that it needs, where nothing else locates it.

#ifndef LANEFUZZ_ORACLES_OPERATIONS_H
#define LANEFUZZ_ORACLES_OPERATIONS_H

#include "ir/Input.h"
#include "oracles/Verdict.h"

namespace lanefuzz {

/// The instructions of \p P that say most about a bug, such as its intrinsics.
std::vector<const llvm::Instruction *> tellingOperations(const Program &P);

/// The most telling operations of \p F, or of all \p P if that is null, and the
/// backend: "ctpop for odd widths on RISC-V".
std::string nameOperations(const Program &P, const llvm::Function *F);

/// Whether \p Found, a failure of \p P that is named by its input, is likely to
/// reduce to \p Signature: P holds all the operations and kinds of type in
/// that.
bool mayReduceTo(const Program &P, const Diagnosis &Found,
                 llvm::StringRef Signature);

} // namespace lanefuzz

#endif
