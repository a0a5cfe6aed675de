// Draws one of the calls of target intrinsics that LLVM's own tests make.

#ifndef LANEFUZZ_MUTATORS_ATTESTEDDRAW_H
#define LANEFUZZ_MUTATORS_ATTESTEDDRAW_H

#include "contract/Attested.h"
#include "mutators/OverloadGuess.h"

namespace lanefuzz {

/// The intrinsic of \p Row and its types. Nothing if those are not plain ones.
std::optional<Guess> overloadOf(const AttestedCall &Row,
                                llvm::LLVMContext &Context);

/// One that the builder's machine is known to have. Each intrinsic is as likely
/// as another. Nothing if its types are not plain ones.
std::optional<Guess> drawAttested(Builder &B);

/// The same, of those that take or give a \p Ty, and call \p ID if that is
/// given.
std::optional<Guess> drawAttestedOn(llvm::Type *Ty, const Machine &Target,
                                    Random &Rng, llvm::Intrinsic::ID ID = 0);

/// The same, of those with the signature of \p Call. Half are of its own
/// intrinsic, if that has immediates to vary.
std::optional<Guess> drawAttestedLike(const llvm::CallBase &Call,
                                      const Machine &Target, Random &Rng);

/// The type that \p Suffix of an intrinsic's name stands for, such as
/// "nxv4i32", or null.
llvm::Type *typeOfSuffix(llvm::StringRef Suffix, llvm::LLVMContext &Context);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_ATTESTEDDRAW_H
