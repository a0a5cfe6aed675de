// The options of `run` that keep a campaign on some inputs.

#ifndef LANEFUZZ_CLI_AIMING_H
#define LANEFUZZ_CLI_AIMING_H

#include "cli/Command.h"
#include "corpus/reports/Patch.h"
#include "fuzzers/aim/Neighbours.h"
#include "fuzzers/search/JobContext.h"

namespace lanefuzz {

class Aiming {
public:
  void define(Command &C);
  /// Reads the patch. If \p Targets is empty, it may choose them.
  absl::Status readPatch(const Command &C,
                         std::vector<const TargetFamily *> &Targets);
  /// Judges the neighbours of what was named, and sets what \p Options start
  /// from and keep to.
  absl::Status apply(const Command &C, CampaignOptions &Options);
  /// For \p Options that have been applied.
  Wishes::Aim aimOf(const CampaignOptions &Options) const;
  /// What the tests of the patched code are likely to hold.
  const std::vector<std::string> &keywords() const { return Keywords; }
  /// Which neighbours fail.
  void print(bool Json) const;

private:
  std::vector<std::string> Operations, Types, Centres, Keywords;
  std::string PatchPath;
  Patch Change;

  /// By what was named.
  std::vector<std::pair<std::string, std::vector<Neighbour>>> Neighbours;
};

} // namespace lanefuzz

#endif
