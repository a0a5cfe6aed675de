// What a small program is about, in the terms by which bugs are told apart.

#ifndef LANEFUZZ_IR_MAINOPERATIONS_H
#define LANEFUZZ_IR_MAINOPERATIONS_H

#include "ir/Input.h"

namespace lanefuzz {

/// The first function of \p P that has a body, or null.
llvm::Function *firstBodyOf(const Program &P);

/// The instructions of \p P that say most about a bug, such as its intrinsics.
std::vector<const llvm::Instruction *> mainOperations(const Program &P);
/// Their families, in alphabetical order.
std::vector<std::string> mainFamilies(const Program &P);

/// The main operations of \p F, or of all \p P if that is null, and the
/// backend: "ctpop for odd widths on RISC-V".
std::string nameOperations(const Program &P, const llvm::Function *F);

/// The vector that \p P is mostly about, or failing that a scalar.
llvm::Type *mainTypeOf(const Program &P);

/// Whether all its values are such as C has, alone or in vectors of a power of
/// two that real code fills.
bool hasOrdinaryTypes(const Program &P);

/// The operations, the type and the backend: "frem on <2 x half> (RISC-V)".
std::string describeSubject(const Program &P);

/// The first option of \p Config that few users give, or nothing.
std::string findRareOption(const Flags &Config);
bool usesGlobalIsel(const Flags &Config);

/// What sets \p P apart from other inputs of one bug: the class of its type,
/// its level, its selector and its features.
std::string varietyOf(const Program &P);

/// Whether an instruction of \p F takes or gives a vector.
bool hasVectors(const llvm::Function &F);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_MAINOPERATIONS_H
