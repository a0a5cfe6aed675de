#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Puts an operation between a value and one of its uses.
static bool insertOnEdge(const Workbench &Bench, ArrayRef<Operation> Table,
                         Use &Edge) {
  Builder B(Bench, *cast<Instruction>(Edge.getUser()));
  auto *Ty = cast<VectorType>(Edge->getType());
  B.prefer(Edge);
  Value *Result = buildOperation(B, Table, Ty);
  if (!Result || Result->getType()->isVoidTy())
    return Result;
  // What is returned or stored can simply change its type.
  if (isa<ReturnInst>(Edge.getUser()) && Bench.Editor.soleReturn())
    Bench.Editor.setResult(Result);
  else if (Value *Converted = Result->getType() == Ty || B.Rng.percent(50)
                                  ? B.convert(Result, Ty)
                                  : nullptr)
    Edge.set(Converted);
  return true;
}

bool insertOperation(MutationContext &C, ArrayRef<Operation> Table) {
  return C.edit([&](const Workbench &Bench) {
    Use *Edge = C.pickVectorOperand();
    if (Edge && C.Rng.percent(72))
      return insertOnEdge(Bench, Table, *Edge);

    // A new branch of the computation, which gives a value a second use.
    Builder B(Bench, C.pickPosition());
    VectorType *Ty = randomVector(B.getContext(), Domain::Any, B.Target, C.Rng);
    if (const ArrayRef<Value *> Values = B.available();
        !Values.empty() && C.Rng.percent(85)) {
      Value *Anchor = C.Rng.pick(Values);
      B.prefer(Anchor);
      if (auto *Vector = dyn_cast<VectorType>(Anchor->getType()))
        Ty = Vector;
    }
    return buildOperation(B, Table, Ty) != nullptr;
  });
}

} // namespace lanefuzz
