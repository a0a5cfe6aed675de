// The shape that a piece of LLVM's source seems to look for. A combine tests
// its node first, and then the operands, so the order of its tests is a chain.

#ifndef LANEFUZZ_MUTATORS_GENERATE_SKETCH_H
#define LANEFUZZ_MUTATORS_GENERATE_SKETCH_H

#include "mutators/Mutation.h"

namespace lanefuzz {

struct Sketch {
  struct Step {
    /// For buildNamed().
    std::vector<std::string> Names;
    /// The code asks for it twice in a row.
    bool IsDoubled = false;
  };
  /// The result comes first.
  std::vector<Step> Steps;
  /// The numbers in the code, and the widths of the integers that it names.
  std::vector<uint64_t> Numbers, Widths;
};

/// Writes a part of one of the sketches into an empty function.
bool writeSketch(MutationContext &C);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_SKETCH_H
