// Counts types across processes.

#ifndef LANEFUZZ_FUZZERS_SEARCH_TYPETALLY_H
#define LANEFUZZ_FUZZERS_SEARCH_TYPETALLY_H

#include "llvm/IR/Type.h"
#include <array>
#include <atomic>
#include <string>
#include <vector>

namespace lanefuzz {

/// Starts as zero bytes. A type that finds no room is not counted.
class TypeTally {
public:
  /// \p Ty may be null.
  void add(llvm::Type *Ty);
  /// As the IR spells them, the commonest first.
  std::vector<std::string> names() const;

private:
  struct Slot {
    std::atomic<uint64_t> Hash, Count;
    std::array<char, 48> Name;
  };
  std::array<Slot, 1024> Slots;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_TYPETALLY_H
