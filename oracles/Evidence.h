// The facts in the log of one compile, ours or llc's.

#ifndef LANEFUZZ_ORACLES_EVIDENCE_H
#define LANEFUZZ_ORACLES_EVIDENCE_H

#include "codegen/Notes.h"

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace lanefuzz {

struct Evidence {
  explicit Evidence(llvm::StringRef Log);

  /// The text of the first note with \p Key, or nothing.
  llvm::StringRef note(llvm::StringRef Key) const;
  std::vector<llvm::StringRef> notes(llvm::StringRef Key) const;

  /// The first function on the stack that is not a helper of everyone's. In
  /// runaway recursion, a function of the cycle. Empty if no frame is left.
  std::string culprit() const;
  bool overflowedStack() const;
  /// Whether it was cut short, for time or for memory.
  bool metLimit() const;

  /// What LLVM printed, without our notes.
  std::string Printed;
  /// One of the words in Notes.h. Empty if the compile succeeded.
  std::string Ending;
  /// The fatal error, the failed condition or the reason for being unreachable.
  std::string Message;
  bool IsAssertion = false;
  /// The function that holds the assertion.
  std::string AssertingFunction;
  std::string Pass;
  /// The IR function that was being compiled.
  std::string Function;

private:
  std::vector<std::pair<std::string, std::string>> Notes;
};

/// Whether \p Function serves so many callers that it does not identify a bug.
bool isHelperFunction(llvm::StringRef Function);

/// \p Message with its addresses, numbers, names and types made anonymous.
std::string withoutSpecifics(llvm::StringRef Message);

/// The part of a log that is worth keeping: the message, and the notes.
std::string trimLog(llvm::StringRef Log);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_EVIDENCE_H
