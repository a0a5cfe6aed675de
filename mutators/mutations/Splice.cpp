#include "ir/LoneOperation.h"
#include "mutators/Mutation.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

namespace {
/// Copies a value of the donor, and the nearest part of what computes it.
struct Transplant {
  explicit Transplant(Builder &B) : B(B) {}

  Value *copy(Value *V, unsigned Depth) {
    if (isSelfContained(*V))
      return V;
    if (Value *Done = Copies.lookup(V))
      return Done;
    auto *I = dyn_cast<Instruction>(V);
    const auto *Call = dyn_cast<CallBase>(V);
    if (!I || Depth == 0 || isa<PHINode, AllocaInst>(I) || I->isTerminator() ||
        I->isEHPad() || (Call && !Call->getCalledFunction()))
      return isDataType(V->getType()) ? Copies[V] = B.variable(V->getType())
                                      : nullptr;
    SmallVector<Value *> Operands;
    for (Value *Operand : Call ? Call->args() : I->operands())
      Operands.push_back(copy(Operand, Depth - 1));
    if (is_contained(Operands, nullptr) || (Call && Call->hasOperandBundles()))
      return nullptr;
    Instruction *Copy = B.Insert(cloneInto(B.module(), *I));
    for (const auto &[Index, Operand] : enumerate(Operands))
      Copy->setOperand(Index, Operand);
    return Copies[V] = Copy;
  }

  Builder &B;
  DenseMap<Value *, Value *> Copies;
};
} // namespace

/// Makes a piece of another input consume, and if it can replace, a value.
bool splice(MutationContext &C) {
  Use *Edge = C.pickOperand(
      [](Use &Operand) { return Operand->getType()->isVectorTy(); });
  if (!Edge || !C.Donor)
    return false;
  const absl::StatusOr<Program> Donor = Program::parse(*C.Donor, &C.P);
  if (!Donor.ok())
    return false;
  Type *Ty = Edge->get()->getType();
  SmallVector<Instruction *> Roots, SameType;
  for (Function &F : Donor->module())
    for (Instruction &I : instructions(F))
      if (I.getType()->isVectorTy())
        (I.getType() == Ty ? SameType : Roots).push_back(&I);
  if (!SameType.empty())
    Roots = SameType;
  return !Roots.empty() && C.edit([&](const Workbench &Bench) {
    Builder B(Bench, *cast<Instruction>(Edge->getUser()));
    B.prefer(*Edge);
    Value *Piece = Transplant(B).copy(C.Rng.pick(Roots), C.Rng.between(1, 4));
    if (Value *Converted = Piece ? B.convert(Piece, Ty) : nullptr)
      Edge->set(Converted);
    return Piece != nullptr;
  });
}

} // namespace lanefuzz
