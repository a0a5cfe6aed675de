// Keeps the report.md of each reduced finding in step with its record.

#ifndef LANEFUZZ_REPORT_STOREDREPORTS_H
#define LANEFUZZ_REPORT_STOREDREPORTS_H

#include "triage/list/History.h"

namespace lanefuzz {

absl::Status storeReports(const Ledger &Store, const Entry &Bug);
/// Those of every bug.
absl::Status storeReports(const Ledger &Store);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_STOREDREPORTS_H
