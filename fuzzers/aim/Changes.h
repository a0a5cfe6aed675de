// Divides a patch into the functions and the patterns that it changes.

#ifndef LANEFUZZ_FUZZERS_AIM_CHANGES_H
#define LANEFUZZ_FUZZERS_AIM_CHANGES_H

#include "corpus/reports/Patch.h"
#include "corpus/source/LlvmTree.h"

namespace lanefuzz {

struct Change {
  enum class Sort : uint8_t { Function, Pattern, Other } Is;
  /// A function's has its class. A pattern's is its start, and any other's is
  /// its file.
  std::string Name;
  /// All of it that is known, and its changed lines.
  std::string Text, Changed;
  /// The labels of the cases that the changed lines lie in.
  std::string Labels;
  /// The comment above a function, or the predicates and variables above a
  /// pattern.
  std::string Before;
  /// For a pattern, the class or multiclass that it is part of.
  std::string Owner;
  /// Whether all of it is new.
  bool IsWhole = false;
  /// Null without LLVM's source, or if that lacks the change.
  const LlvmTree *Source = nullptr;
  const Definition *Defined = nullptr;
  std::string Path;
};

/// \p SourceFolder has LLVM with the patch, or is empty. Declarations are no
/// changes.
std::vector<Change> changesOf(const Patch &Diff,
                              const std::string &SourceFolder);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_AIM_CHANGES_H
