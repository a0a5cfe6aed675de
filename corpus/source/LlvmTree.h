// Reads LLVM's own source. It goes by the layout that LLVM's coding standard
// gives every function, and parses no C++.

#ifndef LANEFUZZ_CORPUS_SOURCE_LLVMTREE_H
#define LANEFUZZ_CORPUS_SOURCE_LLVMTREE_H

#include "support/Status.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace lanefuzz {

struct Definition {
  /// With its class.
  std::string Name;
  /// Text runs from the name to the closing brace, and lies in Whole, the text
  /// of File.
  llvm::StringRef File, Whole, Text;

  llvm::StringRef lastName() const {
    return llvm::StringRef(Name).substr(Name.rfind(':') + 1);
  }
  int64_t lineOf(const char *Place) const {
    return 1 + static_cast<int64_t>(
                   Whole.take_front(Place - Whole.data()).count('\n'));
  }
};

/// The functions in \p Whole that start and end in the first column.
std::vector<Definition> definitionsOf(llvm::StringRef File,
                                      llvm::StringRef Whole);
/// The names that \p Code calls, in order. Those of another object's members
/// only count \p WithMembers.
std::vector<llvm::StringRef> calleesIn(llvm::StringRef Code,
                                       bool WithMembers = false);

/// Code generation, and one backend.
class LlvmTree {
public:
  /// \p Folder is LLVM's repository, or the `llvm` in that. \p Backend is a
  /// folder of lib/Target. Each is read once.
  static const LlvmTree &of(const std::string &Folder, llvm::StringRef Backend);

  /// \p Name has no class.
  llvm::ArrayRef<Definition> named(llvm::StringRef Name) const;
  /// The functions of its file that call \p Callee.
  std::vector<const Definition *> callersOf(const Definition &Callee) const;
  /// The text of the file whose path ends as \p Path does, or nothing.
  llvm::StringRef textOf(llvm::StringRef Path) const;
  /// The text of each TableGen file.
  std::vector<llvm::StringRef> tables() const;

  LlvmTree(const std::string &Root, llvm::StringRef Backend);

private:
  llvm::StringMap<std::string> Files;
  llvm::StringMap<std::vector<Definition>> ByName;
};

/// For the folder that LlvmTree takes. It may be empty.
absl::Status checkLlvmSource(const std::string &Folder);

} // namespace lanefuzz

#endif // LANEFUZZ_CORPUS_SOURCE_LLVMTREE_H
