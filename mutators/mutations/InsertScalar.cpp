#include "ir/Retype.h"
#include "mutators/Mutation.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

static bool isNumber(const Value *V) {
  return V->getType()->isIntegerTy() || V->getType()->isFloatingPointTy();
}

/// Writes an operation on vectors of one lane, between a scalar and its use if
/// there is one.
static bool insertOnOneLane(MutationContext &C, const Workbench &Bench) {
  // A length or an offset has to stay within its bounds.
  Use *Edge = C.pickOperand([](Use &Operand) {
    return isNumber(Operand) && !isa<Constant>(Operand) &&
           !isa<IntrinsicInst, GetElementPtrInst>(Operand.getUser());
  });
  Builder B(Bench,
            Edge ? *cast<Instruction>(Edge->getUser()) : C.pickPosition());
  Type *Scalar = Edge ? Edge->get()->getType()
                      : randomElement(B.getContext(), Domain::Any, C.Rng);
  auto *Ty = FixedVectorType::get(Scalar, 1);
  SmallVector<Value *> Offered;
  if (Edge)
    Offered.push_back(B.CreateBitCast(*Edge, Ty));
  if (const ArrayRef<Value *> Values = B.available(); !Values.empty())
    if (Value *Other = C.Rng.pick(Values); isNumber(Other))
      Offered.push_back(
          B.CreateBitCast(Other, FixedVectorType::get(Other->getType(), 1)));
  for (Value *Each : Offered)
    B.prefer(Each);

  Value *Result = buildOperation(
      B, C.Rng.percent(25) ? formulaOperations() : pickOperationTable(C.Rng),
      Ty);
  if (!Result)
    return false;
  if (Edge && !Result->getType()->isVoidTy()) {
    if (isa<ReturnInst>(Edge->getUser()) && Bench.Editor.soleReturn())
      Bench.Editor.setResult(Result);
    else if (Value *Converted = B.convert(Result, Ty))
      Edge->set(B.CreateBitCast(Converted, Scalar));
  }
  for (Value *Each : Offered)
    if (Each->use_empty())
      cast<Instruction>(Each)->eraseFromParent();
  return true;
}

/// Gives every operation a scalar form, as vector code has around it and as the
/// legalizer makes of it.
bool insertScalar(MutationContext &C) {
  const std::string Name = C.F.getName().str();
  if (Name.empty() || !C.edit([&](const Workbench &Bench) {
        return insertOnOneLane(C, Bench);
      }))
    return false;
  // Each step replaces the function, and an edit drops one that nothing calls.
  Function *Edited = C.P.module().getFunction(Name);
  if (!Edited || !unwrapSingleLanes(*Edited))
    return false;
  // A vector whose only lane is overwritten has lost that use.
  return MutationContext{C.P,          *C.P.module().getFunction(Name),
                         C.Rng,        C.Configs,
                         C.Intrinsics, C.Donor}
      .edit([](const Workbench &) { return true; });
}

} // namespace lanefuzz
