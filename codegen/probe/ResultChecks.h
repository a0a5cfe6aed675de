// Looks for a node that uses the wrong result of a node with several.

#ifndef LANEFUZZ_CODEGEN_PROBE_RESULTCHECKS_H
#define LANEFUZZ_CODEGEN_PROBE_RESULTCHECKS_H

#include <string>

namespace llvm {
class SDNode;
class SelectionDAG;
} // namespace llvm

namespace lanefuzz {

/// A note if an operand of \p User names a result that does not exist, or one
/// whose type User cannot take although another result of that node would fit.
/// Otherwise nothing.
std::string findWrongResult(const llvm::SDNode &User,
                            const llvm::SelectionDAG &Dag);

/// A note for each operand that is a later result, and differs in type from
/// result 0. Nothing without assertions, as nodes then have no numbers.
std::string findLaterResults(const llvm::SelectionDAG &Dag);

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_RESULTCHECKS_H
