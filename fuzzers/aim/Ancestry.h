// Finds where a function of LLVM's went that has been inlined.

#ifndef LANEFUZZ_FUZZERS_AIM_ANCESTRY_H
#define LANEFUZZ_FUZZERS_AIM_ANCESTRY_H

#include "codegen/probe/Stacks.h"
#include "codegen/probe/Watch.h"
#include "corpus/source/LlvmTree.h"
#include "support/Shared.h"
#include <atomic>

namespace lanefuzz {

/// \p Name may have a class. There is none if it has been inlined.
std::vector<LinkedFunction> codeOf(llvm::StringRef Name);

class Ancestry {
public:
  Ancestry(const Definition &Inlined, const LlvmTree &Source);

  /// Whether \p Step, in one of the hosts, is of one of the actors.
  bool claims(const SeenStep &Step) const;
  /// The calls in the hosts that no other function could have brought there.
  std::vector<uintptr_t> ownCalls() const;

  /// The nearest callers that have code of their own.
  std::vector<const Definition *> Hosts;
  /// The functions that cannot make a step unless it has run: itself and its
  /// own helpers, or if it only answers a question, those that always ask it.
  std::vector<const Definition *> Actors;

private:
  const Definition &Inlined;
  const LlvmTree &Source;
  /// An answer takes milliseconds, so all processes share it.
  Shared<std::array<std::atomic<uint8_t>, 1U << 20>> Answers;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_AIM_ANCESTRY_H
