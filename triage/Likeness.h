// Describes a reduced input, in the terms by which findings are told apart.

#ifndef LANEFUZZ_TRIAGE_LIKENESS_H
#define LANEFUZZ_TRIAGE_LIKENESS_H

#include "oracles/Judge.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// The operations, the type and the backend: "frem on <2 x half> (RISC-V)".
std::string describeSubject(const Program &P);

/// The title of a finding whose reproducer is \p Small. If that \p IsMinimal,
/// the title also names the attributes and the modes that it has kept.
std::string titleOf(const Failure &Small, bool IsMinimal = false);

/// The first option of \p Config that few users give, or nothing.
std::string findRareOption(const Flags &Config);

/// What sets \p P apart from other inputs with its signature: the class of its
/// type, its level, its selector and its features.
std::string varietyOf(const Program &P);

/// Such as "llvm.ctpop", "atomic load", or "an argument" for a bare return.
std::string displayNameOf(const llvm::Instruction &I);
/// Such as "integer" or "scalable half".
std::string classOf(llvm::Type *Ty);
/// These two give words to append, and nothing for the usual case.
std::string lanesClassOf(llvm::Type *Ty);
llvm::StringRef selectorOf(const Flags &Config);

/// The first function of \p P that has a body, or null.
llvm::Function *firstBodyOf(const Program &P);

/// The vector that \p P is mostly about, or failing that a scalar.
llvm::Type *mainTypeOf(const Program &P);

} // namespace lanefuzz

#endif
