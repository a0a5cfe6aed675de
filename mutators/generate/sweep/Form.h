// The type of a value, apart from any context.

#ifndef LANEFUZZ_MUTATORS_GENERATE_SWEEP_FORM_H
#define LANEFUZZ_MUTATORS_GENERATE_SWEEP_FORM_H

#include "llvm/IR/DerivedTypes.h"
#include <compare>

namespace lanefuzz {

struct Form {
  enum Sort : uint8_t { Void, Pointer, Integer, Float, BFloat };

  static Form integer(unsigned Width) { return {Integer, Width}; }

  Form with(Form Element) const {
    return {Element.Is, Element.Width, Lanes, IsScalable};
  }
  Form withLanes(unsigned Count) const {
    return {Is, Width, Count, IsScalable};
  }
  Form element() const { return {Is, Width}; }
  Form mask() const { return with(integer(1)); }
  unsigned bits() const { return Width * std::max(Lanes, 1U); }
  bool isMask() const { return Is == Integer && Width == 1; }
  bool isFloat() const { return Is >= Float; }
  bool isFixedVector() const { return Lanes && !IsScalable; }

  /// \p Earlier as the moves from this form see it. They ask only whether there
  /// is one, and whether it is the same or was compared to give this.
  Form relevantPartOf(Form Earlier) const {
    return Earlier.Is == Void || Earlier == *this ||
                   (Earlier.Is != Pointer && Earlier.mask() == *this)
               ? Earlier
               : Form{Pointer};
  }

  /// Void for a type that has no form.
  static Form of(const llvm::Type *Ty) {
    const llvm::Type *Element = Ty->getScalarType();
    Form Own = {Element->isIntegerTy()         ? Integer
                : Element->isBFloatTy()        ? BFloat
                : Element->isFloatingPointTy() ? Float
                                               : Void,
                Element->getScalarSizeInBits()};
    if (const auto *Vector = llvm::dyn_cast<llvm::VectorType>(Ty))
      std::tie(Own.Lanes, Own.IsScalable) = std::pair(
          Vector->getElementCount().getKnownMinValue(), Ty->isScalableTy());
    return Own.Is == Void ? Form() : Own;
  }

  llvm::Type *in(llvm::LLVMContext &Context) const {
    using llvm::Type;
    Type *Element = Is == Void      ? Type::getVoidTy(Context)
                    : Is == Pointer ? llvm::PointerType::get(Context, 0)
                    : Is == Integer ? Type::getIntNTy(Context, Width)
                    : Is == BFloat  ? Type::getBFloatTy(Context)
                    : Width == 16   ? Type::getHalfTy(Context)
                    : Width == 32   ? Type::getFloatTy(Context)
                                    : Type::getDoubleTy(Context);
    return Lanes ? llvm::VectorType::get(Element, Lanes, IsScalable) : Element;
  }

  auto operator<=>(const Form &) const = default;

  Sort Is = Void;
  unsigned Width = 0;
  /// 0 for a scalar.
  unsigned Lanes = 0;
  bool IsScalable = false;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_SWEEP_FORM_H
