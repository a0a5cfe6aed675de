// Shares out work among child processes, any of which may die.

#ifndef LANEFUZZ_SUPPORT_PARALLEL_H
#define LANEFUZZ_SUPPORT_PARALLEL_H

#include "absl/status/status.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <functional>

namespace lanefuzz {

struct ParallelWork {
  /// Gives the parent a message of up to Children::MaxMessage bytes.
  using Send = std::function<void(llvm::StringRef)>;
  using Task = std::function<absl::Status(size_t Item)>;

  size_t Items;
  unsigned Jobs;
  /// Runs once in each child. An error from a task ends all the work.
  std::function<Task(Send)> MakeTask;

  // These run in the parent, and are optional.
  std::function<void(llvm::StringRef)> OnMessage;
  /// A child died while it worked on this item. Another takes its place.
  std::function<void(size_t Item)> OnDeath;
  std::function<void(size_t Begun)> OnProgress;

  /// Returns when every item is done, or after a request to stop.
  absl::Status run() const;
};

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_PARALLEL_H
