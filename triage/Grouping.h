// Decides which findings are one bug.

#ifndef LANEFUZZ_TRIAGE_GROUPING_H
#define LANEFUZZ_TRIAGE_GROUPING_H

#include "triage/Finding.h"

namespace lanefuzz {

/// What other compilers have said of one finding, by their versions.
using Answers = std::map<std::string, RetestOutcome>;

/// The newest compiler that could tell, if it is no older than the one that \p
/// Record was found on.
std::optional<std::pair<std::string, RetestOutcome>>
newestAnswer(const Finding &Record, const Answers &Given);

/// Joins the variants of a signature, and findings that reduce to the same
/// input, share a cause, or have the same operations and are fixed by the same
/// compilers. What one compiler fixes is never joined with what it does not.
/// The first of each group was reduced first, so that an id which has been
/// announced stays in the list.
std::vector<std::vector<Finding>>
groupFindings(std::vector<Finding> Findings,
              const std::map<std::string, Answers> &AnswersById);

} // namespace lanefuzz

#endif
