// A bug report as plain lines, whatever it was saved in.

#ifndef LANEFUZZ_CORPUS_REPORTS_REPORT_H
#define LANEFUZZ_CORPUS_REPORTS_REPORT_H

#include "absl/status/statusor.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace lanefuzz {

struct ReportLine {
  /// In the user's file or, for JSON, in the body or the comment.
  unsigned Number;
  std::string Text;
  /// The spaces that it had before Text, which matter in MIR.
  unsigned Indent = 0;
};

struct Report {
  /// Tells it from the others in its file: a link, a number or a subject.
  std::string Name;
  std::string Title;
  std::vector<ReportLine> Lines;
  /// Where the tracker has it, and "open", "closed" or nothing.
  std::string Url, State;
};

/// Reads Markdown, text, HTML, a mailbox, or the JSON of `gh issue`. Takes time
/// in proportion to the size. Fails only on JSON or mail that is broken.
absl::StatusOr<std::vector<Report>> readReports(llvm::StringRef Bytes);

/// Undoes what mail and web pages do to code: wide spaces, curly quotes,
/// dashes.
std::string plainCharacters(std::string Text);

std::vector<ReportLine> splitLines(llvm::StringRef Text,
                                   unsigned FirstNumber = 1);

/// The line at \p Index, with those that a backslash continues it on. Leaves
/// Index at the last of them.
std::string joinContinued(llvm::ArrayRef<ReportLine> Lines, size_t &Index);

/// Whether brackets in \p Text nest deeper than a parser's stack can take.
constexpr unsigned MaxNesting = 500;
bool isNestedTooDeeply(llvm::StringRef Text);

// The containers. Each is one file.
bool isHtml(llvm::StringRef Text);
std::vector<ReportLine> stripHtml(llvm::ArrayRef<ReportLine> Lines);
bool isMail(llvm::StringRef Text);
absl::StatusOr<std::vector<Report>> readMail(llvm::StringRef Saved);
/// Reads what is not UTF-8 as Latin-1.
std::string asUtf8(llvm::StringRef Bytes);

} // namespace lanefuzz

#endif // LANEFUZZ_CORPUS_REPORTS_REPORT_H
