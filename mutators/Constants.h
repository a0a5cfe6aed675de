// Constants of the kinds that trigger combines.

#ifndef LANEFUZZ_MUTATORS_CONSTANTS_H
#define LANEFUZZ_MUTATORS_CONSTANTS_H

#include "support/Random.h"

#include "llvm/IR/Constants.h"

namespace lanefuzz {

llvm::APInt interestingInteger(unsigned Bits, Random &Rng);
llvm::APFloat interestingFloat(const llvm::fltSemantics &Format, Random &Rng);

/// A scalar, a splat or a pattern of lanes. \p Ty must hold integers or floats.
llvm::Constant *interestingConstant(llvm::Type *Ty, Random &Rng);

/// A constant that it is defined to divide by.
llvm::Constant *interestingDivisor(llvm::Type *Ty, Random &Rng);
/// A constant that it is defined to shift by.
llvm::Constant *interestingShift(llvm::Type *Ty, Random &Rng);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_CONSTANTS_H
