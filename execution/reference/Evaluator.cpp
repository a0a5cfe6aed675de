#include "execution/reference/Evaluator.h"

#include "execution/reference/Limits.h"
#include "support/Status.h"

#include "ir/Input.h"
#include "ir/IntrinsicSignature.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

#include <unordered_map>

using namespace llvm;

namespace lanefuzz {

absl::Status Evaluator::addRule(const Instruction &I) {
  if (isa<PHINode, ReturnInst, SwitchInst, UnreachableInst>(I) ||
      compat::isBranch(&I))
    return absl::OkStatus();
  Rule &Found = Rules[&I];
  Found.Name = operationName(I);
  Found.NaNs = useOfNaNs(I, Found.Name);
  if (callsTargetIntrinsic(I))
    return isRunnableTargetCall(cast<CallBase>(I))
               ? absl::OkStatus()
               : failure("target intrinsic: " + Found.Name);
  if (const auto *Call = dyn_cast<CallInst>(&I); Call && !isa<IntrinsicInst>(I))
    return Call->isInlineAsm() ||
                   !cast<Function>(Call->getCalledOperand())->isDeclaration()
               ? absl::OkStatus()
               : failure("call of a function");
  Found.ByLane = findLaneSemantics(
      Found.Name, I.getType()->isFPOrFPVectorTy() ||
                      (I.getNumOperands() &&
                       I.getOperand(0)->getType()->isFPOrFPVectorTy()));
  Found.Whole = findSemantics(Found.Name);
  return Found.Whole || Found.ByLane
             ? absl::OkStatus()
             : failure("unknown operation: " + Found.Name);
}

absl::StatusOr<Evaluator> Evaluator::of(const Module &M) {
  Evaluator Result;
  for (const Function &F : M) {
    if (F.isDeclaration())
      continue;
    RETURN_IF_ERROR(checkWithinLimits(F));
    for (const Instruction &I : instructions(F))
      RETURN_IF_ERROR(Result.addRule(I));
  }
  LET_OR_RETURN(Mode, roundingModeOf(M));
  Result.Rounding = Mode;
  return Result;
}

/// Whether \p Value is sure to keep the promises that \p Given makes of it.
static bool keepsPromises(AttributeSet Given, Type *Ty, ArrayRef<Lane> Value) {
  const Attribute Range = Given.getAttribute(Attribute::Range);
  const FPClassTest Excluded = Given.getNoFPClass();
  return (!Range.isValid() && !Excluded) ||
         all_of(Value, [&](const Lane &Each) {
           return Each.Known &&
                  (Range.isValid()
                       ? Range.getRange().contains(Each.Bits)
                       : Ty->isFPOrFPVectorTy() &&
                             !(floatOf(Each.Bits, Ty).classify() & Excluded));
         });
}

/// Empty assembly leaves its operand in place, where that is tied to its
/// result.
static Outcome runAssembly(const Step &S) {
  const auto Constraints =
      cast<InlineAsm>(cast<CallBase>(S.I).getCalledOperand())
          ->ParseConstraints();
  if (S.type()->isVoidTy() || !Constraints.front().hasMatchingInput() ||
      S.type(Constraints.front().MatchingInput - 1) != S.type())
    return S.unknown();
  return S.In[Constraints.front().MatchingInput - 1].vec();
}

class Evaluator::Frame {
public:
  Frame(const Evaluator &Program, Environment &World, unsigned Depth)
      : Program(Program), World(World), Depth(Depth) {}

  Outcome run(const Function &F, ArrayRef<Lanes> Arguments) {
    constexpr unsigned MaxDepth = 32;
    World.Entered.insert(&F);
    for (const auto &[Parameter, Value] : zip(F.args(), Arguments))
      if (!receive(Parameter, Value))
        return std::nullopt;
    for (const BasicBlock *Block = &F.getEntryBlock();
         Block && Depth <= MaxDepth && --World.Budget > 0;
         Block = leave(*Block)) {
      for (const Instruction &I : *Block)
        if (!isa<PHINode>(I) && !I.isTerminator() && !execute(I))
          return std::nullopt;
      if (const auto *Return = dyn_cast<ReturnInst>(&Block->back())) {
        const Lanes Result = Return->getReturnValue()
                                 ? valueOf(Return->getReturnValue())
                                 : Lanes();
        for (const Lane &Slot : Slots)
          World.Heap.restrict(Slot, Memory::Access::None);
        return keepsPromises(F.getAttributes().getRetAttrs(), F.getReturnType(),
                             Result)
                   ? Outcome(Result)
                   : std::nullopt;
      }
    }
    return std::nullopt;
  }

private:
  bool receive(const Argument &Parameter, const Lanes &Value) {
    Values[&Parameter] = Value;
    if (!Parameter.hasByValAttr())
      return keepsPromises(Parameter.getParent()->getAttributes().getParamAttrs(
                               Parameter.getArgNo()),
                           Parameter.getType(), Value);
    const DataLayout &Layout =
        Parameter.getParent()->getParent()->getDataLayout();
    const uint64_t Size =
        Layout.getTypeAllocSize(Parameter.getParamByValType());
    // Without an attribute the target chooses, and may assume that of the
    // original.
    const Align Given = Parameter.getParamAlign().valueOrOne(),
                Natural = Layout.getABITypeAlign(Parameter.getParamByValType());
    const std::optional<Memory::Span> Data = World.Heap.read(
        Value[0], Size, Parameter.getParamAlign().value_or(Natural));
    const std::optional<Lane> Copy = World.Heap.allocate(Size, Given);
    if (!Data || !Copy)
      return false;
    Values[&Parameter] = {Slots.emplace_back(*Copy)};
    return World.Heap.write(*Copy, *Data, Given);
  }

  const Lanes &valueOf(const Value *V) {
    const auto [Entry, IsNew] = Values.try_emplace(V);
    if (const auto *C = dyn_cast<Constant>(V); C && IsNew)
      Entry->second =
          constantValue(*C, World.VScale, World.Globals).value_or(Lanes());
    return Entry->second;
  }

  Outcome call(const CallBase &Call, const Step &S) {
    if (Call.isInlineAsm())
      return runAssembly(S);
    if (callsTargetIntrinsic(Call)) {
      // This takes as long as many lanes.
      World.Budget -= 400;
      return runTargetCall(S, World.Oracle);
    }
    // A tail call promises not to touch the stack of its caller.
    if (cast<CallInst>(Call).isTailCall())
      for (const auto &[Index, Operand] : enumerate(S.In))
        if (!Call.isByValArgument(Index) &&
            any_of(Operand, [&](const Lane &Each) {
              return World.Heap.isOnStack(Each);
            }))
          return std::nullopt;
    const auto &Callee = *cast<Function>(Call.getCalledOperand());
    std::vector<Lanes> Arguments(S.In.begin(), S.In.end());
    // A stand-in may take a variadic float as its bits.
    for (const Argument &Each : Callee.args())
      if (const unsigned Index = Each.getArgNo();
          Each.getType() != S.type(Index))
        Arguments[Index] = unpack(pack(S.In[Index], S.type(Index), S.layout()),
                                  Each.getType(), S.layout());
    return Frame(Program, World, Depth + 1).run(Callee, Arguments);
  }

  /// The result of \p S, with what its floats leave open.
  Outcome compute(const Rule &Found, Step &S) {
    SmallVector<Lanes, 2> Blurred;
    Blurred.reserve(Found.NaNs == NaNUse::Moves ? 0 : S.In.size());
    for (unsigned Number = 0;
         Found.NaNs != NaNUse::Moves && Number < S.In.size(); ++Number) {
      auto IsVague = [&](const Lane &Each) {
        return Found.NaNs == NaNUse::Computes
                   ? isSignaling(Each, S.type(Number))
                   : Found.NaNs == NaNUse::SetsSign && Number == 1 &&
                         Each.IsOpenNaN;
      };
      if (none_of(S.In[Number], IsVague))
        continue;
      for (Lane &Each : Blurred.emplace_back(S.In[Number].vec()))
        Each.Known &= !IsVague(Each);
      S.In[Number] = Blurred.back();
    }
    Outcome Result = addShares(S);
    if (!Result)
      Result = Found.Whole    ? Found.Whole->Run(S)
               : Found.ByLane ? runByLane(*Found.ByLane, S)
                              : call(cast<CallBase>(S.I), S);
    if (!Result)
      return Result;
    if (Found.NaNs == NaNUse::SetsSign)
      for (const auto &[Each, Operand] : zip(*Result, S.In[0]))
        std::tie(Each.IsOpenNaN, Each.Bound) =
            std::tie(Operand.IsOpenNaN, Operand.Bound);
    else if (Found.NaNs != NaNUse::Moves)
      openNaNs(*Result, S.type(), S.VScale);
    if (isa<IntToPtrInst>(S.I))
      for (Lane &Each : *Result)
        Each.Region = Each.Known
                          ? World.Heap.exposedRegionAt(Each.Bits.getZExtValue())
                          : 0;
    applyFastMath(S, *Result);
    return Result;
  }

  bool execute(const Instruction &I) {
    const Rule &Found = Program.Rules.find(&I)->second;
    Step S = {I,          Found.Name,       {}, {},           World.VScale,
              World.Heap, Program.Rounding, 0,  &World.Choice};
    const auto *Call = dyn_cast<CallBase>(&I);
    for (const Value *Operand : Call ? Call->args() : I.operands())
      S.In.push_back(valueOf(Operand));
    if (!findEnabledLanes(S))
      return false;
    Outcome Result = compute(Found, S);
    // The verifier lets some intrinsics have types that they mean nothing for.
    if (!Result || (I.getType()->isVectorTy() &&
                    (Result->size() != S.count() ||
                     (Found.Whole && Result->front().Bits.getBitWidth() !=
                                         widthOf(I.getType())))))
      return false;
    if (Call && !keepsPromises(Call->getAttributes().getRetAttrs(), I.getType(),
                               *Result))
      return false;
    if (const MDNode *Range = I.getMetadata(LLVMContext::MD_range);
        Range && !all_of(*Result, [&](const Lane &Each) {
          return Each.Known && isInRanges(*Range, Each.Bits);
        }))
      return false;
    if (isa<AllocaInst>(I))
      Slots.push_back(Result->front());
    World.Budget -= static_cast<int64_t>(Result->size()) + 1;
    Values[&I] = std::move(*Result);
    return true;
  }

  static bool isInRanges(const MDNode &Bounds, const APInt &Value) {
    auto Bound = [&](unsigned Index) {
      return mdconst::extract<ConstantInt>(Bounds.getOperand(Index))
          ->getValue();
    };
    return any_of(seq(Bounds.getNumOperands() / 2), [&](unsigned Pair) {
      return ConstantRange(Bound(2 * Pair), Bound(2 * Pair + 1))
          .contains(Value);
    });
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
      applyFastMath({Phi, "phi", {}, {}, World.VScale, World.Heap},
                    Incoming.back());
    }
    for (const auto &[Phi, Value] : zip(Next->phis(), Incoming))
      Values[&Phi] = std::move(Value);
    return Next;
  }

  const Evaluator &Program;
  Environment &World;
  unsigned Depth;
  std::unordered_map<const Value *, Lanes> Values;
  /// The objects that die with this frame.
  Lanes Slots;
};

/// What is not modelled stays unknown.
static void initialize(const Constant &C, const Lane &Address,
                       const DataLayout &Layout, Environment &World) {
  Type *Ty = C.getType();
  if (!Ty->isAggregateType()) {
    if (const std::optional<Lanes> Value = constantValue(C, 1, World.Globals))
      World.Heap.store(Address, Ty, *Value, Align());
    return;
  }
  for (unsigned Index = 0; const Constant *Field = C.getAggregateElement(Index);
       ++Index) {
    Lane Part = Address;
    Part.Bits += Ty->isStructTy()
                     ? Layout.getStructLayout(cast<StructType>(Ty))
                           ->getElementOffset(Index)
                     : Layout.getTypeAllocSize(Field->getType()) * Index;
    initialize(*Field, Part, Layout, World);
  }
}

Outcome Evaluator::run(const Function &F, ArrayRef<Lanes> Arguments,
                       Environment &World) const {
  const DataLayout &Layout = F.getParent()->getDataLayout();
  const auto Constants = make_filter_range(
      F.getParent()->globals(), std::mem_fn(&GlobalVariable::hasInitializer));
  for (const GlobalVariable &Each : Constants) {
    const std::optional<Lane> Address = World.Heap.allocate(
        Layout.getTypeAllocSize(Each.getValueType()),
        Each.getAlign().value_or(Layout.getABITypeAlign(Each.getValueType())));
    if (!Address)
      return std::nullopt;
    World.Globals[&Each] = *Address;
  }
  for (const GlobalVariable &Each : Constants) {
    initialize(*Each.getInitializer(), World.Globals[&Each], Layout, World);
    World.Heap.restrict(World.Globals[&Each], Memory::Access::Read);
  }
  return Frame(*this, World, 0).run(F, Arguments);
}

} // namespace lanefuzz
