#include "triage/BugIndex.h"

using namespace llvm;

namespace lanefuzz {

std::vector<Finding> BugIndex::membersOf(StringRef Key) {
  std::map<std::string, Finding> Now;
  std::vector<Finding> Members;
  for (const std::string &Folder :
       listDirectory(Store.directory().path("findings"))) {
    const std::string Id = sys::path::filename(Folder).str();
    // Only a reduction changes a key.
    auto Known = ById.extract(Id);
    if (Known && Known.mapped().isReduced())
      Now.insert(std::move(Known));
    else if (absl::StatusOr<Finding> Record = Store.find(Id); Record.ok())
      Now[Id] = std::move(*Record);
    if (const auto Found = Now.find(Id);
        Found != Now.end() && is_contained(Found->second.proofs(), Key))
      Members.push_back(Found->second);
  }
  ById = std::move(Now);
  stable_sort(Members, [](const Finding &L, const Finding &R) {
    return std::tuple(!L.isConfirmed(), !L.isReduced(), StringRef(L.Recorded)) <
           std::tuple(!R.isConfirmed(), !R.isReduced(), StringRef(R.Recorded));
  });
  return Members;
}

} // namespace lanefuzz
