// A kind of node, or a function of LLVM's, that has a feature to itself.

#ifndef LANEFUZZ_CODEGEN_PROBE_WATCH_H
#define LANEFUZZ_CODEGEN_PROBE_WATCH_H

#include <cstdint>
#include <string>
#include <vector>

namespace lanefuzz {

struct Watch {
  /// As the source has it: "ISD::SRA" or "performANDCombine".
  std::string Name;
  bool IsNode = false;
  /// Where a function's code starts and ends. Empty if it has been inlined.
  std::vector<std::pair<uintptr_t, uintptr_t>> Code;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_WATCH_H
