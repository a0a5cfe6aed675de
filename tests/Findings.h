// Records for the tests of lists and reports.

#ifndef LANEFUZZ_TESTS_FINDINGS_H
#define LANEFUZZ_TESTS_FINDINGS_H

#include "store/Finding.h"

namespace lanefuzz {

inline Finding findingOf(const std::string &Id, const std::string &Key = "") {
  return {.Id = Id,
          .Kind = Verdict::Crash,
          .Signature = "crash: in " + Id,
          .Title = "Crash " + Id,
          .Confirmation = LlcResult::Confirmed,
          .Priority = PriorityLevel::High,
          .Like = {Key.empty() ? Id : Key}};
}

} // namespace lanefuzz

#endif
