// Joins work directories.

#ifndef LANEFUZZ_STORE_MERGE_H
#define LANEFUZZ_STORE_MERGE_H

#include "store/Ledger.h"

namespace lanefuzz {

/// Adds all of \p From to \p Into. Where both have a finding or a run, the more
/// complete record stays, so neither order nor repetition changes the result.
/// Findings that cannot be read are left out, and counted in \p Damaged.
absl::Status merge(const Ledger &From, const Ledger &Into, size_t &Damaged);

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_MERGE_H
