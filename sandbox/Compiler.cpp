#include "sandbox/Compiler.h"

#include "llvm/IR/InstIterator.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz {

/// The lanes or machine words that a value of \p Ty may be split into.
static double piecesOf(Type *Ty) {
  if (auto *Vector = dyn_cast<VectorType>(Ty))
    return Vector->getElementCount().getKnownMinValue() *
           piecesOf(Vector->getElementType());
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return static_cast<double>(Array->getNumElements()) *
           piecesOf(Array->getElementType());
  double Pieces =
      Ty->isIntegerTy() ? divideCeil(Ty->getIntegerBitWidth(), 64U) : 1;
  if (Ty->isStructTy())
    for (Type *Field : Ty->subtypes())
      Pieces += piecesOf(Field);
  return Pieces;
}

double budgetScale(const Module &M) {
  double Scale = 1;
  for (const Function &F : M) {
    double Pieces = 0;
    for (const Instruction &I : instructions(F))
      Pieces += std::max(
          piecesOf(I.getType()),
          I.getNumOperands() ? piecesOf(I.getOperand(0)->getType()) : 1);
    // Scheduling and register allocation are quadratic in a large function.
    const double Size = Pieces / 1000;
    Scale += Size + Size * Size / 4;
  }
  return std::min(Scale, 1e5);
}

CompileLimits scaled(CompileLimits Limits, double Scale, unsigned Patience) {
  const double Room = std::sqrt(Scale) * (Patience > 1 ? 1.25 : 1);
  return {Limits.CpuTime * Scale * Patience,
          static_cast<uint64_t>(static_cast<double>(Limits.Megabytes) * Room)};
}

} // namespace lanefuzz
