// libFuzzer as a corpus that can be asked for its next pick.

#ifndef LANEFUZZ_FUZZERS_SEARCH_LIBFUZZERPICKS_H
#define LANEFUZZ_FUZZERS_SEARCH_LIBFUZZERPICKS_H

#include "fuzzers/search/LibFuzzer.h"
#include <deque>
#include <ucontext.h>

namespace lanefuzz {

/// libFuzzer's loop never returns, so it runs on a stack of its own, and only
/// while it is being asked. A process can have one of these.
class LibFuzzerPicks : FuzzTarget {
public:
  explicit LibFuzzerPicks(uint64_t Seed);

  void add(llvm::StringRef Bytes, std::vector<uint32_t> Features) {
    Waiting.emplace_back(Bytes, std::move(Features));
  }
  /// Until something has been added, this is no input of ours.
  std::string pick();

private:
  std::optional<std::string> next(llvm::StringRef Parent,
                                  llvm::StringRef Donor) override;
  llvm::ArrayRef<uint32_t> test(llvm::StringRef Bytes) override;

  const uint64_t Seed;
  std::vector<char> Stack;
  ucontext_t Inside, Outside;
  std::deque<std::pair<std::string, std::vector<uint32_t>>> Waiting;
  std::vector<uint32_t> Features;
  std::string Picked;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_LIBFUZZERPICKS_H
