// What the pages share. Text from inputs and logs goes only through
// escapeMarkup(), and never into a script.

#ifndef LANEFUZZ_REPORT_MARKUP_H
#define LANEFUZZ_REPORT_MARKUP_H

#include "triage/list/History.h"

namespace lanefuzz {

/// The one word for \p Each in every view: its status, or "regressed", or
/// "fixed earlier".
llvm::StringRef labelOf(const Entry &Each);

std::string page(llvm::StringRef Title, llvm::StringRef Body);
std::string badge(const Entry &Each);
std::string day(llvm::StringRef Timestamp);

/// \p Text as the content of an element or an attribute, in HTML or in XML.
std::string escapeMarkup(llvm::StringRef Text);

} // namespace lanefuzz

#endif
