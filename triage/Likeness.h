// Describes a reduced input, in the terms by which findings are told apart.

#ifndef LANEFUZZ_TRIAGE_LIKENESS_H
#define LANEFUZZ_TRIAGE_LIKENESS_H

#include "oracles/Judge.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// The operations, the type and the backend: "frem on <2 x half> (RISC-V)".
std::string describeSubject(const Program &P);

/// The title of a finding whose reproducer is \p Small.
std::string titleOf(const Failure &Small);

/// The first option of \p Config that few users give, or nothing.
std::string findRareOption(const Flags &Config);

/// What sets \p P apart from other inputs with its signature: the class of its
/// type, its level, its selector and its features.
std::string varietyOf(const Program &P);

/// The backend and the families of the operations, which are those that LLVM
/// lowers in about the same way.
std::string familiesOf(const Program &P);

/// The one operation of \p Small that goes wrong by itself, in whatever way, if
/// there is one.
std::optional<Program> findLoneFailure(const Failure &Small,
                                       const Toolchain &Tools);

/// Equal for failures of the same families on the same class of type. \p P is
/// the lone failure, or else the reproducer.
std::string causeOf(const Program &P, Verdict Kind);

/// The vector that \p P is mostly about, or failing that a scalar.
llvm::Type *mainTypeOf(const Program &P);

} // namespace lanefuzz

#endif
