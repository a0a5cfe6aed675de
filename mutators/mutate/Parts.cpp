// Writes out a vector operation by halves or by lanes, as a legalizer or a
// programmer would. Many combines put such parts together again.

#include "compat/Ir.h"
#include "mutators/mutate/Mutations.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace lanefuzz {

static bool isLaneWise(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  auto *Ty = dyn_cast<VectorType>(I.getType());
  return Ty &&
         (Call ? isTriviallyVectorizable(Call->getIntrinsicID())
               : isa<BinaryOperator, UnaryOperator, CastInst, CmpInst,
                     SelectInst>(I)) &&
         (!I.isCast() || (I.getOperand(0)->getType()->isVectorTy() &&
                          lanesOf(I.getOperand(0)->getType()) == lanesOf(Ty)));
}

/// Whether the lanes of the vector that \p I accesses have addresses.
static bool isPlainAccess(const Instruction &I) {
  if (!isa<LoadInst, StoreInst>(I) || I.isVolatile() || I.isAtomic())
    return false;
  Type *Ty = (isa<LoadInst>(I) ? &I : I.getOperand(0))->getType();
  return Ty->isVectorTy() && bitsOf(Ty) >= 8 && isPowerOf2_32(bitsOf(Ty));
}

/// The reduction of integers that \p I is, or null.
static const IntrinsicInst *asReduction(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->arg_size() == 1 && I.getType()->isIntegerTy() &&
                 Call->getCalledFunction()->getName().starts_with(
                     "llvm.vector.reduce.")
             ? Call
             : nullptr;
}

namespace {
class Divider {
public:
  /// Parts of one lane of a fixed vector are scalars.
  Divider(Builder &B, VectorType *Whole, unsigned Count)
      : B(B), Count(Count), Size(lanesOf(Whole) / Count),
        IsScalar(Size == 1 && !Whole->isScalableTy()) {}

  /// Computes \p Depth operations behind \p V in parts too.
  Value *part(Value *V, unsigned Index, unsigned Depth) {
    if (!V->getType()->isVectorTy())
      return V;
    if (Value *Known = Made.lookup({V, Index}))
      return Known;
    auto *I = dyn_cast<Instruction>(V);
    Value *Part = I && Depth > 0 ? compute(*I, Index, Depth - 1) : nullptr;
    return Made[{V, Index}] = Part ? Part : cut(V, Index);
  }

  Value *assemble(Value *V, unsigned Depth) {
    SmallVector<Value *> Parts;
    for (const unsigned Index : seq(Count))
      Parts.push_back(part(V, Index, Depth));
    if (!IsScalar && !V->getType()->isScalableTy() && B.Rng.percent(85))
      return concatenateVectors(B, Parts);
    Value *Whole = PoisonValue::get(V->getType());
    for (const auto &[Index, Part] : enumerate(Parts))
      Whole = IsScalar ? B.CreateInsertElement(Whole, Part, Index)
                       : B.CreateInsertVector(V->getType(), Whole, Part,
                                              B.getInt64(Index * Size));
    return Whole;
  }

  void store(StoreInst &Whole, unsigned Depth) {
    for (const unsigned Index : seq(Count)) {
      Value *Part = part(Whole.getValueOperand(), Index, Depth);
      B.CreateAlignedStore(Part, addressOf(Whole, Part->getType(), Index),
                           alignmentOf(Whole, Part->getType(), Index));
    }
  }

  Value *reduce(const IntrinsicInst &Whole, unsigned Depth) {
    const Intrinsic::ID ID = Whole.getIntrinsicID();
    const bool EachAlone = !IsScalar && B.Rng.percent(35);
    auto Reduced = [&](Value *V) {
      return V->getType()->isVectorTy() ? B.intrinsic(Whole.getType(), ID, V)
                                        : V;
    };
    Value *Total = nullptr;
    for (const unsigned Index : seq(Count)) {
      Value *Part = part(Whole.getArgOperand(0), Index, Depth);
      Part = EachAlone ? Reduced(Part) : Part;
      const unsigned Opcode = getArithmeticReductionInstruction(ID);
      Total = !Total ? Part
              : Opcode == Instruction::ICmp
                  ? B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(ID),
                                            Total, Part)
                  : B.CreateNAryOp(Opcode, {Total, Part});
    }
    return Reduced(Total);
  }

private:
  Type *partOf(Type *Ty) const {
    return IsScalar ? Ty->getScalarType()
                    : withLanes(cast<VectorType>(Ty), Size);
  }

  Value *cut(Value *V, unsigned Index) {
    IRBuilder<> Folding(B.GetInsertBlock(), B.GetInsertPoint());
    if (auto *Number = dyn_cast<Constant>(V);
        Number && Number->getSplatValue() && !IsScalar)
      return ConstantVector::getSplat(
          cast<VectorType>(partOf(V->getType()))->getElementCount(),
          Number->getSplatValue());
    if (IsScalar)
      return Folding.CreateExtractElement(V, Index);
    return V->getType()->isScalableTy()
               ? B.subvector(V, Index * Size, Size)
               : Folding.CreateShuffleVector(
                     V, createSequentialMask(Index * Size, Size, 0));
  }

  Value *addressOf(Instruction &Access, Type *Part, unsigned Index) {
    Value *Start = getLoadStorePointerOperand(&Access);
    return Index ? B.CreateConstGEP1_64(Part, Start, Index) : Start;
  }
  Align alignmentOf(Instruction &Access, Type *Part, unsigned Index) const {
    return commonAlignment(getLoadStoreAlignment(&Access),
                           uint64_t{Index} * Size * bitsOf(Part) / 8);
  }

  /// Null if \p I has no form for a part.
  Value *compute(Instruction &I, unsigned Index, unsigned Depth) {
    Type *Ty = partOf(I.getType());
    if (isPlainAccess(I)) {
      // A store may lie between the load and the place of its use.
      const IRBuilderBase::InsertPointGuard Return(B);
      B.SetInsertPoint(&I);
      return B.CreateAlignedLoad(Ty, addressOf(I, Ty, Index),
                                 alignmentOf(I, Ty, Index));
    }
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
        Shuffle && !Ty->isScalableTy()) {
      const ArrayRef<int> Mask =
          Shuffle->getShuffleMask().slice(size_t{Index} * Size, Size);
      const unsigned Lanes = lanesOf(I.getOperand(0)->getType());
      if (!IsScalar)
        return B.CreateShuffleVector(I.getOperand(0), I.getOperand(1), Mask);
      return Mask[0] < 0 ? PoisonValue::get(Ty)
                         : B.CreateExtractElement(I.getOperand(Mask[0] / Lanes),
                                                  Mask[0] % Lanes);
    }
    if (!isLaneWise(I))
      return nullptr;
    SmallVector<Value *> Operands;
    for (Value *Each : drop_end(I.operand_values(), isa<CallBase>(I)))
      Operands.push_back(part(Each, Index, Depth));
    if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
      CallInst *Part = B.intrinsic(Ty, Call->getIntrinsicID(), Operands);
      Part->copyIRFlags(Call);
      return Part;
    }
    Instruction *Part = I.clone();
    Part->mutateType(Ty);
    for (const auto &[Edge, Operand] : zip(Part->operands(), Operands))
      Edge.set(Operand);
    return B.Insert(Part);
  }

  Builder &B;
  const unsigned Count, Size;
  const bool IsScalar;
  DenseMap<std::pair<Value *, unsigned>, Value *> Made;
};
} // namespace

bool writeInParts(MutationContext &C) {
  auto VectorOf = [](Instruction &I) {
    return dyn_cast<VectorType>(
        (isa<StoreInst>(I) || asReduction(I) ? I.getOperand(0) : &I)
            ->getType());
  };
  Instruction *Root = C.pickInstruction([&](Instruction &I) {
    return (isLaneWise(I) || isPlainAccess(I) || asReduction(I) ||
            isa<ShuffleVectorInst>(I)) &&
           lanesOf(VectorOf(I)) > 1;
  });
  if (!Root)
    return false;
  VectorType *Ty = VectorOf(*Root);
  constexpr unsigned MaxParts = 16;
  const unsigned Count = C.Rng.pick({2U, 2U, 2U, 4U, lanesOf(Ty), lanesOf(Ty)}),
                 Depth = C.Rng.pick({1, 1, 2, 2, 3, 5});
  return lanesOf(Ty) % Count == 0 && Count <= MaxParts &&
         C.edit([&](const Workbench &Bench) {
           Builder B(Bench, *Root);
           Divider Parts(B, Ty, Count);
           if (auto *Store = dyn_cast<StoreInst>(Root))
             Parts.store(*Store, Depth - 1);
           else
             Root->replaceAllUsesWith(
                 asReduction(*Root) ? Parts.reduce(*asReduction(*Root), Depth)
                                    : Parts.assemble(Root, Depth));
           if (isa<StoreInst>(Root))
             Root->eraseFromParent();
           dropDeadCode(C.F);
           return true;
         });
}

} // namespace lanefuzz
