// Printing that several commands share. Results go to standard output, and all
// else to standard error.

#ifndef LANEFUZZ_CLI_OUTPUT_H
#define LANEFUZZ_CLI_OUTPUT_H

#include "absl/time/time.h"
#include "support/Clock.h"
#include "support/Names.h"
#include "support/Status.h"

namespace lanefuzz {

void printError(const absl::Status &Error);
void printWarning(const llvm::Twine &Message);
void printJson(const llvm::json::Value &Line);

/// Such as "1 input" or "2 inputs".
std::string counted(uint64_t Count, llvm::StringRef Noun);

/// A line on standard error. On a terminal it is redrawn in place; in a log it
/// is printed now and then.
class StatusLine {
public:
  ~StatusLine() { clear(); }
  /// Calls \p Text only when it is time to show it.
  void update(llvm::function_ref<std::string()> Text);
  void showProgress(size_t Done, size_t Total, llvm::StringRef What);
  /// Call this before printing anything else.
  void clear();

private:
  absl::Time Last = absl::InfinitePast();
  bool IsShown = false;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_OUTPUT_H
