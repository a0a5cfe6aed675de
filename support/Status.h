// Failures are absl::Status values whose message is fit to show to a user.

#ifndef LANEFUZZ_SUPPORT_STATUS_H
#define LANEFUZZ_SUPPORT_STATUS_H

#include "absl/status/statusor.h"
#include "llvm/ADT/Twine.h"

#include <string>

namespace lanefuzz {

inline absl::Status failure(const llvm::Twine &Message) {
  return absl::InvalidArgumentError(Message.str());
}

inline std::string messageOf(const absl::Status &Status) {
  return std::string(Status.message());
}

/// Puts the name of what failed, usually a path, before the cause.
inline absl::Status about(const llvm::Twine &Subject,
                          const absl::Status &Cause) {
  return Cause.ok() ? Cause : failure(Subject + ": " + messageOf(Cause));
}

template <typename T>
absl::StatusOr<T> about(const llvm::Twine &Subject, absl::StatusOr<T> Result) {
  if (!Result.ok())
    return about(Subject, Result.status());
  return Result;
}

} // namespace lanefuzz

#define RETURN_IF_ERROR(Expression)                                            \
  do {                                                                         \
    if (absl::Status Failed = (Expression); !Failed.ok())                      \
      return Failed;                                                           \
  } while (false)

/// Declares the variable Name, or returns the error.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LET_OR_RETURN(Name, Expression)                                        \
  auto Name##OrError = (Expression);                                           \
  if (!Name##OrError.ok())                                                     \
    return Name##OrError.status();                                             \
  auto &Name = *Name##OrError
// NOLINTEND(bugprone-macro-parentheses)

#endif // LANEFUZZ_SUPPORT_STATUS_H
