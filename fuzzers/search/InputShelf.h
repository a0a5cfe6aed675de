// Keeps one input under each of many keys, for all jobs to share.

#ifndef LANEFUZZ_FUZZERS_SEARCH_INPUTSHELF_H
#define LANEFUZZ_FUZZERS_SEARCH_INPUTSHELF_H

#include "codegen/probe/Coverage.h"
#include "mutators/Mutator.h"
#include "llvm/ADT/StringRef.h"
#include <atomic>
#include <optional>
#include <string>

namespace lanefuzz {

/// Its memory is a ring, so the oldest inputs are lost in the end. It needs no
/// lock, as a job may be killed at any moment. Starts as zero bytes.
class InputShelf {
public:
  /// The first keys are for features, and the others follow.
  static constexpr uint32_t FeatureKeys =
                                2 * FeatureLimit - FirstRewriteFeature,
                            SpareKeys = 1U << 16;
  static constexpr size_t RingBytes = 48U << 20;

  /// What the input under \p Key costs to compile, if there is one.
  std::optional<uint32_t> costOf(uint32_t Key) const;
  void put(llvm::ArrayRef<uint32_t> Keys, llvm::StringRef Bytes, uint32_t Cost);
  /// An input that is asked for is kept longer.
  std::optional<std::string> get(uint32_t Key);

private:
  /// Whether no later write has come near the bytes at \p Offset.
  bool isIntact(uint64_t Offset) const;

  /// The bytes that have ever been written.
  std::atomic<uint64_t> Written;
  /// An offset among those, above a cost. 0 for none.
  std::array<std::atomic<uint64_t>, FeatureKeys + SpareKeys> Entries;
  /// An input follows its size. One that starts near the end runs over it.
  static constexpr size_t MaxEntryBytes = 1U << 18;
  std::array<char, RingBytes + MaxEntryBytes> Ring;
};

} // namespace lanefuzz

#endif
