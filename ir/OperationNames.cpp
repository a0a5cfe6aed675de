#include "ir/OperationNames.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

StringRef fullNameOf(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call ? Intrinsic::getBaseName(Call->getIntrinsicID())
              : I.getOpcodeName();
}

std::vector<StringRef> allOperationNames() {
  std::vector<StringRef> Names;
  for (unsigned Opcode = Instruction::TermOpsBegin;
       Opcode < Instruction::OtherOpsEnd; ++Opcode)
    Names.emplace_back(Instruction::getOpcodeName(Opcode));
  for (unsigned Id = 1; Id < Intrinsic::num_intrinsics; ++Id)
    Names.push_back(Intrinsic::getBaseName(Id));
  return Names;
}

} // namespace lanefuzz
