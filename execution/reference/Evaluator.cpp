#include "execution/reference/Evaluator.h"

#include "execution/reference/Limits.h"
#include "support/Status.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

#include <unordered_map>

using namespace llvm;

namespace lanefuzz {

std::string operationName(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return I.getOpcodeName();
  StringRef Name = Intrinsic::getBaseName(Call->getIntrinsicID());
  for (const char *Prefix : {"llvm.", "experimental.", "vp.", "constrained."})
    Name.consume_front(Prefix);
  if (Name.starts_with("vector.reduce."))
    Name.consume_front("vector.");
  if (Name.contains("interleave") || Name == "fcmps")
    Name = Name.drop_back();
  return Name.str();
}

template <typename Row>
static const Row *findRow(ArrayRef<Row> Table, StringRef Name) {
  const Row *Found =
      find_if(Table, [&](const Row &Each) { return Each.Name == Name; });
  return Found == Table.end() ? nullptr : Found;
}

const LaneSemantics *findLaneSemantics(StringRef Name, bool OnFloats) {
  return findRow(OnFloats ? floatSemantics() : integerSemantics(), Name);
}

absl::StatusOr<Evaluator> Evaluator::of(const Function &F) {
  RETURN_IF_ERROR(checkWithinLimits(F));
  Evaluator Result;
  Result.F = &F;
  for (const Instruction &I : instructions(F)) {
    if (isa<PHINode, ReturnInst, SwitchInst, UnreachableInst>(I) ||
        compat::isBranch(&I))
      continue;
    Rule &Found = Result.Rules[&I];
    Found.Name = operationName(I);
    Found.ByLane = findLaneSemantics(
        Found.Name, I.getType()->isFPOrFPVectorTy() ||
                        (I.getNumOperands() &&
                         I.getOperand(0)->getType()->isFPOrFPVectorTy()));
    for (const auto Table :
         {vectorSemantics(), reductionSemantics(), memorySemantics()})
      Found.Whole = Found.Whole ? Found.Whole : findRow(Table, Found.Name);
    if (Found.Whole || Found.ByLane)
      continue;
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (Call && Call->getCalledFunction()->isTargetIntrinsic())
      return failure("target intrinsic: " + Found.Name);
    return failure((Found.Name == "call" ? "call of a function"
                                         : "unknown operation: " + Found.Name));
  }
  return Result;
}

static bool isUndefinedDivision(const Step &S, size_t Index) {
  const Lane &Dividend = S.In[0][Index], &Divisor = S.In[1][Index];
  return !Divisor.Known || Divisor.Bits.isZero() ||
         (S.Name.front() == 's' && Divisor.Bits.isAllOnes() &&
          (!Dividend.Known || Dividend.Bits.isMinSignedValue()));
}

static Outcome runByLane(const LaneSemantics &Row, const Step &S) {
  const bool Divides = is_contained({"sdiv", "udiv", "srem", "urem"}, S.Name);
  Lanes Result = S.unknown();
  for (size_t Index = 0; Index < Result.size(); ++Index) {
    if (!S.isEnabled(Index))
      continue;
    if (Divides && isUndefinedDivision(S, Index))
      return std::nullopt;
    LaneStep One = {S};
    bool Known = true;
    for (const auto &[Number, Operand] : enumerate(S.In)) {
      if (Operand.empty())
        continue;
      const Lane &Each = Operand[S.type(Number)->isVectorTy() ? Index : 0];
      One.In.push_back(Each.Bits.trunc(S.Heap.bitsFor(S.type(Number))));
      Known &= Each.Known;
    }
    if (LaneResult Value = Known ? Row.Run(One) : std::nullopt)
      Result[Index] = {Value->zext(widthOf(S.type()))};
  }
  return Result;
}

/// Forgets the lanes of \p Result on which fast-math flags leave LLVM a choice.
static void applyFastMath(const Step &S, Lanes &Result) {
  const FastMathFlags Flags =
      isa<FPMathOperator>(S.I) ? S.I.getFastMathFlags() : FastMathFlags();
  if (Flags.none())
    return;
  const bool IsLoose = Flags.allowReassoc() || Flags.allowReciprocal() ||
                       Flags.allowContract() || Flags.approxFunc() ||
                       S.type()->isStructTy();
  auto Touches = [&](ArrayRef<Lane> Value, Type *Ty) {
    return Ty->isFPOrFPVectorTy() && any_of(Value, [&](const Lane &Each) {
             const APFloat Real = floatOf(Each.Bits, Ty);
             return !Each.Known || (Flags.noNaNs() && Real.isNaN()) ||
                    (Flags.noInfs() && Real.isInfinity()) ||
                    (Flags.noSignedZeros() && Real.isZero());
           });
  };
  const bool ByLane = S.Name == "select" || findLaneSemantics(S.Name, true);
  for (size_t Index = 0; Index < Result.size(); ++Index) {
    bool IsOpen = IsLoose || Touches(Result[Index], S.type());
    for (const auto &[Number, Operand] : enumerate(S.In))
      IsOpen |= Touches(ByLane && S.type(Number)->isVectorTy()
                            ? Operand.slice(Index, 1)
                            : Operand,
                        S.type(Number));
    Result[Index].Known &= !IsOpen;
  }
}

/// False if the mask or the length of a VP operation leaves it undefined.
static bool findEnabledLanes(Step &S) {
  const auto *Call = dyn_cast<VPIntrinsic>(&S.I);
  if (!Call)
    return true;
  const Intrinsic::ID ID = Call->getIntrinsicID();
  const auto Mask = VPIntrinsic::getMaskParamPos(ID);
  const size_t Count = S.In[Mask.value_or(0)].size();
  const uint64_t Length =
      S.number(VPIntrinsic::getVectorLengthParamPos(ID).value_or(0));
  if (Length > Count)
    return false;
  S.Enabled.resize(Count);
  for (size_t Index = 0; Index < Length; ++Index) {
    if (Mask && !S.In[*Mask][Index].Known)
      return false;
    S.Enabled[Index] = !Mask || S.In[*Mask][Index].Bits.isOne();
  }
  return true;
}

class Evaluator::Frame {
public:
  Frame(const Evaluator &Program, unsigned VScale, Memory &Heap)
      : Program(Program), VScale(VScale), Heap(Heap) {}

  Outcome run(ArrayRef<Lanes> Arguments) {
    for (const auto &[Parameter, Value] : zip(Program.F->args(), Arguments))
      Values[&Parameter] = Value;
    constexpr unsigned MaxBlocks = 256;
    const BasicBlock *Block = &Program.F->getEntryBlock();
    for (unsigned Count = 0; Block && Count < MaxBlocks; ++Count) {
      for (const Instruction &I : *Block)
        if (!isa<PHINode>(I) && !I.isTerminator() && !execute(I))
          return std::nullopt;
      if (const auto *Return = dyn_cast<ReturnInst>(&Block->back()))
        return Return->getReturnValue() ? valueOf(Return->getReturnValue())
                                        : Lanes();
      Block = leave(*Block);
    }
    return std::nullopt;
  }

private:
  const Lanes &valueOf(const Value *V) {
    const auto [Entry, IsNew] = Values.try_emplace(V);
    if (const auto *C = dyn_cast<Constant>(V); C && IsNew)
      Entry->second = constantValue(*C, VScale).value_or(Lanes());
    return Entry->second;
  }

  bool execute(const Instruction &I) {
    const Rule &Found = Program.Rules.find(&I)->second;
    Step S = {I, Found.Name, {}, {}, VScale, Heap};
    const auto *Call = dyn_cast<CallBase>(&I);
    for (const Value *Operand : Call ? Call->args() : I.operands())
      S.In.push_back(valueOf(Operand));
    if (!findEnabledLanes(S))
      return false;
    Outcome Result =
        Found.Whole ? Found.Whole->Run(S) : runByLane(*Found.ByLane, S);
    if (!Result)
      return false;
    applyFastMath(S, *Result);
    Values[&I] = std::move(*Result);
    return true;
  }

  /// The block that follows, with its phis set. Null if that is undefined.
  const BasicBlock *leave(const BasicBlock &Block) {
    const Instruction &End = Block.back();
    if (End.getNumSuccessors() == 0)
      return nullptr;
    const BasicBlock *Next = End.getSuccessor(0);
    if (End.getNumSuccessors() > 1) {
      const Lane &Condition = valueOf(End.getOperand(0)).front();
      if (!Condition.Known)
        return nullptr;
      const auto *Switch = dyn_cast<SwitchInst>(&End);
      Next = Switch ? Switch
                          ->findCaseValue(ConstantInt::get(End.getContext(),
                                                           Condition.Bits))
                          ->getCaseSuccessor()
                    : End.getSuccessor(Condition.Bits.isZero());
    }
    // All phis read before any is written.
    SmallVector<Lanes> Incoming;
    for (const PHINode &Phi : Next->phis()) {
      Incoming.push_back(valueOf(Phi.getIncomingValueForBlock(&Block)));
      applyFastMath({Phi, "phi", {}, {}, VScale, Heap}, Incoming.back());
    }
    for (const auto &[Phi, Value] : zip(Next->phis(), Incoming))
      Values[&Phi] = std::move(Value);
    return Next;
  }

  const Evaluator &Program;
  unsigned VScale;
  Memory &Heap;
  std::unordered_map<const Value *, Lanes> Values;
};

Outcome Evaluator::run(ArrayRef<Lanes> Arguments, unsigned VScale,
                       Memory &Heap) const {
  Outcome Result = Frame(*this, VScale, Heap).run(Arguments);
  if (Result && F->hasRetAttribute(Attribute::NoUndef) &&
      !all_of(*Result, std::mem_fn(&Lane::Known)))
    return std::nullopt;
  return Result;
}

} // namespace lanefuzz
