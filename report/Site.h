// The morning's report: a static site, a Markdown summary and JUnit XML.

#ifndef LANEFUZZ_REPORT_SITE_H
#define LANEFUZZ_REPORT_SITE_H

#include "triage/History.h"

namespace lanefuzz {

struct Overview {
  std::vector<Entry> Entries;
  /// Oldest first.
  std::vector<RunRecord> Runs;
  /// The range of LLVM's commits that the latest batch adds, if it is known.
  std::string Commits;

  struct Change {
    /// Such as "reopened".
    const char *Name;
    std::vector<const Entry *> Entries;
  };
  /// What the latest batch changed, the worst first. Only what llc reproduces.
  std::vector<Change> changes() const;
  /// Such as "1 reopened, 2 new."
  std::string headline() const;
};

absl::Status writeSite(const Overview &Night, const std::string &Folder);

// Each of these is one file.
std::string renderIndex(const Overview &Night);
std::string renderFindingPage(const Entry &Each, llvm::StringRef Reproducer);
std::string renderPlots(const Overview &Night);
std::string renderGrid(llvm::ArrayRef<RunRecord> Runs);
std::string renderSummary(const Overview &Night);
std::string renderJUnit(const Overview &Night);

/// \p Text as the content of an element or an attribute, in HTML or in XML.
std::string escapeMarkup(llvm::StringRef Text);
/// The name of a finding's page.
std::string pageOf(const Entry &Each);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_SITE_H
