// Turns C or C++ into the IR that reaches the backend, and its options into
// those of llc.

#ifndef LANEFUZZ_CORPUS_SOURCE_LOWERING_H
#define LANEFUZZ_CORPUS_SOURCE_LOWERING_H

#include "corpus/reports/ClangCommand.h"
#include "sandbox/Clang.h"

namespace lanefuzz {

struct Lowered {
  Input In;
  /// The source, after a RUN line with the options that clang was given.
  std::string Source;
  /// Options that were left out, as they are not known to be harmless.
  Words Dropped;
};

/// Takes -I and its kin out of \p Arguments, and gives their folders. Those of
/// a file have its folder as their \p Base. One that lies outside both that and
/// the system's headers stays, to be refused.
Words takeIncludeFolders(Words &Arguments,
                         const std::optional<std::string> &Base = std::nullopt);

/// \p Extra is what the user gave after "--", for clang or for llc. \p Frontend
/// may be null, which is an error. \p Own are options of ours, which need no
/// check.
absl::StatusOr<Lowered> lower(const SourceCode &Code,
                              llvm::ArrayRef<std::string> Extra,
                              const Clang *Frontend,
                              llvm::ArrayRef<std::string> Own = {});

} // namespace lanefuzz

#endif
