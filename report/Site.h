// The morning's report: a static site, a Markdown summary and JUnit XML.

#ifndef LANEFUZZ_REPORT_SITE_H
#define LANEFUZZ_REPORT_SITE_H

#include "report/Markup.h"
#include "report/ShortList.h"
#include "triage/list/History.h"

namespace lanefuzz {

struct Overview {
  /// Each is a publicView().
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
  /// Regressions are left out where nothing could have shown one.
  std::vector<Change> changes() const;
  /// The version that the latest batch has compared its findings with, or
  /// nothing.
  std::string baseline() const;
  /// Such as "Baseline LLVM 22.1.8; 3 open bugs not compared." or "No baseline,
  /// so regressions were not looked for."
  std::string comparison() const;
  /// Such as "0 reopened, 2 new, 1 fixed." and then the comparison.
  std::string headline() const;
  /// The open bugs to read first.
  ShortList shortList() const;
};

absl::Status writeSite(const Overview &Night, const std::string &Folder);

// Each of these is one file.
std::string renderIndex(const Overview &Night);
std::string renderFindingPage(const Entry &Each, llvm::ArrayRef<Entry> All);
std::string renderPlots(const Overview &Night);
std::string renderGrid(const Overview &Night);
std::string renderSummary(const Overview &Night);
std::string renderJUnit(const Overview &Night);

/// The name of a finding's page.
std::string pageOf(llvm::StringRef Id);
/// A link to that page.
std::string linkTo(llvm::StringRef Id, llvm::StringRef Text);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_SITE_H
