// Small expressions of the operations and types that most programs consist of.
// The other generators spread over all that IR can say, and so seldom put any
// three given operations in a row.

#ifndef LANEFUZZ_MUTATORS_GENERATE_TREE_H
#define LANEFUZZ_MUTATORS_GENERATE_TREE_H

#include "mutators/Mutation.h"

namespace lanefuzz {

/// Gives an empty function such an expression to return.
bool writeTree(MutationContext &C);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_TREE_H
