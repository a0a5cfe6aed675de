// One job of a campaign: a search, and the triage of what it finds.

#ifndef LANEFUZZ_FUZZERS_CAMPAIGN_JOB_H
#define LANEFUZZ_FUZZERS_CAMPAIGN_JOB_H

#include "fuzzers/campaign/JobTriage.h"

namespace lanefuzz {

/// Returns when the campaign is over. \p Fast is the linked LLVM, and compiles
/// every input. \p Clean tests what findings are about, and compiles what may
/// be a bug.
void runJob(const JobContext &Context, const Toolchain &Fast, Toolchain Clean);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_CAMPAIGN_JOB_H
