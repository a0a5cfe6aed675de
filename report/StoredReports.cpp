#include "report/StoredReports.h"

#include "report/Markdown.h"
#include "report/PublicView.h"

using namespace llvm;

namespace lanefuzz {

absl::Status storeReports(const Ledger &Store, const Entry &Bug) {
  for (const auto &[Index, Member] : enumerate(Bug.Members)) {
    const std::string Path = Store.path(Member.Id, "report.md");
    const Entry View = publicView(Bug.asShownBy(Index));
    if (!sys::fs::exists(Bug.Variants[Index]) ||
        (!Member.isReduced() && !sys::fs::exists(Path)))
      continue;
    // A job may rename its folder at any moment.
    if (const std::string Report = renderReport(View, reproducerOf(View));
        readFile(Path).value_or("") != Report)
      if (absl::Status Written = writeFile(Path, Report);
          !Written.ok() && sys::fs::exists(Store.path(Member.Id, "")))
        return Written;
  }
  return absl::OkStatus();
}

absl::Status storeReports(const Ledger &Store) {
  for (const Entry &Each : listEntries(Store))
    RETURN_IF_ERROR(storeReports(Store, Each));
  return absl::OkStatus();
}

} // namespace lanefuzz
