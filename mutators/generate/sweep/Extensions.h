// The programs that are one operation larger than a given one.

#ifndef LANEFUZZ_MUTATORS_GENERATE_SWEEP_EXTENSIONS_H
#define LANEFUZZ_MUTATORS_GENERATE_SWEEP_EXTENSIONS_H

#include "ir/Input.h"
#include "support/Random.h"

namespace lanefuzz {

/// Up to \p Most of them, chosen evenly: with each everyday operation on the
/// result of \p Parent, and with each in place of one of its arguments.
std::vector<Program> extensionsOf(const Program &Parent, size_t Most,
                                  Random &Rng);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_SWEEP_EXTENSIONS_H
