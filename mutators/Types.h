// Choosing types, and the types that are related to one.

#ifndef LANEFUZZ_MUTATORS_TYPES_H
#define LANEFUZZ_MUTATORS_TYPES_H

#include "codegen/Machine.h"
#include "support/Random.h"

#include "llvm/IR/DerivedTypes.h"

namespace lanefuzz {

/// The elements that an operation takes.
enum class Domain : uint8_t { Any, Integer, Float };
bool isIn(Domain Elements, llvm::Type *Ty);

llvm::Type *randomElement(llvm::LLVMContext &Context, Domain Elements,
                          Random &Rng);
unsigned randomLanes(unsigned ElementBits, bool Scalable, const Machine &Target,
                     Random &Rng);
/// A type that \p Target supports.
llvm::VectorType *randomVector(llvm::LLVMContext &Context, Domain Elements,
                               const Machine &Target, Random &Rng);

unsigned lanesOf(llvm::Type *Vector);
/// The width of an element. Pointers have 64 bits.
unsigned bitsOf(llvm::Type *Ty);
llvm::VectorType *withLanes(llvm::VectorType *Ty, unsigned Lanes);
llvm::VectorType *withElement(llvm::VectorType *Ty, llvm::Type *Element);
llvm::VectorType *withIntegers(llvm::VectorType *Ty, unsigned Bits);
/// The same kind of element at another width, or null if there is none.
llvm::VectorType *withBits(llvm::VectorType *Ty, unsigned Bits);

/// Whether \p Ty has a power of two of lanes, and an element that C has. This
/// holds for every type that is not a vector or an integer.
bool isOrdinary(llvm::Type *Ty);

/// Calls \p Visit on the types of the result and the operands of \p I.
void forEachType(const llvm::Instruction &I,
                 llvm::function_ref<void(llvm::Type *)> Visit);

/// The first type in \p F that \p Target lacks the features for, or null.
llvm::Type *findUnsupportedType(const llvm::Function &F, const Machine &Target);

std::string nameOf(const llvm::Type *Ty);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_TYPES_H
