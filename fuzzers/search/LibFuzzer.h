// Connects libFuzzer's C interface to one object.

#ifndef LANEFUZZ_FUZZERS_SEARCH_LIBFUZZER_H
#define LANEFUZZ_FUZZERS_SEARCH_LIBFUZZER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

/// libFuzzer is never handed a longer input.
constexpr size_t MaxFuzzedBytes = 1 << 17;

class FuzzTarget {
public:
  virtual ~FuzzTarget() = default;

  /// The input to try next, given one from libFuzzer's corpus and, for a
  /// crossover, a second. Either may be anything at all. Nothing ends the
  /// process, with status 0.
  virtual std::optional<std::string> next(llvm::StringRef Parent,
                                          llvm::StringRef Donor) = 0;

  /// Runs an input. Returns its features, or nothing to keep it out of the
  /// corpus.
  virtual llvm::ArrayRef<uint32_t> test(llvm::StringRef Bytes) = 0;
};

/// Runs libFuzzer with \p Arguments, of which the first names the program.
[[noreturn]] void runLibFuzzer(FuzzTarget &Target,
                               std::vector<std::string> Arguments);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_LIBFUZZER_H
