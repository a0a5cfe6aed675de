#include "mutators/generate/Operations.h"

#include "compat/Ir.h"
#include "mutators/Constants.h"
#include "mutators/TargetIntrinsics.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz {

static std::array<ArrayRef<Operation>, 6> tables() {
  return {instructionOperations(), memoryOperations(),  formulaOperations(),
          idiomOperations(),       shuffleOperations(), encodingOperations()};
}

std::vector<StringRef> rowNames() {
  std::vector<StringRef> Names;
  for (const ArrayRef<Operation> Table : tables())
    for (const Operation &Row : Table)
      Names.emplace_back(Row.Name);
  return Names;
}

static Value *binary(Builder &B, Instruction::BinaryOps Opcode,
                     VectorType *Ty) {
  const bool OnFloats = Instruction::getOpcodeName(Opcode)[0] == 'f';
  Ty = movedInto(OnFloats ? Domain::Float : Domain::Integer, Ty, B.Rng);
  Value *Left = B.variable(Ty);
  if (!Instruction::isShift(Opcode) && !Instruction::isIntDivRem(Opcode))
    return B.CreateBinOp(Opcode, Left,
                         B.Rng.percent(25) ? interestingConstant(Ty, B.Rng)
                                           : B.operand(Ty));
  if (B.Rng.percent(35))
    return B.CreateBinOp(Opcode, Left, B.variable(Ty));
  return B.CreateBinOp(Opcode, Left,
                       Instruction::isShift(Opcode)
                           ? interestingShift(Ty, B.Rng)
                           : interestingDivisor(Ty, B.Rng));
}

static Value *conversion(Builder &B, Instruction::CastOps Opcode,
                         VectorType *Ty) {
  auto Other = [&] {
    return withElement(Ty, randomElement(B.getContext(), Domain::Any, B.Rng));
  };
  constexpr unsigned Tries = 200;
  for (const unsigned Try : seq(Tries))
    if (VectorType *From = Try < Tries / 10 ? Ty : Other(), *To = Other();
        CastInst::castIsValid(Opcode, From, To))
      return B.CreateCast(Opcode, B.variable(From), To);
  return nullptr;
}

Value *buildNamed(Builder &B, StringRef Name, VectorType *Ty) {
  if (const Intrinsic::ID ID =
          Name.starts_with("llvm.") ? compat::findIntrinsic(Name) : 0) {
    if (!compat::isTargetIntrinsic(ID))
      return buildGeneric(B, ID, Ty);
    Value *Sure = B.Intrinsics.writeAttested(B, Ty, ID);
    return Sure ? Sure : B.Intrinsics.write(B, ID);
  }
  if (Name == "icmp" || Name == "fcmp")
    Ty = movedInto(Name == "icmp" ? Domain::Integer : Domain::Float, Ty, B.Rng);
  const StringRef RowName = StringSwitch<StringRef>(Name)
                                .Case("icmp", "compare")
                                .Case("fcmp", "compare")
                                .Case("fneg", "float-arithmetic")
                                .Case("extractelement", "extract-lane")
                                .Case("insertelement", "insert-lane")
                                .Case("shufflevector", "permute")
                                .Case("getelementptr", "indexed-access")
                                .Case("atomicrmw", "atomic")
                                .Case("cmpxchg", "atomic")
                                .Case("alloca", "stack-slot")
                                .Default(Name);
  for (const ArrayRef<Operation> Table : tables())
    for (const Operation &Row : Table)
      if (Row.Name == RowName)
        return Row.Build(B, movedInto(Row.Elements, Ty, B.Rng));
  for (const unsigned Opcode :
       seq<unsigned>(Instruction::BinaryOpsBegin, Instruction::CastOpsEnd)) {
    if (Name != Instruction::getOpcodeName(Opcode))
      continue;
    if (Instruction::isBinaryOp(Opcode))
      return binary(B, static_cast<Instruction::BinaryOps>(Opcode), Ty);
    if (Instruction::isCast(Opcode))
      return conversion(B, static_cast<Instruction::CastOps>(Opcode), Ty);
  }
  return nullptr;
}

} // namespace lanefuzz
