// What LLVM's own tables say of a type.

#ifndef LANEFUZZ_TARGETS_TREATMENT_H
#define LANEFUZZ_TARGETS_TREATMENT_H

#include "targets/Flags.h"
#include "llvm/IR/Type.h"
#include <vector>

namespace lanefuzz {

/// A number for each of \p Types. It is equal for those that have the same
/// element, are legalized in the same way at every width of element, and have
/// the same action for every operation.
std::vector<uint64_t> treatmentsOf(llvm::ArrayRef<llvm::Type *> Types,
                                   const Flags &Config);

} // namespace lanefuzz

#endif // LANEFUZZ_TARGETS_TREATMENT_H
