// The one vocabulary for operations and types, in IR and in the DAG.

#ifndef LANEFUZZ_IR_FAMILIES_H
#define LANEFUZZ_IR_FAMILIES_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace llvm {
class Instruction;
class Type;
} // namespace llvm

namespace lanefuzz {

/// One name for the operations that LLVM handles in the same place, such as all
/// reductions. Any other operation is its own family.
std::string familyOf(const llvm::Instruction &I);
/// The same for a DAG opcode, as LLVM prints it.
std::string opcodeFamily(llvm::StringRef Opcode);

/// Such as "integer" or "scalable half".
std::string classOf(llvm::Type *Ty);
/// Words to append for an unusual number of lanes, and nothing otherwise.
std::string lanesClassOf(llvm::Type *Ty);
/// What kind of value an EVT such as "nxv4f16" holds: "scalable f16 vector".
/// The lane count and an integer's width are left out.
std::string typeFamily(llvm::StringRef Type);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_FAMILIES_H
