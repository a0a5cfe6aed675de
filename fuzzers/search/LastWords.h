// What a job leaves behind if it dies, which is a bug in lanefuzz.

#ifndef LANEFUZZ_FUZZERS_SEARCH_LASTWORDS_H
#define LANEFUZZ_FUZZERS_SEARCH_LASTWORDS_H

#include "ir/Input.h"

#include "llvm/ADT/StringRef.h"

#include <array>
#include <string>

namespace lanefuzz {

/// Lies in memory that the job shares with its parent. Starts as zero bytes.
class LastWords {
public:
  /// From now on, a fatal signal leaves the stack here.
  void catchSignals();
  /// \p Bytes is the stored form of the input that the job turns to.
  void setInput(llvm::StringRef Bytes);

  llvm::StringRef input() const { return {Input.data(), InputSize}; }
  /// A function on each line. Only the job's parent can name them.
  std::string stack() const;

private:
  size_t InputSize;
  std::array<char, 1U << 18> Input;
  int Depth;
  std::array<void *, 64> Frames;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_LASTWORDS_H
