// What `run --patch` says of the changed lines when it ends.

#ifndef LANEFUZZ_CLI_PATCHSUMMARY_H
#define LANEFUZZ_CLI_PATCHSUMMARY_H

#include "fuzzers/aim/Review.h"
#include "fuzzers/search/JobContext.h"
#include "triage/list/History.h"
#include "llvm/Support/JSON.h"

namespace lanefuzz {

/// A few lines of Markdown, to paste into a review.
std::string describeReview(const Review &Result,
                           const CampaignOptions &Options);

void addPatchKeys(llvm::json::Object &Summary, const Review &Result,
                  const CampaignOptions &Options, const CampaignState &State);
void printPatchSummary(llvm::raw_ostream &Out, const CampaignOptions &Options,
                       const CampaignState &State);

} // namespace lanefuzz

#endif
