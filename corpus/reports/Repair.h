// Makes IR from a report, or from an older LLVM, fit for this one. It repairs
// only what has one clear meaning.

#ifndef LANEFUZZ_CORPUS_REPORTS_REPAIR_H
#define LANEFUZZ_CORPUS_REPORTS_REPAIR_H

#include "ir/Input.h"

namespace lanefuzz {

struct RepairedText {
  /// Has the lines of the original, in the same places.
  std::string Text;
  /// A phrase for each kind of repair.
  std::vector<std::string> Repairs;
};

/// The repairs that come before parsing.
RepairedText repairText(llvm::StringRef Text, unsigned PointerBits = 64);

/// Parses and verifies the result of repairText(). LLVM's parser can crash, so
/// call this in a process that may die.
absl::StatusOr<Program> parseRepaired(const RepairedText &Source,
                                      const Flags &Config);

/// Turns the constant expressions that LLVM has dropped into instructions at
/// the start of their function. False if there are none.
bool hoistConstantExpressions(std::string &Text);

} // namespace lanefuzz

#endif // LANEFUZZ_CORPUS_REPORTS_REPAIR_H
