// Moves any value through memory, as scalars and vectors whose elements are
// whole bytes.

#ifndef LANEFUZZ_EXECUTION_HARNESS_SLOTS_H
#define LANEFUZZ_EXECUTION_HARNESS_SLOTS_H

#include "targets/Machine.h"

#include "llvm/IR/IRBuilder.h"

namespace lanefuzz {

constexpr llvm::Align SlotAlignment = llvm::Align::Constant<16>();

/// \p Ty with whole bytes for elements.
llvm::Type *storedAs(llvm::Type *Ty);

/// Gives the address for the next part of a value, which is stored as that
/// type.
using NextSlot = llvm::function_ref<llvm::Value *(llvm::Type *)>;

/// The type in which an argument of type \p Ty is fetched. Where a register has
/// room beside the elements, that is filled too, as a caller may.
llvm::Type *carrierOf(llvm::Type *Ty, const Machine &Target);

/// \p V as wide as a pointer, if \p Given promises that it is extended. LLVM
/// then stores the register as it is.
llvm::Value *extendedAsPromised(llvm::IRBuilderBase &B, llvm::Value *V,
                                llvm::AttributeSet Given);
/// The type of that.
llvm::Type *promisedType(llvm::Type *Ty, llvm::AttributeSet Given,
                         const llvm::DataLayout &Layout);

/// With a \p Target, each part is read as its carrierOf().
llvm::Value *loadAsBytes(llvm::IRBuilderBase &B, llvm::Type *Ty, NextSlot Slot,
                         const Machine *Target = nullptr);
void storeAsBytes(llvm::IRBuilderBase &B, llvm::Value *V, NextSlot Slot);

} // namespace lanefuzz

#endif
