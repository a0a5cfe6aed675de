#include "triage/list/OperationGrid.h"

#include "ir/IntrinsicSignature.h"
#include "support/VectorTypes.h"
#include "targets/Configurations.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

constexpr unsigned FirstIntrinsic = Instruction::OtherOpsEnd;

static unsigned columnOf(Type *Vector) {
  Type *Element = Vector->getScalarType();
  const std::array<bool, GridElements.size()> Is = {
      Element->isIntegerTy(1),  Element->isIntegerTy(8),
      Element->isIntegerTy(16), Element->isIntegerTy(32),
      Element->isIntegerTy(64), Element->isIntegerTy(),
      Element->isHalfTy(),      Element->isBFloatTy(),
      Element->isFloatTy(),     Element->isDoubleTy(),
      Element->isFP128Ty(),     true};
  return find(Is, true) - Is.begin() + (Vector->isScalableTy() ? Is.size() : 0);
}

void OperationGrid::add(const Program &P) {
  auto &Rows = Columns[Machine::of(P.Config).family().Number];
  for (const Function &F : P.module()) {
    for (const Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<IntrinsicInst>(&I);
      const unsigned Row =
          Call ? FirstIntrinsic + Call->getIntrinsicID() : I.getOpcode();
      if (Row >= Operations || callsTargetIntrinsic(I))
        continue;
      uint32_t Bits = 0;
      forEachType(I, [&](Type *Ty) {
        Bits |= Ty->isVectorTy() ? 1U << columnOf(Ty) : 0;
      });
      if (Bits & ~Rows[Row])
        Rows[Row] |= Bits;
    }
  }
}

std::map<std::string, int64_t> OperationGrid::rows() const {
  std::map<std::string, int64_t> Result;
  for (const TargetFamily *Target : families())
    for (const auto &[Row, Bits] : enumerate(Columns[Target->Number]))
      if (Bits)
        Result[(Target->Name + " " +
                (Row < FirstIntrinsic
                     ? Instruction::getOpcodeName(Row)
                     : Intrinsic::getBaseName(Row - FirstIntrinsic)))
                   .str()] = Bits;
  return Result;
}

} // namespace lanefuzz
