// A finding as Markdown, ready for LLVM's tracker.

#ifndef LANEFUZZ_REPORT_MARKDOWN_H
#define LANEFUZZ_REPORT_MARKDOWN_H

#include "targets/Flags.h"
#include "triage/Finding.h"

namespace lanefuzz {

/// Such as "[RISCV] Cannot select ...".
std::string trackerTitle(const Finding &Record);

/// \p Reproducer is the text of a .ll file that starts with its RUN line.
std::string renderReport(const Finding &Record, llvm::StringRef Reproducer);

/// The command that compiles \p Reproducer, once it is saved as bug.ll.
std::string commandFor(llvm::StringRef Reproducer);

/// A link that opens \p Ir in Compiler Explorer. The link itself holds it all.
std::string compilerExplorerLink(llvm::StringRef Ir, llvm::StringRef Options);

/// \p Text with nothing that Markdown would act on.
std::string escapeMarkdown(llvm::StringRef Text);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_MARKDOWN_H
