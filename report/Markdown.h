// A finding as Markdown, ready for LLVM's tracker.

#ifndef LANEFUZZ_REPORT_MARKDOWN_H
#define LANEFUZZ_REPORT_MARKDOWN_H

#include "triage/list/History.h"

namespace lanefuzz {

/// Such as "[RISCV] Cannot select ...".
std::string trackerTitle(const Finding &Record);

/// \p Reproducer is the text of a .ll file that starts with its RUN line.
std::string renderReport(const Entry &Bug, llvm::StringRef Reproducer);

/// The options in the RUN line of \p Reproducer.
llvm::StringRef optionsOf(llvm::StringRef Reproducer);

/// The commands that compile \p Reproducer, once it is saved as bug.ll, with
/// the llc that \p Record was found with.
std::string commandsFor(const Finding &Record, llvm::StringRef Reproducer);

/// Empty if \p Record has no demonstration.
std::string demoCommandsFor(const Finding &Record);

/// Who can hit the bug, and how that is known. Empty if it is not.
std::string describeReach(const Finding &Record);

/// What the newest LLVM that is known does with \p Bug.
std::string describeNewest(const Entry &Bug);

/// A link that opens \p Reproducer in Compiler Explorer, on the release that
/// was tested or else on trunk. The link holds it all, so a long input gets
/// none.
std::string compilerExplorerLink(const Finding &Record,
                                 llvm::StringRef Reproducer);

/// \p Text with nothing that Markdown would act on.
std::string escapeMarkdown(llvm::StringRef Text);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_MARKDOWN_H
