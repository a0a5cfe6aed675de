#include "ir/Fingerprint.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace lanefuzz {

static hash_code hashOf(Type *Ty) {
  hash_code Hash = hash_combine(
      Ty->getTypeID(), Ty->getPrimitiveSizeInBits().getKnownMinValue(),
      Ty->isArrayTy() ? Ty->getArrayNumElements() : 0);
  for (Type *Part : Ty->subtypes())
    Hash = hash_combine(Hash, hashOf(Part));
  return Hash;
}

static hash_code hashOf(const Constant &C) {
  hash_code Hash =
      hash_combine(C.getValueID(), hashOf(C.getType()), C.getName());
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return hash_combine(Hash, Integer->getValue());
  if (const auto *Real = dyn_cast<ConstantFP>(&C))
    return hash_combine(Hash, Real->getValueAPF().bitcastToAPInt());
  if (const auto *Data = dyn_cast<ConstantDataSequential>(&C))
    return hash_combine(Hash, Data->getRawDataValues());
  for (const Value *Part : C.operand_values())
    if (!isa<GlobalValue>(C) && isa<Constant>(Part))
      Hash = hash_combine(Hash, hashOf(*cast<Constant>(Part)));
  return Hash;
}

/// What an instruction holds besides its operands.
static hash_code detailsOf(const Instruction &I) {
  if (const auto *Compare = dyn_cast<CmpInst>(&I))
    return Compare->getPredicate();
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return hash_value(Shuffle->getShuffleMask());
  if (isa<LoadInst, StoreInst>(I))
    return hash_combine(
        getLoadStoreAlignment(const_cast<Instruction *>(&I)).value(),
        I.isVolatile(), I.isAtomic(), I.hasMetadata());
  if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return hashOf(Address->getSourceElementType());
  if (const auto *Field = dyn_cast<ExtractValueInst>(&I))
    return hash_value(Field->getIndices());
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return hash_combine(Update->getOperation(), Update->getOrdering());
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return hash_combine(Call->getCallingConv(), Call->getTailCallKind(),
                        Call->getAttributes().getRawPointer());
  return 0;
}

uint64_t fingerprintOf(const Program &P) {
  hash_code Hash = 0;
  for (const auto &[Name, Value] : P.Config.options())
    Hash = hash_combine(Hash, Name, Value.value_or(""));
  for (const Function &F : P.module()) {
    if (F.isIntrinsic())
      continue;
    SmallDenseMap<const Value *, unsigned, 16> Numbers;
    for (const Argument &Each : F.args())
      Numbers.try_emplace(&Each, Numbers.size());
    Hash = hash_combine(Hash, hashOf(F.getFunctionType()), F.getCallingConv(),
                        F.getAttributes().getRawPointer(), F.hasMetadata());
    for (const Instruction &I : instructions(F)) {
      Numbers.try_emplace(&I, Numbers.size());
      Hash = hash_combine(Hash, I.getOpcode(), hashOf(I.getType()),
                          I.getRawSubclassOptionalData(), detailsOf(I));
      for (const Value *Operand : I.operand_values())
        Hash = hash_combine(
            Hash, isa<Constant>(Operand) ? hashOf(*cast<Constant>(Operand))
                  : isa<MetadataAsValue, InlineAsm>(Operand)
                      ? hash_value(Operand)
                      : hash_code(Numbers.try_emplace(Operand, Numbers.size())
                                      .first->second));
    }
  }
  return Hash;
}

} // namespace lanefuzz
