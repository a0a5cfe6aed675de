// Forked processes that send messages to their parent, and any of which may
// die.

#ifndef LANEFUZZ_SUPPORT_CHILDREN_H
#define LANEFUZZ_SUPPORT_CHILDREN_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <absl/time/time.h>
#include <array>
#include <map>
#include <sys/types.h>
#include <vector>

namespace lanefuzz {

class Children {
public:
  static constexpr size_t MaxMessage = 1 << 16;

  Children();
  ~Children();
  Children(const Children &) = delete;
  Children &operator=(const Children &) = delete;

  /// \p Index is the caller's name for the child.
  void start(size_t Index, llvm::function_ref<int()> Body);
  /// For a child. What is longer than MaxMessage is cut.
  void post(char Kind, llvm::StringRef Text) const;

  struct News {
    std::vector<std::pair<char, std::string>> Messages;
    /// The index and the wait status of each child that has ended. All its
    /// messages have been given by now.
    std::vector<std::pair<size_t, int>> Ends;
  };
  News receive(absl::Duration MaxWait);

  bool empty() const { return Running.empty(); }
  void stopAll() const;

private:
  std::array<int, 2> Sockets;
  std::map<pid_t, size_t> Running;
};

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_CHILDREN_H
