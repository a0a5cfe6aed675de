// Inspecting types, and deriving one from another.

#ifndef LANEFUZZ_SUPPORT_VECTORTYPES_H
#define LANEFUZZ_SUPPORT_VECTORTYPES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Instruction.h"

namespace lanefuzz {

unsigned lanesOf(llvm::Type *Vector);
/// The width of an element. Pointers have 64 bits.
unsigned bitsOf(llvm::Type *Ty);
llvm::VectorType *withLanes(llvm::VectorType *Ty, unsigned Lanes);
llvm::VectorType *withElement(llvm::VectorType *Ty, llvm::Type *Element);
llvm::VectorType *withIntegers(llvm::VectorType *Ty, unsigned Bits);
/// The same kind of element at another width, or null if there is none.
llvm::VectorType *withBits(llvm::VectorType *Ty, unsigned Bits);

/// Whether its elements have 8, 16, 32 or 64 bits.
bool hasMachineWidth(llvm::Type *Ty);
/// Whether \p Ty has a power of two of lanes, and an element that C has. This
/// holds for every type that is not a vector or an integer.
bool isOrdinary(llvm::Type *Ty);

/// Calls \p Visit on the types of the result and the operands of \p I.
void forEachType(const llvm::Instruction &I,
                 llvm::function_ref<void(llvm::Type *)> Visit);

std::string nameOf(const llvm::Type *Ty);

} // namespace lanefuzz

#endif
