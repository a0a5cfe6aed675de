// Which sources a campaign has, and how they share its time.

#ifndef LANEFUZZ_FUZZERS_SEARCH_SCHEDULE_H
#define LANEFUZZ_FUZZERS_SEARCH_SCHEDULE_H

#include "support/Names.h"
#include <vector>

namespace lanefuzz {

enum class SourceKind : uint8_t {
  Stored,
  Tests,
  Sweep,
  Corners,
  Deeper,
  Plain,
  NearMisses,
  MissesOfCentres,
  MissesOfPatch,
  Vectorizers,
  Grown,
  Mutants,
  MutantsInC,
  LibFuzzer,
  MutantsOfCentres,
  MutantsOfPatch,
};

constexpr auto namesOf(SourceKind) {
  return std::array{"stored",
                    "tests",
                    "sweep",
                    "corners",
                    "deeper",
                    "plain",
                    "near-misses",
                    "misses-of-centres",
                    "misses-of-patch",
                    "vectorizers",
                    "grown",
                    "mutants",
                    "mutants-in-c",
                    "libfuzzer",
                    "mutants-of-centres",
                    "mutants-of-patch"};
}

/// How far the judge takes a program.
enum class Depth : uint8_t {
  /// Mostly until instruction selection. One that reaches new code is then
  /// taken further.
  Selection,
  /// One compile to an object, and a few calls.
  Run,
  /// All passes with the machine verifier, and calls if there is an emulator.
  Everything,
};

struct Share {
  SourceKind Source;
  Depth How;
  /// Its part of the time, among the sources that still have programs.
  double Weight;
};

using Schedule = std::vector<Share>;

/// What the user has asked for.
struct Wishes {
  enum class Aim : uint8_t { None, Around, PatchByEdges, PatchByNames };

  Aim At = Aim::None;
  /// The part of the time for the sources whose programs are all executed, from
  /// 0 to 1. Nothing leaves it to the aim.
  std::optional<double> ExecutionShare;
  bool Shortcuts = true;
  /// If it is set, no other source is used.
  std::optional<SourceKind> Only;
  std::vector<SourceKind> Without;
};

Schedule scheduleFor(const Wishes &Asked);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_SCHEDULE_H
