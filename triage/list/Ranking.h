// Puts the list in the order in which a maintainer would want to read it.

#ifndef LANEFUZZ_TRIAGE_LIST_RANKING_H
#define LANEFUZZ_TRIAGE_LIST_RANKING_H

#include "triage/list/History.h"

namespace lanefuzz {

/// The lower, the more pressing: by priority, regression, wrong code, wrong
/// code of everyday programs, and reach.
inline auto rankOf(const Finding &Record) {
  const bool IsWrong = Record.Kind == Verdict::Miscompile;
  return std::tuple(Record.Priority, !Record.isRegression(), !IsWrong,
                    !(IsWrong && Record.IsEveryday), Record.Reach.Kind,
                    !isEndless(Record.Kind));
}

/// Sorts \p Entries. Lowers the priority of what the newest LLVM has fixed, and
/// of what would make more than a quarter of the open ones high.
void rank(std::vector<Entry> &Entries);

/// Puts each of \p Entries, which are ranked, beside the first that it shares a
/// guess with. Guesses do not chain, so no crowd gathers behind one bug.
void relate(std::vector<Entry> &Entries);

} // namespace lanefuzz

#endif
