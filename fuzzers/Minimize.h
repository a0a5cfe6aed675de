// Keeps a corpus small from night to night.

#ifndef LANEFUZZ_FUZZERS_MINIMIZE_H
#define LANEFUZZ_FUZZERS_MINIMIZE_H

#include "oracles/Toolchain.h"
#include "store/WorkDirectory.h"

namespace lanefuzz {

struct MinimizeOptions {
  /// Called once in each process.
  std::function<std::shared_ptr<Toolchain>()> MakeTools;
  unsigned Jobs = 1;
  size_t MaxInputs = SIZE_MAX;
  std::function<void(size_t Done, size_t Total)> OnProgress = [](size_t,
                                                                 size_t) {};
};

/// Removes the inputs that add no coverage to smaller ones. If more than
/// MaxInputs are left, those that add least go too. An input that fails or
/// cannot be read always stays: it reaches new code once LLVM is fixed. The
/// result depends only on the corpus and on LLVM. After a request to stop,
/// nothing is removed.
absl::Status minimizeCorpus(const WorkDirectory &Directory,
                            const MinimizeOptions &Options);

} // namespace lanefuzz

#endif
