// Prints findings for a person.

#ifndef LANEFUZZ_CLI_LISTING_H
#define LANEFUZZ_CLI_LISTING_H

#include "report/ShortList.h"

namespace lanefuzz {

/// Every entry with its reproducer, and those that llc does not reproduce
/// listed apart.
void printTable(llvm::ArrayRef<Entry> Entries);

/// The first \p Top, one line each, and a line that counts the rest.
void printShortList(llvm::ArrayRef<Entry> Entries,
                    size_t Top = ShortList::DefaultTop);

void printExcused(llvm::ArrayRef<Entry> Entries, size_t Top);

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_LISTING_H
