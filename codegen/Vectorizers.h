// LLVM's loop and SLP vectorizers, in this process. Only the child of a Sandbox
// runs them.

#ifndef LANEFUZZ_CODEGEN_VECTORIZERS_H
#define LANEFUZZ_CODEGEN_VECTORIZERS_H

#include "ir/Input.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace lanefuzz {

/// As `opt -passes=` takes them.
constexpr llvm::StringLiteral VectorizerPasses =
    "early-cse,instcombine<no-verify-fixpoint>,loop-vectorize,instcombine<no-"
    "verify-fixpoint>,simplifycfg,slp-vectorizer,vector-combine,instcombine<no-"
    "verify-fixpoint>";

/// Changes \p P, whose flags have been applied, and returns it as bitcode.
absl::StatusOr<std::string> runVectorizers(Program &P,
                                           llvm::TargetMachine &Machine);

} // namespace lanefuzz

#endif
