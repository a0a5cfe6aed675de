// What the text of a patch tells without edge counters.

#ifndef LANEFUZZ_FUZZERS_AIM_READING_H
#define LANEFUZZ_FUZZERS_AIM_READING_H

#include "codegen/probe/Watch.h"
#include "fuzzers/aim/Changes.h"
#include "mutators/generate/Sketch.h"

namespace lanefuzz {

/// That of the watch for a node or an instruction that a change names.
constexpr unsigned NamedDistance = 8;

struct Reading {
  /// One for each change, and then those that show the way.
  std::vector<Watch> Watches;
  /// One for each change that tests for operations.
  std::vector<Sketch> Sketches;
  /// For operationsIn(): what the changes speak of.
  std::string Subject;
  /// Options of llc that the changes are likely to need, one in each.
  std::vector<Flags> Options;
  /// The functions that hold the changes in the linked LLVM.
  std::vector<std::string> Hosts;
};

Reading readChanges(llvm::ArrayRef<Change> Changes);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_AIM_READING_H
