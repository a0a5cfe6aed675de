// Joins work directories.

#ifndef LANEFUZZ_STORE_MERGE_H
#define LANEFUZZ_STORE_MERGE_H

#include "store/Ledger.h"

namespace lanefuzz {

/// Adds all of \p From to \p Into. Where both have a finding or a run, the more
/// complete record stays, so neither order nor repetition changes the result.
absl::Status merge(const Ledger &From, const Ledger &Into);

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_MERGE_H
