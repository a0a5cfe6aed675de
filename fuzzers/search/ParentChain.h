// Which program to mutate next, between two of libFuzzer's picks.

#ifndef LANEFUZZ_FUZZERS_SEARCH_PARENTCHAIN_H
#define LANEFUZZ_FUZZERS_SEARCH_PARENTCHAIN_H

#include "ir/Input.h"
#include "support/Random.h"

namespace lanefuzz {

/// Mutants of mutants reach what one step cannot, but they grow. So the line
/// often goes back to the last program that earned its place in the corpus.
class ParentChain {
public:
  /// Starts a line at a stored input, which is not read until it is needed.
  void restart(llvm::StringRef Bytes) { Unread = Bytes; }
  /// Adds a mutant that compiled.
  void extend(Program Mutant, bool IsNew);
  /// Null if the line has no program. Valid until the next call.
  const Program *pickParent(Random &Rng);

private:
  std::optional<std::string> Unread;
  std::optional<Program> Ancestor, Descendant;
  unsigned Lines = 0;
};

/// Reads what libFuzzer hands over, unless it is one of its own inputs.
std::optional<Input> storedInput(llvm::StringRef Bytes);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_PARENTCHAIN_H
