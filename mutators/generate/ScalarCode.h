// Writes the scalar loops and the straight-line code that vectorizers look for.

#ifndef LANEFUZZ_MUTATORS_GENERATE_SCALARCODE_H
#define LANEFUZZ_MUTATORS_GENERATE_SCALARCODE_H

#include "ir/Input.h"
#include "support/Random.h"

namespace lanefuzz {

/// The result is defined for any contents of its arrays.
Program writeScalarCode(const Flags &Config, Random &Rng);

} // namespace lanefuzz

#endif
