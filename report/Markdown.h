// A finding as Markdown, ready for LLVM's tracker.

#ifndef LANEFUZZ_REPORT_MARKDOWN_H
#define LANEFUZZ_REPORT_MARKDOWN_H

#include "triage/list/History.h"

namespace lanefuzz {

/// Such as "[RISCV] Cannot select ...". Markdown would act on nothing in it.
std::string trackerTitle(const Finding &Record);

/// \p Bug is a publicView(), and \p Reproducer its reproducerOf().
std::string renderReport(const Entry &Bug, llvm::StringRef Reproducer);

/// The options in the RUN line of \p Reproducer.
llvm::StringRef optionsOf(llvm::StringRef Reproducer);

/// The commands that compile \p Reproducer, once it is saved as bug.ll, with
/// the llc that \p Record was found with.
std::string commandsFor(const Finding &Record, llvm::StringRef Reproducer);

/// The command that compiles its C, once that is saved as bug.c; or nothing.
std::string commandForC(const Finding &Record);

/// A link to the issues of LLVM that have the telling words of its title.
std::string trackerSearchLink(const Finding &Record);

/// Where \p Bug is filed, and whether a closed one still fails. May be empty.
std::string describeIssues(const Entry &Bug);

/// Empty if \p Record has no demonstration.
std::string demoCommandsFor(const Finding &Record);

/// Who can hit the bug, and how that is known. Empty if it is not.
std::string describeReach(const Finding &Record);

/// What the newest LLVM that is known does with \p Bug. Empty if none has said.
std::string describeNewest(const Entry &Bug);

/// A link that opens \p Reproducer in Compiler Explorer, on the release that
/// was tested or else on trunk. The link holds it all, so a long input gets
/// none.
std::string compilerExplorerLink(const Finding &Record,
                                 llvm::StringRef Reproducer);

/// \p Text with nothing that Markdown would act on.
std::string escapeMarkdown(llvm::StringRef Text);

/// A sentence on how llc ends, and what it prints. Wrong code has only the
/// latter.
std::string describeEnding(const Finding &Record);
std::string outputOf(const Finding &Record);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_MARKDOWN_H
