#include "execution/NamedInstruction.h"

using namespace llvm;

namespace lanefuzz {

bool writeAsInstruction(const Program &) { return false; }

} // namespace lanefuzz
