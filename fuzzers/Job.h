// One process of a campaign: libFuzzer, a mutator and a sandbox.

#ifndef LANEFUZZ_FUZZERS_JOB_H
#define LANEFUZZ_FUZZERS_JOB_H

#include "fuzzers/Campaign.h"

namespace lanefuzz {

/// A message to the campaign is this byte, then a finding's id or a text.
enum class JobEvent : char {
  Hit = 'h',
  /// A finding has been triaged as far as it will be.
  Ready = 'r',
  Regression = 'g',
  /// An input could not be executed, for the cause that follows.
  Declined = 'd',
  Warning = 'w',
  Error = 'e',
};

struct JobContext {
  const Ledger &Book;
  const CampaignOptions &Options;
  CampaignState &State;
  absl::Time Deadline;
  unsigned Index;
  uint64_t Seed;
  int EventSocket;

  void send(JobEvent Event, llvm::StringRef Text) const;
  /// Ends the campaign if \p Status is an error, such as a full disk.
  void require(const absl::Status &Status) const;
};

/// Fuzzes until the campaign is over, and exits with status 0.
[[noreturn]] void runJob(const JobContext &Context);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_JOB_H
