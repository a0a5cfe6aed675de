// Values as the reference evaluator holds them.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_LANES_H
#define LANEFUZZ_EXECUTION_REFERENCE_LANES_H

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

#include <optional>
#include <vector>

namespace lanefuzz {

struct Lane {
  llvm::APInt Bits;
  /// False for poison, for undef, and wherever the language reference allows
  /// more than one result. Compiled code may give anything for such a lane.
  bool Known = true;
  /// For a pointer, which region of Memory it may access; 0 for none.
  unsigned Region = 0;
  /// For a lane of a partial reduction, which is not known although the sum of
  /// its vector's Bits is: which result it belongs to, and where in that.
  struct Share {
    uint16_t Result = 0, Index = 0, Count = 0, Width = 0;
    bool operator==(const Share &) const = default;
  } Of;
  /// For a NaN that was computed: only its exponent and its quiet bit are
  /// known.
  bool IsOpenNaN = false;
  /// For a lane that is not known but has been frozen: equal in all its copies.
  uint16_t Frozen = 0;
  /// For a whole number that was computed in an order which is open: how large
  /// it could get on the way.
  float Bound = 0;
};

/// A scalar is one lane, and an aggregate is the lanes of its fields in a row.
using Lanes = std::vector<Lane>;

/// The width of a lane. A pointer has 64 bits, whatever it has on its machine.
inline unsigned widthOf(llvm::Type *Ty) {
  return Ty->isPtrOrPtrVectorTy() ? 64 : Ty->getScalarSizeInBits();
}

inline Lane unknownLane(llvm::Type *Ty) {
  return {llvm::APInt::getZero(widthOf(Ty)), false};
}

inline llvm::APFloat floatOf(const llvm::APInt &Bits, llvm::Type *Ty) {
  return {Ty->getScalarType()->getFltSemantics(), Bits};
}

/// Whether \p Ty is an aggregate, or a tuple of vector registers.
bool hasFields(llvm::Type *Ty);
/// The types of its fields or its elements. Those of a tuple are bytes.
llvm::SmallVector<llvm::Type *> fieldsOf(llvm::Type *Ty);
/// The scalars and vectors that make up \p Ty.
llvm::SmallVector<llvm::Type *> leavesOf(llvm::Type *Ty);
unsigned countLanes(llvm::Type *Ty, unsigned VScale);
Lanes unknownValue(llvm::Type *Ty, unsigned VScale);

inline bool allKnown(llvm::ArrayRef<Lane> Value) {
  return llvm::all_of(Value, std::mem_fn(&Lane::Known));
}

/// The sum of a vector whose lanes are all known, or are one partial reduction.
std::optional<llvm::APInt> sumOf(llvm::ArrayRef<Lane> Value);

/// The address of each global variable.
using Addresses = llvm::DenseMap<const llvm::Value *, Lane>;

/// Nothing for a function, or an expression that is more than an offset.
std::optional<Lanes> constantValue(const llvm::Constant &C, unsigned VScale,
                                   const Addresses &Globals);

/// A value as one wide integer, and which of its bits are known. Lane 0 is
/// lowest on a little-endian machine, and highest on a big-endian one.
struct Packed {
  llvm::APInt Bits, Known;
};

Packed pack(llvm::ArrayRef<Lane> Value, llvm::Type *Ty,
            const llvm::DataLayout &Layout);
/// A lane is known if all its bits are.
Lanes unpack(const Packed &Value, llvm::Type *Ty,
             const llvm::DataLayout &Layout);

/// Such as "<1, -2, ?>", where ? is an unknown lane.
std::string describe(llvm::ArrayRef<Lane> Value, llvm::Type *Ty,
                     bool InHex = false);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_REFERENCE_LANES_H
