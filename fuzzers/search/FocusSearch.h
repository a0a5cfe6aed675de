// Spends one job's mutations on the inputs that come nearest to a patch.

#ifndef LANEFUZZ_FUZZERS_SEARCH_FOCUSSEARCH_H
#define LANEFUZZ_FUZZERS_SEARCH_FOCUSSEARCH_H

#include "codegen/probe/Watch.h"
#include "fuzzers/search/Focus.h"
#include "fuzzers/search/Leads.h"
#include "ir/Input.h"
#include "llvm/ADT/BitVector.h"

namespace lanefuzz {

class FocusSearch {
public:
  /// Marks the edges of \p Target that compiles take in \p Reached. A watch
  /// counts as an edge. If \p WatchesTellAll, a compile that meets no change is
  /// the same without the patch.
  FocusSearch(const Focus &Target, FeatureSet &Reached, InputShelf &Shelf,
              llvm::ArrayRef<Watch> Watches = {}, bool WatchesTellAll = false);

  /// For every compile, also one that fails.
  void observe(llvm::ArrayRef<uint32_t> Features, bool StoppedEarly);
  /// Whether that compile would have been the same without the patch.
  bool wasUnaffected() const { return IsLocal && !WasAffected; }
  bool ranChangedLine() const { return RanChangedLine; }
  /// Offers the input that was observed last, which compiled, as a parent.
  void keep(const Program &P, const Sample &Compiled, Random &Rng);
  /// See Leads.
  void noteMiss(uint32_t Feature) {
    if (IsWatched[Feature])
      ++Tallies[Feature].Tries;
  }
  std::optional<Lead> pick(Random &Rng) const;

  /// Whether some of the changed code has run only after instruction selection.
  bool isAfterSelection() const;

private:
  struct Tally {
    Focus::Edge Place;
    unsigned Hits = 0, Tries = 0;
    bool WasHitEarly = false, HasParent = false;
  };

  const bool IsLocal;
  bool WasAffected = false, RanChangedLine = false;
  FeatureSet &Reached;
  InputShelf &Shelf;
  std::map<uint32_t, Tally> Tallies;
  /// By watch, the inputs that have also met a change.
  std::map<uint32_t, unsigned> Beyond;
  llvm::BitVector IsWatched{FeatureLimit};
  std::vector<uint32_t> Last, LastBeyond;
};

} // namespace lanefuzz

#endif
