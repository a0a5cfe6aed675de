// What the text of a patch tells without the source or edge counters.

#ifndef LANEFUZZ_FUZZERS_AIM_READING_H
#define LANEFUZZ_FUZZERS_AIM_READING_H

#include "codegen/probe/Watch.h"
#include "corpus/reports/Patch.h"
#include "mutators/generate/Sketch.h"

namespace lanefuzz {

/// The changed functions, and the nodes that the hunks build or test for.
std::vector<Watch> watchesFor(const Patch &Change);

/// One for each hunk that tests for two or more operations.
std::vector<Sketch> sketchesOf(const Patch &Change);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_AIM_READING_H
