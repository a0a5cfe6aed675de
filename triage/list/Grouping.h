// Decides which findings are one bug.

#ifndef LANEFUZZ_TRIAGE_LIST_GROUPING_H
#define LANEFUZZ_TRIAGE_LIST_GROUPING_H

#include "store/Finding.h"
#include "store/Runs.h"

namespace lanefuzz {

/// What other compilers have said of one finding, by their versions.
using Answers = std::map<std::string, RetestOutcome>;

/// The newest compiler that could tell, if it is no older than the one that \p
/// Record was found on.
std::optional<std::pair<std::string, RetestOutcome>>
newestAnswer(const Finding &Record, const Answers &Given);

/// Joins the findings with one key, but never what a compiler fixes with what
/// it does not. The first of each group gives the bug its id.
std::vector<std::vector<Finding>>
groupFindings(std::vector<Finding> Findings,
              const std::map<std::string, Answers> &AnswersById);

} // namespace lanefuzz

#endif
