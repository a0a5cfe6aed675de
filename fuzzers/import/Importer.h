// Decides which candidates become seeds, and stores them.

#ifndef LANEFUZZ_FUZZERS_IMPORT_IMPORTER_H
#define LANEFUZZ_FUZZERS_IMPORT_IMPORTER_H

#include "corpus/reports/Candidates.h"
#include "fuzzers/search/FeatureSet.h"
#include "triage/TriageSession.h"

namespace lanefuzz {

enum class ImportStatus : uint8_t {
  Rejected,
  Imported,
  Duplicate,
  NoIr,
  Unreadable
};
constexpr auto namesOf(ImportStatus) {
  return std::array{"rejected", "imported", "duplicate", "no-ir", "unreadable"};
}

/// What became of one seed, or of a file or a report that gave none.
struct Imported {
  std::string Source, Report;
  ImportStatus Status = ImportStatus::Rejected;
  /// The seed as a .ll file.
  std::string Path;
  /// Nothing if it was not compiled.
  std::optional<Verdict> Kind;
  std::string Reason, Flags;
  /// Whether all of its code was run.
  bool Executed = false;
  /// The id of the finding, if the seed still fails.
  std::string Finding;
  std::vector<std::string> Repairs;
};

llvm::json::Value toJSON(const Imported &Result);
bool fromJSON(const llvm::json::Value &Json, Imported &Result,
              llvm::json::Path Path);

struct ImportOptions {
  ToolchainOptions Judging;
  TriageOptions Triaging;
  Flags Overrides;
  uint64_t MaxMegabytes = DefaultMaxInputMegabytes;
  std::string Batch;
  std::vector<std::string> Trailing;
  Feedback Signals = allFeedback();
};

class Importer {
public:
  using Listener = std::function<void(const Imported &)>;

  /// \p Covered is what the corpus covers, which a test's function must add to.
  Importer(const Ledger &Store, const ImportOptions &Options,
           FeatureSet &Covered, Listener Tell);

  /// Fails only if the work directory cannot be written.
  absl::Status importFile(const std::string &Path);
  /// Adds what a stored input covers.
  void cover(const std::string &StoredPath);

private:
  bool addsCoverage(const Input &In);
  absl::Status importReproducer(const Candidate &Found, const Imported &Line);
  absl::Status importTest(const Candidate &Found, const Imported &Line);
  /// Judges and stores \p Seed, and fills in \p Line.
  absl::Status admit(const Program &Seed, Imported &Line,
                     const Candidate *From = nullptr);

  const Ledger &Store;
  const ImportOptions &Options;
  FeatureSet &Covered;
  Listener Tell;
  LinkedToolchain Tools;
  TriageSession Findings;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_IMPORT_IMPORTER_H
