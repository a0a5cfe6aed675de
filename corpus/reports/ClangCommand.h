// Reads a command of clang as data, and keeps only the options that are known
// to be harmless.

#ifndef LANEFUZZ_CORPUS_REPORTS_CLANGCOMMAND_H
#define LANEFUZZ_CORPUS_REPORTS_CLANGCOMMAND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

using Words = std::vector<std::string>;

/// Those of \p Arguments that shape the code and reach nothing outside clang.
/// The result starts with -cc1 if they do. What else may have mattered goes to
/// \p Dropped.
Words harmlessOptions(llvm::ArrayRef<std::string> Arguments,
                      Words *Dropped = nullptr);

/// Why code that is right without the options \p Dropped need not be right with
/// them. Empty if they only name files or choose messages.
std::string describeDoubt(Words Dropped);

/// The arguments of the first command in \p Line that starts clang.
std::optional<Words> findClangCommand(llvm::StringRef Line);

/// C or C++, and how to compile it.
struct SourceCode {
  std::string Text;
  /// As they were given, so not yet harmless.
  Words Arguments;
  bool IsCpp = false;
  /// Where it may include files from. Empty for nowhere.
  std::string Folder;
  /// Further such folders, which a project's build has named.
  Words Folders;
};

} // namespace lanefuzz

#endif
