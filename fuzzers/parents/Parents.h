// Decides what a job mutates: an input that the user gave, one near the patch,
// one with a rare feature, or the one that libFuzzer has picked.

#ifndef LANEFUZZ_FUZZERS_PARENTS_PARENTS_H
#define LANEFUZZ_FUZZERS_PARENTS_PARENTS_H

#include "fuzzers/JobContext.h"
#include "fuzzers/parents/FocusSearch.h"
#include "fuzzers/parents/ParentChain.h"

namespace lanefuzz {

class Parents {
public:
  Parents(const JobContext &Context, Random &Rng);

  /// Starts a new line, at libFuzzer's \p Suggested input or at a lead.
  void startLine(llvm::StringRef Suggested);
  bool isLibFuzzersPick() const { return !Goal && !IsCentred; }
  /// Whether mutants should keep the shape of their parent.
  bool staysNear() const { return StaysNear; }
  /// Whether mutants need the passes after selection to show what is sought.
  bool needsLatePasses() const;
  /// See ParentChain.
  const Program *pick() { return Line.pickParent(Rng); }
  /// An input with a rare feature, to take a piece from. May be empty.
  std::string pickDonor();

  // Each of these is for the input that Aimed has observed last.
  /// For a stored input that compiled. It starts a line.
  void addStored(llvm::ArrayRef<uint32_t> Features, llvm::StringRef Bytes);
  /// For a mutant that compiled. \p IsNew if it added coverage.
  void addMutant(const Sample &Compiled, Program Mutant, bool IsNew);
  /// For a mutant that did not.
  void noteMiss();

  FocusSearch Aimed;

private:
  void add(const Sample &Compiled, const Program &P);

  const CampaignOptions &Options;
  CampaignState &State;
  Random &Rng;
  const bool HasFocus;
  ParentChain Line;
  /// The lead that the line follows.
  std::optional<Lead> Goal;
  bool StaysNear = false;
  /// Whether it started at one of the campaign's centres, and must not drift.
  bool IsCentred = false;
};

/// What a parent costs. The selectors that few users have count as dearer, and
/// so do programs whose results are hard to judge.
uint32_t priceOf(const Program &P);

} // namespace lanefuzz

#endif
