// Finds llc's arguments in text. A command is data: nothing is expanded or run.

#ifndef LANEFUZZ_IR_RUNLINE_H
#define LANEFUZZ_IR_RUNLINE_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace lanefuzz {

/// Splits a command into words as a shell would, up to its first pipe, list
/// operator or comment.
std::vector<std::string> splitCommand(llvm::StringRef Command);

/// Whether \p Word names llc, with or without a folder and a version.
bool namesLlc(llvm::StringRef Word);

/// The arguments of each `; RUN:` line in \p Text that starts llc.
std::vector<std::vector<std::string>> findRunLines(llvm::StringRef Text);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_RUNLINE_H
