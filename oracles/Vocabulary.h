// Takes out of LLVM's words what belongs to one input and not to the bug.

#ifndef LANEFUZZ_ORACLES_VOCABULARY_H
#define LANEFUZZ_ORACLES_VOCABULARY_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace lanefuzz {

/// One name for the DAG opcodes that LLVM handles in the same place, such as
/// all reductions. Any other opcode is its own family.
std::string opcodeFamily(llvm::StringRef Opcode);

/// What kind of value an EVT such as "nxv4f16" holds: "scalable f16 vector".
/// The lane count and an integer's width are left out.
std::string typeFamily(llvm::StringRef Type);

/// \p Message with its addresses, numbers, names and types made anonymous.
std::string withoutSpecifics(llvm::StringRef Message);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_VOCABULARY_H
