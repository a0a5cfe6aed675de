// Keeps a corpus small from night to night.

#ifndef LANEFUZZ_FUZZERS_MINIMIZE_H
#define LANEFUZZ_FUZZERS_MINIMIZE_H

#include "corpus/WorkDirectory.h"
#include "oracles/Judge.h"

namespace lanefuzz {

/// Removes the inputs that fail or that add no coverage to smaller ones. If
/// more than \p MaxInputs are left, those that add least go too. The result
/// depends only on the corpus and on LLVM. After a request to stop, nothing is
/// removed.
absl::Status minimizeCorpus(const WorkDirectory &Directory,
                            const JudgeOptions &Judging, unsigned Jobs,
                            size_t MaxInputs,
                            std::function<void(size_t Begun)> OnProgress);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_MINIMIZE_H
