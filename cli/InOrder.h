// Shares out inputs among the cores, and gives their results in order.

#ifndef LANEFUZZ_CLI_INORDER_H
#define LANEFUZZ_CLI_INORDER_H

#include "support/Status.h"
#include "llvm/Support/JSON.h"
#include <functional>

namespace lanefuzz {

struct InOrder {
  using Task = std::function<llvm::json::Value(size_t Item)>;

  size_t Items;
  uint64_t Jobs;
  /// For the line of progress, such as "files".
  llvm::StringRef Noun;
  /// Runs once in each process that does some of the work.
  std::function<Task()> MakeTask;
  /// Runs in this process. \p Result is null if the task has died.
  std::function<void(size_t Item, const llvm::json::Value &Result)> OnResult;

  absl::Status run() const;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_INORDER_H
