// Finds out what the generators can write, by trying them all.

#ifndef LANEFUZZ_MUTATORS_REPERTOIRE_H
#define LANEFUZZ_MUTATORS_REPERTOIRE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Instruction.h"

namespace lanefuzz {

/// Gives \p Visit each instruction of some valid programs from every row and
/// every target-independent intrinsic.
void forEachWrittenInstruction(
    llvm::function_ref<void(const llvm::Instruction &)> Visit);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_REPERTOIRE_H
