#include "oracles/Verdict.h"

#include <array>

using namespace llvm;

namespace lanefuzz {

constexpr std::array Names = {"ok",
                              "invalid",
                              "unsupported",
                              "legalizer-abort",
                              "cannot-select",
                              "result-number",
                              "assertion",
                              "fatal-error",
                              "crash",
                              "verifier",
                              "hang",
                              "out-of-memory",
                              "miscompile"};

StringRef nameOf(Verdict Kind) { return Names[static_cast<size_t>(Kind)]; }

std::optional<Verdict> parseVerdict(StringRef Name) {
  for (size_t Index = 0; Index < Names.size(); ++Index)
    if (Name == Names[Index])
      return static_cast<Verdict>(Index);
  return std::nullopt;
}

} // namespace lanefuzz
