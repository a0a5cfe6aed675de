#include "targets/Treatment.h"

#include "compat/Backend.h"
#include "support/Random.h"
#include "targets/Machine.h"
#include "targets/Registry.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanefuzz {

std::vector<uint64_t> treatmentsOf(ArrayRef<Type *> Types,
                                   const Flags &Config) {
  LLVMContext &Context = Types.front()->getContext();
  Module M("", Context);
  const Function *F =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       Function::ExternalLinkage, "", M);
  const std::unique_ptr<TargetMachine> Target =
      compat::createTargetMachine(targetFor(Config.triple()), Config.triple(),
                                  Config.get("mcpu"), Config.get("mattr"), {});
  const TargetLowering &Lowering =
      *Target->getSubtargetImpl(*F)->getTargetLowering();
  std::vector<uint64_t> Result;
  for (Type *Ty : Types) {
    uint64_t Hash =
        stableHash(Ty->getTypeID(), Ty->getScalarType()->getTypeID(),
                   Ty->getScalarSizeInBits());
    for (const unsigned Width : {8, 16, 32, 64})
      Hash =
          stableHash(Hash, Lowering.getTypeAction(
                               Context, EVT::getEVT(Ty->getWithNewType(
                                            Type::getIntNTy(Context, Width)))));
    for (const unsigned Opcode : seq<unsigned>(ISD::BUILTIN_OP_END))
      Hash = stableHash(Hash,
                        Lowering.getOperationAction(Opcode, EVT::getEVT(Ty)));
    Result.push_back(Hash);
  }
  return Result;
}

} // namespace lanefuzz
