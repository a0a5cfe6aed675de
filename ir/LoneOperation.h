// One operation, taken out of its function. Compiling it alone tells whether it
// fails by itself or only in company.

#ifndef LANEFUZZ_IR_LONEOPERATION_H
#define LANEFUZZ_IR_LONEOPERATION_H

#include "ir/Input.h"

namespace lanefuzz {

enum class KeptConstants : uint8_t {
  /// Only integer scalars, which may be immediates. The rest become arguments.
  Immediates,
  All,
};

/// A function with the attributes of \p F that does nothing, and the flags of
/// \p Source.
Program emptied(const Program &Source, const llvm::Function &F);

/// A function that does only \p I, on arguments, and keeps its result live. It
/// has the flags of \p Source and the attributes of the function around I.
/// Nothing for a phi or a terminator, or if the result would be invalid.
std::optional<Program> isolate(const Program &Source,
                               const llvm::Instruction &I, KeptConstants Kept);

/// Whether \p V is a constant or a string that any module of its context can
/// use.
bool isSelfContained(const llvm::Value &V);

/// Copies \p I into \p Destination, with the declarations that it uses. Both
/// must share a context. Other operands are left as they are.
llvm::Instruction *cloneInto(llvm::Module &Destination,
                             const llvm::Instruction &I);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_LONEOPERATION_H
