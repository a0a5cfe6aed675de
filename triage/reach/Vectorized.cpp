#include "triage/reach/Vectorized.h"

#include "ir/FunctionEditor.h"
#include "ir/MainOperations.h"
#include "ir/OperationNames.h"
#include "oracles/Compile.h"
#include "support/VectorTypes.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace lanefuzz {

namespace {
/// A loop over arrays, whose body does to one element what an instruction does
/// to a vector.
class ScalarLoop {
public:
  explicit ScalarLoop(Function &F) : Editor(F), B(&F.front().front()) {
    BasicBlock *Entry = &F.front(),
               *Body = Entry->splitBasicBlock(Entry->begin()),
               *Exit = Body->splitBasicBlock(Body->begin());
    Body->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Body);
    Index = B.CreatePHI(B.getInt64Ty(), 2);
    auto *Next = cast<Instruction>(B.CreateNUWAdd(Index, B.getInt64(1)));
    B.CreateCondBr(B.CreateICmpEQ(Next, Editor.addArgument(B.getInt64Ty())),
                   Exit, Body);
    Index->addIncoming(B.getInt64(0), Entry);
    Index->addIncoming(Next, Body);
    B.SetInsertPoint(Next);
  }

  /// False if \p I has no scalar form.
  bool write(const Instruction &I) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    const StringRef Name = fullNameOf(I);
    const bool IsWritten =
        Call && Name.contains("vector.reduce") ? writeReduction(*Call)
        : Call && Name.contains("masked.")     ? writeAccess(*Call)
                                               : writeLaneWise(I);
    Editor.finish(/*KeepUnusedArguments=*/false);
    return IsWritten;
  }

private:
  Value *elementOf(Type *Ty, Value *At) {
    return B.CreateInBoundsGEP(Ty, Editor.addArgument(B.getPtrTy()), At);
  }
  Value *read(Type *Vector) {
    Type *Ty = Vector->getScalarType();
    return Ty->isIntegerTy(1) ? B.CreateIsNeg(read(B.getInt32Ty()))
                              : B.CreateLoad(Ty, elementOf(Ty, Index));
  }
  void keep(Value *Result) {
    if (Result->getType()->isIntegerTy(1))
      Result = B.CreateZExt(Result, B.getInt32Ty());
    B.CreateStore(Result, elementOf(Result->getType(), Index));
  }

  bool writeLaneWise(const Instruction &I) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!I.getType()->isVectorTy() ||
        !(Call ? isTriviallyVectorizable(Call->getIntrinsicID())
               : isa<BinaryOperator, UnaryOperator, CastInst, CmpInst,
                     SelectInst>(I)))
      return false;
    SmallVector<Value *> Operands;
    for (Value *Each : drop_end(I.operands(), Call ? 1 : 0)) {
      auto *Fixed = dyn_cast<Constant>(Each);
      if (Each->getType()->isVectorTy() &&
          lanesOf(Each->getType()) != lanesOf(I.getType()))
        return false;
      Operands.push_back(Fixed && !Each->getType()->isVectorTy()
                             ? Fixed
                             : read(Each->getType()));
    }
    Type *Ty = I.getType()->getScalarType();
    if (Call) {
      keep(B.CreateIntrinsic(Ty, Call->getIntrinsicID(), Operands));
      return true;
    }
    Instruction *Copy = I.clone();
    Copy->mutateType(Ty);
    for (const auto &[Number, Each] : enumerate(Operands))
      Copy->setOperand(Number, Each);
    keep(B.Insert(Copy));
    return true;
  }

  bool writeReduction(const IntrinsicInst &Call) {
    Type *Ty = Call.getType();
    PHINode *Sum = IRBuilder<>(Index).CreatePHI(Ty, 2);
    if (isa<FPMathOperator>(Call))
      B.setFastMathFlags(Call.getFastMathFlags());
    const unsigned Opcode =
        getArithmeticReductionInstruction(Call.getIntrinsicID());
    Value *Next = Instruction::isBinaryOp(Opcode)
                      ? B.CreateNAryOp(Opcode, {Sum, read(Ty)})
                      : B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(
                                                    Call.getIntrinsicID()),
                                                Sum, read(Ty));
    for (BasicBlock *From : Index->blocks())
      Sum->addIncoming(
          From == Index->getParent() ? Next : Editor.addArgument(Ty), From);
    Editor.setResult(Next);
    return true;
  }

  bool writeAccess(const IntrinsicInst &Call) {
    using namespace Intrinsic;
    const ID Which = Call.getIntrinsicID();
    if (!is_contained(
            {masked_load, masked_store, masked_gather, masked_scatter}, Which))
      return false;
    Type *Ty = (Call.getType()->isVoidTy() ? Call.getArgOperand(0)->getType()
                                           : Call.getType())
                   ->getScalarType();
    B.SetInsertPoint(SplitBlockAndInsertIfThen(
        read(B.getInt1Ty()), B.GetInsertPoint(), /*Unreachable=*/false));
    Value *Place =
        elementOf(Ty, Which == masked_gather || Which == masked_scatter
                          ? read(B.getInt64Ty())
                          : Index);
    Call.getType()->isVoidTy()
        ? static_cast<void>(B.CreateStore(read(Ty), Place))
        : keep(B.CreateLoad(Ty, Place));
    return true;
  }

  FunctionEditor Editor;
  IRBuilder<> B;
  PHINode *Index;
};
} // namespace

/// The vector that \p I gives or, failing that, the last that it takes.
static Type *vectorOf(const Instruction &I) {
  Type *Found = I.getType();
  for (const Value *Each : I.operand_values())
    Found = Found->isVectorTy() ? Found : Each->getType();
  return Found;
}

static bool isWritten(const Instruction &I, const Program &P,
                      const Toolchain &Tools) {
  Program Loop = P.emptySibling();
  Function &Empty = FunctionEditor::createEmpty(Loop.module());
  Empty.addFnAttrs(
      AttrBuilder(P.context(), I.getFunction()->getAttributes().getFnAttrs()));
  if (!ScalarLoop(Empty).write(I) || !Loop.verify().ok())
    return false;
  for (Argument &Each : firstBodyOf(Loop)->args())
    if (Each.getType()->isPointerTy())
      Each.addAttr(Attribute::NoAlias);
  const CompileResult Result = Tools.Linked.compile(
      Loop.toInput(), {.KeepOutput = true, .Vectorize = true});
  const absl::StatusOr<Program> Made =
      Result.Succeeded ? Program::parse({P.Config, Result.Output}, &P)
                       : failure("");
  Type *Wanted = vectorOf(I);
  // The width depends on the rest of a loop, and a reduction has made it as
  // small as it can be.
  return Made.ok() && firstBodyOf(*Made) &&
         any_of(instructions(*firstBodyOf(*Made)),
                [&](const Instruction &Other) {
                  Type *Own = vectorOf(Other);
                  return (fullNameOf(Other) == fullNameOf(I) ||
                          (isa<CmpInst>(I) && isa<CmpInst>(Other))) &&
                         Own->isVectorTy() &&
                         Own->getScalarType() == Wanted->getScalarType() &&
                         (Own->isScalableTy() || !Wanted->isScalableTy()) &&
                         lanesOf(Wanted) <= 4 * lanesOf(Own);
                });
}

bool isWrittenByVectorizers(const Program &P, const Toolchain &Tools) {
  constexpr size_t MaxOperations = 12;
  Type *Main = mainTypeOf(P);
  if (!Main->isVectorTy() || !hasOrdinaryTypes(P) || !firstBodyOf(P) ||
      countInstructions(P.module()) > MaxOperations ||
      lanesOf(Main) <
          (Main->isScalableTy() ? backendOf(P.Config).Scalable.FewestLanes : 2))
    return false;
  bool Computes = false;
  for (const Instruction &I : instructions(*firstBodyOf(P))) {
    Type *Ty = vectorOf(I);
    if (I.isTerminator() || isa<PHINode, GetElementPtrInst, FreezeInst>(I) ||
        (!Ty->isVectorTy() && !isa<CallBase>(I)))
      continue;
    if (isa<LoadInst, StoreInst, ShuffleVectorInst, InsertElementInst,
            ExtractElementInst>(I)
            ? bitsOf(Ty) == 1
            : !isWritten(I, P, Tools))
      return false;
    Computes = true;
  }
  return Computes;
}

} // namespace lanefuzz
