#include "triage/reach/CTypes.h"

#include "support/VectorTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace lanefuzz {

/// As in "uint8" or "bfloat16".
static std::string shortNameOf(Type *Element, bool IsSigned) {
  if (Element->isIntegerTy(1))
    return "bool";
  const char *Kind = Element->isBFloatTy()          ? "bfloat"
                     : Element->isFloatingPointTy() ? "float"
                     : IsSigned                     ? "int"
                                                    : "uint";
  return Kind + std::to_string(bitsOf(Element));
}

std::string CTypes::name(Type *Ty, bool IsSigned) {
  switch (Ty->getTypeID()) {
  case Type::VoidTyID:
    return "void";
  case Type::PointerTyID:
    return "char *";
  case Type::HalfTyID:
    return "_Float16";
  case Type::BFloatTyID:
    return "__bf16";
  case Type::FloatTyID:
    return "float";
  case Type::DoubleTyID:
    return "double";
  case Type::FP128TyID:
    return "long double";
  case Type::IntegerTyID: {
    static const std::map<unsigned, std::string> Usual = {{8, "char"},
                                                          {16, "short"},
                                                          {32, "int"},
                                                          {64, "long long"},
                                                          {128, "__int128"}};
    const unsigned Bits = bitsOf(Ty);
    return Bits == 1 ? "_Bool"
                     : (IsSigned ? "signed " : "unsigned ") +
                           (Usual.contains(Bits)
                                ? Usual.at(Bits)
                                : formatv("_BitInt({0})", Bits).str());
  }
  default:
    break;
  }
  Type *Element = Ty->getScalarType();
  if (!Ty->isVectorTy() || Element->isPointerTy() || !isPowerOf2_32(bitsOf(Ty)))
    return fail();
  if (Ty->isScalableTy()) {
    const std::string Name = Owner.Spelling.ScalableTypeName(
        shortNameOf(Element, IsSigned), bitsOf(Ty), lanesOf(Ty), HasHeader);
    return Name.empty() ? fail() : Name;
  }
  std::string Name =
      shortNameOf(Element, IsSigned) + "x" + std::to_string(lanesOf(Ty));
  if (HasHeader && bitsOf(Ty) > 1 &&
      is_contained(Owner.Spelling.NamedVectorBits, bitsOf(Ty) * lanesOf(Ty)))
    return Name + "_t";
  const std::string Line =
      formatv("typedef {0} {1} __attribute__((ext_vector_type({2})));\n",
              name(Element, IsSigned), Name, lanesOf(Ty));
  if (!StringRef(Definitions).contains(Line))
    Definitions += Line;
  return Name;
}

std::string CTypes::literal(const Constant &C) {
  Type *Ty = C.getType();
  if (isa<FixedVectorType>(Ty)) {
    SmallVector<std::string> Lanes;
    for (unsigned Lane = 0; Lane < lanesOf(Ty); ++Lane)
      Lanes.push_back(C.getAggregateElement(Lane)
                          ? literal(*C.getAggregateElement(Lane))
                          : fail());
    return "((" + name(Ty) + "){" + join(Lanes, ", ") + "})";
  }
  const std::string Cast = "(" + name(Ty) + ")";
  if (Ty->isVectorTy()) {
    const Constant *Lane = isa<UndefValue>(C)
                               ? Constant::getNullValue(Ty->getScalarType())
                               : C.getSplatValue();
    return HasHeader && Lane
               ? Owner.Spelling.Splat(name(Ty), lanesOf(Ty), literal(*Lane))
               : fail();
  }
  if (isa<UndefValue>(C) || C.isNullValue())
    return Cast + "0";
  if (const auto *Number = dyn_cast<ConstantInt>(&C))
    return Number->getValue().isSignedIntN(64)
               ? Cast + std::to_string(Number->getSExtValue())
               : fail();
  const auto *Real = dyn_cast<ConstantFP>(&C);
  if (!Real)
    return fail();
  if (!Real->getValueAPF().isFinite())
    return Cast + (Real->isNegative() ? "-" : "") +
           (Real->isNaN() ? "__builtin_nan(\"\")" : "__builtin_inf()");
  std::array<char, 64> Hex = {};
  Real->getValueAPF().convertToHexString(Hex.data(), 0, false,
                                         RoundingMode::NearestTiesToEven);
  return Cast + Hex.data() + (Ty->isFP128Ty() ? "L" : "");
}

} // namespace lanefuzz
