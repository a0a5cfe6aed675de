#include "mutators/Mutation.h"
#include "mutators/Transplant.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

/// Makes a piece of another input consume, and if it can replace, a value.
bool splice(MutationContext &C) {
  Use *Edge = C.pickVectorOperand();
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
    Value *Piece = transplant(B, C.Rng.pick(Roots), C.Rng.between(1, 4),
                              [&](Type *Leaf) { return B.variable(Leaf); });
    if (Value *Converted = Piece ? B.convert(Piece, Ty) : nullptr)
      Edge->set(Converted);
    return Piece != nullptr;
  });
}

} // namespace lanefuzz
