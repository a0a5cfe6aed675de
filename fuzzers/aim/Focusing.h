// Finds the edges that lead to a patch.

#ifndef LANEFUZZ_FUZZERS_AIM_FOCUSING_H
#define LANEFUZZ_FUZZERS_AIM_FOCUSING_H

#include "codegen/probe/LineTables.h"
#include "corpus/reports/Patch.h"
#include "fuzzers/search/Focus.h"

namespace lanefuzz {

using SourceFinder =
    llvm::function_ref<absl::StatusOr<CountedSource>(llvm::StringRef Path)>;

Focus focusOn(const Patch &Change, SourceFinder Find);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_AIM_FOCUSING_H
