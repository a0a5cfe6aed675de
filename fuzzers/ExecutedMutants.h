// Which mutants get the time that is set aside for execution, and in what form.

#ifndef LANEFUZZ_FUZZERS_EXECUTEDMUTANTS_H
#define LANEFUZZ_FUZZERS_EXECUTEDMUTANTS_H

#include "mutators/Mutator.h"

namespace lanefuzz {

bool isWorthExecuting(const Mutator::Mutant &Made);

/// \p P without the fast-math flags that leave its results open. Nothing if it
/// has none.
std::optional<Program> withExactMath(const Program &P);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_EXECUTEDMUTANTS_H
