// Makes the source for a row of the schedule. Each sort is a file beside this
// one.

#ifndef LANEFUZZ_FUZZERS_SEARCH_SOURCES_SOURCES_H
#define LANEFUZZ_FUZZERS_SEARCH_SOURCES_SOURCES_H

#include "fuzzers/search/Source.h"

namespace lanefuzz {

using LeadPicker = std::function<std::optional<Lead>()>;

/// A job's share of the corpus and the seeds. With a baseline it starts with
/// the findings.
std::unique_ptr<Source> storedSource(Workplace &Place, Depth How);
/// The functions of LLVM's tests, which hold the shape that each combine was
/// written for.
std::unique_ptr<Source> testsSource(Workplace &Place, Depth How);
/// Every small program in order, or only the stages that vary the machine.
std::unique_ptr<Source> sweepSource(Workplace &Place, Depth How,
                                    bool KeepsToMachines);
/// Small programs that have reached new code, each with one more operation.
std::unique_ptr<Source> deeperSource(Workplace &Place, Depth How);
/// New programs. Those of Purpose::PlainGrowth keep to ordinary types.
std::unique_ptr<Source> grownSource(Workplace &Place, Depth How, Purpose For);
/// A line of mutants that C can say. Few of the others are.
std::unique_ptr<Source> cSource(Workplace &Place, Depth How);
/// What LLVM's vectorizers make of scalar code.
std::unique_ptr<Source> vectorizersSource(Workplace &Place, Depth How);
/// The near misses of each lead, once that has been shrunk.
std::unique_ptr<Source> nearMissSource(Workplace &Place, Depth How,
                                       LeadPicker Pick);
/// A line of mutants from each lead. So many lines in a hundred change only
/// details.
std::unique_ptr<Source> mutantSource(Workplace &Place, Depth How,
                                     LeadPicker Pick, unsigned PercentDetails);
/// The same, from the picks of libFuzzer, which can be started once in a
/// process.
std::unique_ptr<Source> libFuzzerSource(Workplace &Place, Depth How);

std::unique_ptr<Source> makeSource(Workplace &Place, const Share &Row);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_SOURCES_SOURCES_H
