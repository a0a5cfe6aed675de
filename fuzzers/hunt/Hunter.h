// The search for wrong code. It aims at each rewrite in turn: it keeps the
// cheapest program that has fired it and was executed, and executes that
// program's near misses.

#ifndef LANEFUZZ_FUZZERS_HUNT_HUNTER_H
#define LANEFUZZ_FUZZERS_HUNT_HUNTER_H

#include "fuzzers/InputWriter.h"
#include "fuzzers/hunt/TestSweep.h"
#include "mutators/near/NearMisses.h"

namespace lanefuzz {

class Hunter {
public:
  /// Executes a program, and deals with its failure. Gives what its compile
  /// did, or nothing unless it ran and was right.
  using Trier = std::function<std::optional<std::vector<uint32_t>>(
      const Program &, llvm::StringRef Bytes)>;

  Hunter(const JobContext &Context, InputWriter &Writer, Trier Try)
      : Context(Context), Writer(Writer), Rng(Writer.Rng), Try(std::move(Try)),
        Tests(Context, Rng) {}

  /// Tries at most one program.
  void step();

  /// Takes note of a program that has run and was right. True if it showed
  /// anything new, and then its near misses get a turn.
  bool admit(const Program &P, llvm::StringRef Bytes,
             llvm::ArrayRef<uint32_t> Features);

private:
  /// A program, and how many more of its near misses to try.
  struct Centre {
    std::string Bytes;
    unsigned Turns;
    /// What it was picked for, if anything.
    std::optional<uint32_t> Feature;
    llvm::ArrayRef<MutationKind> Kinds = nearMissKinds();
  };

  void tryTree();
  std::optional<Program> nextSeed();
  std::optional<Centre> pickLead();
  Centre pickWatched();
  bool turnToNextCentre(bool HasTests);
  std::optional<Program> changed(const Program &From,
                                 llvm::ArrayRef<MutationKind> Kinds);
  std::optional<Program> nearMissOf(const Program &From,
                                    llvm::ArrayRef<MutationKind> Kinds);
  bool tryAround(const std::optional<Program> &Miss);
  /// True if \p P is right, and has the feature that is sought.
  bool tryAndKeep(const Program &P,
                  std::optional<uint32_t> Sought = std::nullopt);

  const JobContext Context;
  InputWriter &Writer;
  Random &Rng;
  const Trier Try;
  TestSweep Tests;
  std::vector<Centre> Waiting;
  /// By the feature of a watch, the programs that have it and showed news.
  std::map<uint32_t, std::vector<std::string>> Watched;
  std::optional<Centre> Current;
  std::optional<Program> Parent;
  /// The parent in another spelling, and how many more of its near misses to
  /// try.
  std::optional<Program> Respelt;
  unsigned RespeltTurns = 0;
  /// How many more times to try for a smaller parent.
  unsigned Shrinks = 0;
  uint64_t Steps = 0;
  /// Hashes of the programs that were tried lately.
  llvm::DenseSet<uint64_t> Tried;
  /// Hashes of the short chains of operations that have had late constants.
  llvm::DenseSet<uint64_t> Chains;
  /// How many more programs have been near misses than seeds deserve.
  int64_t SeedsOwed = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_HUNT_HUNTER_H
