// The inputs that differ from one in a single way.

#ifndef LANEFUZZ_FUZZERS_AIM_NEIGHBOURS_H
#define LANEFUZZ_FUZZERS_AIM_NEIGHBOURS_H

#include "oracles/Judge.h"

namespace lanefuzz {

struct Neighbour {
  /// Such as "lanes", and "<1 x float>".
  const char *Kind;
  std::string Change;
  Input In;
  Diagnosis Found;
};

/// \p Centre itself, and then it with other lanes, elements, operations,
/// constants, users and flags. Each has been judged, and is neither invalid nor
/// unsupported.
std::vector<Neighbour> neighboursOf(const Program &Centre,
                                    const Toolchain &Tools);

} // namespace lanefuzz

#endif
