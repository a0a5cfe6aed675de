#include "execution/reference/Evaluator.h"

#include "execution/reference/Limits.h"
#include "support/Status.h"

#include "execution/reference/Frozen.h"
#include "ir/Input.h"
#include "ir/IntrinsicSignature.h"
#include "store/Cause.h"
#include "targets/Machine.h"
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
  Found.Quiets =
      Found.Name == "canonicalize" || isStrictArithmetic(I, Found.Name);
  if (callsTargetIntrinsic(I))
    return isRunnableTargetCall(cast<CallBase>(I))
               ? absl::OkStatus()
               : declined(Cause::TargetIntrinsic, Found.Name);
  if (const auto *Call = dyn_cast<CallInst>(&I); Call && !isa<IntrinsicInst>(I))
    return Call->isInlineAsm() ||
                   Call->getCalledOperand()->getName() == HostileRoutine ||
                   !cast<Function>(Call->getCalledOperand())->isDeclaration()
               ? absl::OkStatus()
               : declined(Cause::UnusualCall);
  Found.ByLane = findLaneSemantics(
      Found.Name, I.getType()->isFPOrFPVectorTy() ||
                      (I.getNumOperands() &&
                       I.getOperand(0)->getType()->isFPOrFPVectorTy()));
  Found.Whole = findSemantics(Found.Name);
  return Found.Whole || Found.ByLane
             ? absl::OkStatus()
             : declined(Cause::UnknownOperation, Found.Name);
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
static MaybeLanes runAssembly(const Step &S) {
  const auto Constraints =
      cast<InlineAsm>(cast<CallBase>(S.I).getCalledOperand())
          ->ParseConstraints();
  if (S.type()->isVoidTy() || !Constraints.front().hasMatchingInput() ||
      S.type(Constraints.front().MatchingInput - 1) != S.type())
    return S.unknown();
  return S.In[Constraints.front().MatchingInput - 1].vec();
}

static MutableArrayRef<char> bytesOf(MachineState &State, StatePart Part) {
  const MutableArrayRef<char> All(State.Bytes.data(), State.Bytes.size());
  return Part == StatePart::Tiles
             ? All.drop_front(TilesOffset)
             : All.slice(TableOffset, TilesOffset - TableOffset);
}

class Evaluator::Frame {
public:
  Frame(const Evaluator &Program, Environment &World, unsigned Depth)
      : Program(Program), World(World), Depth(Depth) {}

  MaybeLanes run(const Function &F, ArrayRef<Lanes> Arguments) {
    constexpr unsigned MaxDepth = 32;
    if (!F.hasFnAttribute(Attribute::StrictFP) &&
        !F.hasFnAttribute(StandInAttribute))
      World.Flags.leaveOpen();
    for (const StatePart Part : {StatePart::Tiles, StatePart::Table})
      if (!World.State.Bytes.empty() && useOfState(F, Part) == StateUse::New)
        std::ranges::fill(bytesOf(World.State, Part), '\0');
    for (const auto &[Parameter, Value] : zip(F.args(), Arguments))
      if (!receive(Parameter, Value))
        return std::nullopt;
    const auto Allowed = map_to_vector(Hidden, [&](const Lane &Slot) {
      return World.Heap.allow(Slot, Memory::Access::None);
    });
    for (const BasicBlock *Block = &F.getEntryBlock();
         Block && Depth <= MaxDepth && --World.Budget > 0;
         Block = leave(*Block)) {
      World.Entered.insert(Block);
      for (const Instruction &I : *Block)
        if (!isa<PHINode>(I) && !I.isTerminator() && !execute(I))
          return std::nullopt;
      if (const auto *Return = dyn_cast<ReturnInst>(&Block->back())) {
        const Lanes Result = Return->getReturnValue()
                                 ? valueOf(Return->getReturnValue())
                                 : Lanes();
        popSlots(0);
        for (const auto &[Slot, Most] : zip(Hidden, Allowed))
          World.Heap.allow(Slot, Most);
        return keepsPromises(F.getAttributes().getRetAttrs(), F.getReturnType(),
                             Result)
                   ? MaybeLanes(Result)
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

  MaybeLanes call(const CallBase &Call, const Step &S) {
    if (Call.isInlineAsm())
      return runAssembly(S);
    if (callsTargetIntrinsic(Call)) {
      // This takes as long as many lanes.
      World.Budget -= 400;
      return runTargetCall(S, World.Oracle);
    }
    const auto &Callee = *cast<Function>(Call.getCalledOperand());
    if (Callee.isDeclaration())
      return Lanes();
    std::vector<Lanes> Arguments(S.In.begin(), S.In.end());
    // A stand-in may take a variadic float as its bits.
    for (const Argument &Each : Callee.args())
      if (const unsigned Index = Each.getArgNo();
          Each.getType() != S.type(Index))
        Arguments[Index] = unpack(pack(S.In[Index], S.type(Index), S.layout()),
                                  Each.getType(), S.layout());
    MachineState Before = World.State;
    Frame Inner(Program, World, Depth + 1);
    if (cast<CallInst>(Call).isTailCall()) {
      // It promises not to touch the stack of its caller, nor to pass it on.
      for (const auto &[Index, Operand] : enumerate(S.In))
        if (!Call.isByValArgument(Index) &&
            any_of(Operand, [&](const Lane &Each) {
              return World.Heap.isOnStack(Each);
            }))
          return std::nullopt;
      Inner.Hidden = Slots;
    }
    MaybeLanes Result = Inner.run(Callee, Arguments);
    // AAPCS64: a callee may change FPMR, and what it does not share is kept for
    // its caller.
    World.State.HasFp8Mode = false;
    for (const StatePart Part : {StatePart::Tiles, StatePart::Table})
      if (!Before.Bytes.empty() && useOfState(Callee, Part) != StateUse::Shared)
        copy(bytesOf(Before, Part), bytesOf(World.State, Part).begin());
    return Result;
  }

  /// Ends the lives of the slots from number \p First on.
  void popSlots(size_t First) {
    for (; Slots.size() > First; Slots.pop_back())
      World.Heap.restrict(Slots.back(), Memory::Access::None);
  }

  void tellOf(const Instruction &I) {
    if (World.OnStep)
      World.OnStep(
          I, {[&](const Value *V) -> ArrayRef<Lane> { return valueOf(V); },
              Depth == 0});
  }

  /// The result of \p S, with what its floats leave open.
  MaybeLanes compute(const Rule &Found, Step &S) {
    SmallVector<Lanes, 2> Blurred;
    Blurred.reserve(Found.NaNs == NaNUse::Moves ? 0 : S.In.size());
    for (unsigned Number = 0;
         Found.NaNs != NaNUse::Moves && Number < S.In.size(); ++Number) {
      auto IsVague = [&](const Lane &Each) {
        return Found.NaNs == NaNUse::Computes
                   ? !Found.Quiets && isSignaling(Each, S.type(Number))
                   : Found.NaNs == NaNUse::SetsSign && Number == 1 &&
                         Each.IsOpenNaN;
      };
      if (none_of(S.In[Number], IsVague))
        continue;
      for (Lane &Each : Blurred.emplace_back(S.In[Number].vec()))
        Each.Known &= !IsVague(Each);
      S.In[Number] = Blurred.back();
    }
    MaybeLanes Result = addShares(S);
    if (!Result)
      Result = Found.Whole    ? Found.Whole->Run(S)
               : Found.ByLane ? runByLane(*Found.ByLane, S)
                              : call(cast<CallBase>(S.I), S);
    if (!Result)
      return Result;
    if (Found.Quiets && S.type()->isFPOrFPVectorTy())
      for (Lane &Each : *Result)
        if (isSignaling(Each, S.type()))
          Each.Bits = floatOf(Each.Bits, S.type()).makeQuiet().bitcastToAPInt();
    if (Found.NaNs == NaNUse::Computes || Found.NaNs == NaNUse::Inspects)
      World.Flags.add(S, Found.ByLane, *Result);
    followFrozenLanes(S, Found.ByLane, *Result, World.FrozenLanes);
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
    Step S = {I,
              Found.Name,
              {},
              {},
              World.VScale,
              World.Heap,
              World.Rounding,
              0,
              &World.Choice,
              &World.State};
    const auto *Call = dyn_cast<CallBase>(&I);
    for (const Value *Operand : Call ? Call->args() : I.operands())
      S.In.push_back(valueOf(Operand));
    if (!findEnabledLanes(S))
      return false;
    MaybeLanes Result = compute(Found, S);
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
    else if (Call && Call->getIntrinsicID() == Intrinsic::stacksave)
      SavedStacks[Call] = Slots.size();
    else if (Call && Call->getIntrinsicID() == Intrinsic::stackrestore)
      popSlots(SavedStacks.lookup(Call->getArgOperand(0)));
    World.Budget -= static_cast<int64_t>(Result->size()) + 1;
    Values[&I] = std::move(*Result);
    tellOf(I);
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
      tellOf(End);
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
  /// The objects that die with this frame, and those of its caller that it must
  /// leave alone.
  Lanes Slots, Hidden;
  /// By each call of llvm.stacksave, how many slots there were.
  SmallDenseMap<const Value *, size_t> SavedStacks;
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

MaybeLanes Evaluator::run(const Function &F, ArrayRef<Lanes> Arguments,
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
