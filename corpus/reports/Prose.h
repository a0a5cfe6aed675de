// What a report says of its flags in words.

#ifndef LANEFUZZ_CORPUS_REPORTS_PROSE_H
#define LANEFUZZ_CORPUS_REPORTS_PROSE_H

#include "targets/Flags.h"

namespace lanefuzz {

/// The architecture that the prose \p Text of a report names, such as
/// aarch64_be, unless its \p Title points to another backend. Empty unless
/// there is just one, or just one that is not its backend's first.
std::string architectureOfReport(llvm::StringRef Title, llvm::StringRef Text);

/// The backends' own options that \p Text mentions, and those that a tag stands
/// for.
std::vector<std::string> optionsInProse(llvm::StringRef Text);

} // namespace lanefuzz

#endif
