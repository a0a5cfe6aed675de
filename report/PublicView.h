// What may be pasted in public. A user's input is private until it has been
// reduced, and so are the paths of their machine.

#ifndef LANEFUZZ_REPORT_PUBLICVIEW_H
#define LANEFUZZ_REPORT_PUBLICVIEW_H

#include "triage/list/History.h"

namespace lanefuzz {

/// Every report, page and summary is written from this.
Entry publicView(Entry Bug);

/// The text of the reproducer of such a view, or a comment on why it has none.
std::string reproducerOf(const Entry &View);
/// Whether that text is the reproducer.
bool isShown(llvm::StringRef Reproducer);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_PUBLICVIEW_H
