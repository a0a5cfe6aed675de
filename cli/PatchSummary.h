// What `run --patch` says of the changed lines when it ends.

#ifndef LANEFUZZ_CLI_PATCHSUMMARY_H
#define LANEFUZZ_CLI_PATCHSUMMARY_H

#include "fuzzers/search/JobContext.h"
#include "triage/list/History.h"
#include "llvm/Support/JSON.h"

namespace lanefuzz {

/// Those whose step at fault is a changed function, or makes a node of the
/// backend's that the patch names.
std::vector<Entry> relatedToPatch(llvm::ArrayRef<Entry> Entries,
                                  const CampaignOptions &Options);

void addPatchKeys(llvm::json::Object &Summary, const CampaignOptions &Options,
                  const CampaignState &State);
void printPatchSummary(llvm::raw_ostream &Out, const CampaignOptions &Options,
                       const CampaignState &State);

} // namespace lanefuzz

#endif
