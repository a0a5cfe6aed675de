// The instructions that target intrinsics are named after.

#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "targets/emulation/Emulations.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

using Assembly = Emulation::Assembly;

/// A letter for each operand: v has the type of the result, m is its mask, e is
/// its element, and x is as wide as a pointer.
static std::string shapeOf(const CallBase &Call, const Machine &Target) {
  Type *Ty = Call.getType();
  // An instruction for bfloat has another name than its intrinsic.
  if (!Ty->isVectorTy() || Ty->getScalarSizeInBits() < 8 ||
      Ty->getScalarType()->isBFloatTy() || !Target.triple().isLittleEndian())
    return "";
  std::string Shape;
  for (const Value *Each : Call.args())
    Shape += Each->getType() == Ty                                ? 'v'
             : Each->getType() == CmpInst::makeCmpResultType(Ty)  ? 'm'
             : Each->getType()->isIntegerTy(Target.pointerBits()) ? 'x'
             : Each->getType() == Ty->getScalarType() &&
                     Ty->isIntOrIntVectorTy() &&
                     Ty->getScalarSizeInBits() < Target.pointerBits()
                 ? 'e'
                 : '?';
  return Shape;
}

static StringRef baseNameOf(const CallBase &Call) {
  return Intrinsic::getBaseName(Call.getIntrinsicID());
}

std::optional<Assembly> aarch64InstructionNamedBy(const CallBase &Call,
                                                  const Machine &Target) {
  static const RE2 Regular(R"(llvm\.aarch64\.(?:neon|sve)\.(\w+))");
  const std::string Shape = shapeOf(Call, Target);
  Type *Ty = Call.getType();
  std::string Name;
  if (Shape.empty() || !matches(baseNameOf(Call), Regular, Name) ||
      lanesOf(Ty) == 1 ||
      (Ty->isScalableTy() && lanesOf(Ty) * Ty->getScalarSizeInBits() != 128))
    return std::nullopt;
  const std::string Arrangement =
      (Ty->isScalableTy() ? "" : std::to_string(lanesOf(Ty))) +
      "bhsdq"[Log2_32(Ty->getScalarSizeInBits() / 8)];
  static constexpr struct {
    const char *Shape, *Text, *Constraints;
  } Forms[] = {{"v", "{0} $0.{1}, $1.{1}", "=&w,w"},
               {"vv", "{0} $0.{1}, $1.{1}, $2.{1}", "=&w,w,w"},
               {"vmv", "{0} $0.{1}, $2/m, $3.{1}", "=&w,0,@3Upl,w"},
               {"mvv", "{0} $0.{1}, $1/m, $0.{1}, $3.{1}", "=&w,@3Upl,0,w"},
               {"mvvv", "{0} $0.{1}, $1/m, $3.{1}, $4.{1}", "=&w,@3Upl,0,w,w"}};
  for (const auto &Form : Forms)
    if (Shape == Form.Shape)
      return Assembly{formatv(Form.Text, Name, Arrangement), Form.Constraints,
                      Call.arg_size(),
                      lanesOf(Ty) < 16 ? "llvm.aarch64.sve.convert.to.svbool"
                                       : ""};
  return std::nullopt;
}

std::optional<Assembly> riscvInstructionNamedBy(const CallBase &Call,
                                                const Machine &Target) {
  static const RE2 Regular(R"(llvm\.riscv\.(v\w+)(\.mask)?)"),
      Unmasked("vv[vex]x"), Masked("vv[vex]mxx");
  const std::string Shape = shapeOf(Call, Target);
  std::string Name, Mask;
  if (!matches(baseNameOf(Call), Regular, Name, Mask) ||
      !matches(Shape, Mask.empty() ? Unmasked : Masked))
    return std::nullopt;
  const unsigned Width = Call.getType()->getScalarSizeInBits(),
                 Bits = Width * lanesOf(Call.getType());
  const bool IsVector = Shape[2] == 'v';
  // Leaving the other lanes undisturbed is right under every policy.
  return Assembly{
      formatv(
          "vsetvli zero, ${0}, e{1}, {2}{3}, tu, mu\n{4}.v{5} $0, $2, $3{6}",
          Mask.empty() ? 4 : 5, Width, Bits < 64 ? "mf" : "m",
          Bits < 64 ? 64 / Bits : Bits / 64, Name, IsVector ? 'v' : 'x',
          Mask.empty() ? "" : ", v0.t"),
      formatv("=&^vr,0,^vr,{0},{1}r,~{{vl},~{{vtype}", IsVector ? "^vr" : "r",
              Mask.empty() ? "" : "{v0},"),
      Mask.empty() ? 4U : 5U};
}

} // namespace lanefuzz
