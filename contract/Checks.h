// The checks behind the rules of Contract.cpp. Internal to this folder.

#ifndef LANEFUZZ_CONTRACT_CHECKS_H
#define LANEFUZZ_CONTRACT_CHECKS_H

#include "contract/Contract.h"

namespace lanefuzz {

namespace check {

// Machines.cpp
std::string scalableTypes(const llvm::Function &F, const Machine &Target);
std::string attributes(const llvm::Function &F, const Machine &Target);
std::string funclets(const llvm::Function &F, const Machine &Target);
std::string signedPointers(const llvm::Instruction &I, const Machine &Target);
std::string variadicArguments(const llvm::Instruction &I,
                              const Machine &Target);
std::string vscale(const llvm::CallBase &Call, const Machine &Target);
std::string namedRegisters(const llvm::CallBase &Call, const Machine &Target);

// Intrinsics.cpp
std::string knownIntrinsics(const llvm::CallBase &Call, const Machine &Target);
std::string genericOperands(const llvm::CallBase &Call, const Machine &Target);
std::string loweredEarlier(const llvm::CallBase &Call, const Machine &Target);
std::string targetTypes(const llvm::CallBase &Call, const Machine &Target);
std::string targetLanes(const llvm::CallBase &Call, const Machine &Target);

} // namespace check

} // namespace lanefuzz

#endif // LANEFUZZ_CONTRACT_CHECKS_H
