#include "triage/blame/Blamer.h"

using namespace llvm;

namespace lanefuzz {

Blame findBlame(const Failure &, const Toolchain &) { return {}; }

} // namespace lanefuzz
