// A patch, in terms of the edge counters of the linked LLVM.

#ifndef LANEFUZZ_FUZZERS_SEARCH_FOCUS_H
#define LANEFUZZ_FUZZERS_SEARCH_FOCUS_H

#include "fuzzers/search/FeatureSet.h"
#include <map>
#include <optional>
#include <string>

namespace lanefuzz {

struct Focus {
  struct Edge {
    /// From a changed line, in statements. Nothing if it is not on the way.
    std::optional<unsigned> Distance;
    /// A compile that takes no such edge is the same without the patch, if
    /// that is local.
    bool IsAffected = false;
  };
  /// By feature.
  std::map<uint32_t, Edge> Edges;

  struct SourceLine {
    std::string Path;
    unsigned Number;
    std::string Text;
    std::vector<uint32_t> Edges;

    bool isIn(const FeatureSet &Reached) const {
      return llvm::any_of(
          Edges, [&](uint32_t Each) { return Reached.contains(Each); });
    }
  };
  /// The changed lines that have code, by their numbers in the tested source.
  std::vector<SourceLine> Lines;
  /// The other files of code, each with the reason that nothing is known of it.
  std::vector<std::string> Untold;
  /// As Patch::countChangedLines() gives it, for those files.
  unsigned UntoldLines = 0;
  /// See Approach.
  std::string Conditions;
  bool IsLocal = true;
};

} // namespace lanefuzz

#endif
