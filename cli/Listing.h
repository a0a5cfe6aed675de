// Prints findings for a person.

#ifndef LANEFUZZ_CLI_LISTING_H
#define LANEFUZZ_CLI_LISTING_H

#include "report/ShortList.h"

namespace lanefuzz {

/// Every entry, with those that llc does not reproduce listed apart.
void printTable(llvm::ArrayRef<Entry> Entries);

/// The first \p Top, a line that counts the rest, and a table of gaps for each
/// backend.
void printShortList(llvm::ArrayRef<Entry> Entries,
                    size_t Top = ShortList::DefaultTop);

} // namespace lanefuzz

#endif
