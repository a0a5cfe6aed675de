// Choosing types, and the types that are related to one.

#ifndef LANEFUZZ_MUTATORS_TYPES_H
#define LANEFUZZ_MUTATORS_TYPES_H

#include "support/Random.h"
#include "targets/Machine.h"

#include "support/VectorTypes.h"
#include "llvm/IR/DerivedTypes.h"

namespace lanefuzz {

/// The elements that an operation takes.
enum class Domain : uint8_t { Any, Integer, Float };
bool isIn(Domain Elements, llvm::Type *Ty);

/// A row of a table from which to draw elements.
struct ElementKind {
  double Weight;
  llvm::Type::TypeID Kind;
  /// Only for an integer.
  unsigned Bits = 0;

  llvm::Type *in(llvm::LLVMContext &Context) const;
};

llvm::Type *randomElement(llvm::LLVMContext &Context, Domain Elements,
                          Random &Rng);
unsigned randomLanes(unsigned ElementBits, bool Scalable, const Machine &Target,
                     Random &Rng);
/// A type that \p Target supports.
llvm::VectorType *randomVector(llvm::LLVMContext &Context, Domain Elements,
                               const Machine &Target, Random &Rng);

/// \p Ty if its elements are among \p Elements, or else its lanes of one that
/// is.
llvm::VectorType *movedInto(Domain Elements, llvm::VectorType *Ty, Random &Rng);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_TYPES_H
