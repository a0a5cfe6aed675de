// The functions of a target's header that may stand for a call of one of its
// intrinsics. LLVM records nowhere which does, so these are only candidates.

#ifndef LANEFUZZ_TRIAGE_REACH_CPROTOTYPES_H
#define LANEFUZZ_TRIAGE_REACH_CPROTOTYPES_H

#include "sandbox/Clang.h"
#include "triage/reach/CTypes.h"

namespace lanefuzz {

struct Prototype {
  std::string Name, Result;
  struct Parameter {
    std::string Type;
    /// Which argument of the call it takes.
    unsigned Argument;
  };
  std::vector<Parameter> Parameters;
};

/// Those with the fewest signed types come first.
std::vector<Prototype> prototypesFor(const llvm::CallBase &Call, CTypes &Types,
                                     const Clang &Frontend);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REACH_CPROTOTYPES_H
