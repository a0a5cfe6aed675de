// What `run --patch` says of the changed lines when it ends.

#ifndef LANEFUZZ_CLI_PATCHSUMMARY_H
#define LANEFUZZ_CLI_PATCHSUMMARY_H

#include "fuzzers/JobContext.h"
#include "llvm/Support/JSON.h"

namespace lanefuzz {

void addPatchKeys(llvm::json::Object &Summary, const Focus &Change,
                  const CampaignState &State);
void printPatchSummary(llvm::raw_ostream &Out, const Focus &Change,
                       const CampaignState &State);

} // namespace lanefuzz

#endif
