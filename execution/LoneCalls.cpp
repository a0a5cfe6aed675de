#include "execution/LoneCalls.h"

#include "execution/NamedInstruction.h"
#include "ir/FunctionEditor.h"
#include "ir/IntrinsicSignature.h"
#include "ir/LoneOperation.h"
#include "store/Cause.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"
#include <csignal>

using namespace llvm;

namespace lanefuzz {

struct Workshop::LoneCall {
  /// In a context of its own, as it outlives the program that it came from.
  std::optional<Program> Lone;
  std::optional<Hardware> Chip;
  std::optional<Harness> Calls;
  absl::StatusOr<LoadableCode> Loadable;
  /// Whether it is the instruction that the intrinsic is named after.
  bool IsAssembly = false;
  /// By operand, whether it is part of the code and so no argument.
  SmallVector<bool> IsFixed;
};

/// Those of the caller, for a function that is entered in its mode and with its
/// state.
static AttrBuilder attributesFor(const Function &Caller, const Flags &Config) {
  AttrBuilder Kept(Caller.getContext());
  for (const Attribute Each : Caller.getAttributes().getFnAttrs())
    if (!isAboutModes(Each))
      Kept.addAttribute(Each);
  const Backend &Owner = backendOf(Config);
  if (Machine::of(Config, &Caller).isStreaming() &&
      !Machine::of(Config).isStreaming())
    Kept.addAttribute(Owner.StreamingAttribute);
  else if (Caller.hasFnAttribute(Owner.EitherModeAttribute))
    Kept.addAttribute(Owner.EitherModeAttribute);
  for (const auto &[Part, Name] : enumerate(Owner.State.Attributes))
    if (useOfState(Caller, static_cast<StatePart>(Part)) != StateUse::None &&
        !Caller.hasFnAttribute(Owner.State.AgnosticAttribute))
      Kept.addAttribute(formatv(Name.str().c_str(), "inout").str());
  return Kept;
}

/// LLVM's table does not mark every operand that must be a constant, so \p
/// WithAll takes each integer for one.
static SmallVector<bool> fixedOperandsOf(const CallBase &Call, bool WithAll) {
  return map_to_vector(Call.args(), [&](const Use &Each) {
    return (WithAll && isa<ConstantInt>(Each)) ||
           (isa<Constant>(Each) &&
            isImmediate(
                *Call.getCalledFunction()->getArg(Each.getOperandNo())));
  });
}

static Program alone(const Program &Source, const CallBase &Call,
                     ArrayRef<bool> IsFixed) {
  Program Lone = Source.emptySibling();
  Lone.Config = plainest(Source.Config);
  FunctionEditor Editor(FunctionEditor::createEmpty(Lone.module()));
  Function &F = Editor.function();
  F.addFnAttrs(attributesFor(*Call.getFunction(), Source.Config));
  F.setDSOLocal(true);
  auto *Copy = cast<CallBase>(cloneInto(Lone.module(), Call));
  Copy->setAttributes(Copy->getAttributes().removeAttributesAtIndex(
      Lone.context(), AttributeList::ReturnIndex));
  if (isa<FPMathOperator>(Copy))
    Copy->copyFastMathFlags(FastMathFlags());
  Copy->insertInto(&F.front(), F.front().begin());
  for (Use &Operand : Copy->args())
    if (!IsFixed[Operand.getOperandNo()])
      Operand.set(Editor.addArgument(Operand->getType()));
  if (!Copy->getType()->isVoidTy())
    Editor.setResult(Copy);
  Editor.finish(/*KeepUnusedArguments=*/true);
  return Lone;
}

static absl::StatusOr<LoadableCode>
build(Workshop::LoneCall &Made, const Program &Lone, ArrayRef<unsigned> Lengths,
      Loader &Code, Compiler &Tested, const GuestSymbols &Guest) {
  absl::StatusOr<Program> Own = Program::parse(Lone.toInput());
  if (!Own.ok())
    return declined(Cause::DoesNotCompile, messageOf(Own.status()));
  Made.Lone = std::move(*Own);
  LET_OR_RETURN(Chip, Hardware::of(Lone.Config, *Made.Lone->module().begin()));
  Chip.Lengths = Lengths;
  Chip.FreeLength.reset();
  LET_OR_RETURN(Calls, Harness::of(*Made.Lone, Made.Chip.emplace(Chip)));
  return std::move(Code.load({{Made.Calls.emplace(Calls), Chip.hasFloatAbi()}},
                             Tested, Guest)
                       .front());
}

std::shared_ptr<Workshop::LoneCall>
LoneCalls::prepare(const CallBase &Call, ArrayRef<bool> IsFixed,
                   const GuestSymbols &Guest) {
  constexpr size_t MaxKept = 1000;
  std::string Key = join_items(
      ' ', Tested.identity().Path, plainest(Subject.Config).str(),
      Call.getFunction()->getAttributes().getFnAttrs().getAsString(),
      Call.getCalledFunction()->getName(), std::to_string(Chip.Lengths.back()));
  raw_string_ostream Stream(Key);
  for (const auto &[Operand, Stays] : zip(Call.args(), IsFixed))
    Stays ? Stream << *Operand << ',' : Stream << ',';
  if (auto Known = Shop.LoneCalls.lookup(Key))
    return Known;
  const auto Made = std::make_shared<Workshop::LoneCall>();
  append_range(Made->IsFixed, IsFixed);
  if (const Program Named = alone(Subject, Call, IsFixed);
      writeAsInstruction(Named)) {
    Made->Loadable =
        build(*Made, Named, Chip.Lengths, Shop.Code, Tested, Guest);
    Made->IsAssembly = Made->Loadable.ok();
  }
  if (!Made->IsAssembly)
    Made->Loadable = build(*Made, alone(Subject, Call, IsFixed), Chip.Lengths,
                           Shop.Code, Tested, Guest);
  if (Shop.LoneCalls.size() >= MaxKept)
    Shop.LoneCalls.clear();
  if (Made->Loadable.ok() ||
      causeOf(Made->Loadable.status()) != Cause::Interrupted)
    Shop.LoneCalls[Key] = Made;
  return Made;
}

const Workshop::LoneCall *LoneCalls::find(const CallBase &Call,
                                          const GuestSymbols &Guest) {
  std::shared_ptr<Workshop::LoneCall> &Ready = ByCall[&Call];
  if (!Ready)
    for (const bool WithAll : {false, true})
      if (Ready = prepare(Call, fixedOperandsOf(Call, WithAll), Guest);
          Ready->Loadable.ok())
        break;
  if (Ready->Loadable.ok())
    return Ready.get();
  Problem.Update(
      declined(Cause::TargetIntrinsic, messageOf(Ready->Loadable.status())));
  return nullptr;
}

bool LoneCalls::hasAskedCompiler() const {
  return any_of(ByCall,
                [](const auto &Each) { return !Each.second->IsAssembly; });
}

absl::Status LoneCalls::problem() const {
  return Problem.ok() && Illegal ? declined(Cause::MissingInstruction)
                                 : Problem;
}

bool LoneCalls::hasIllegalCall(unsigned Bits, uint32_t Mode) {
  const absl::StatusOr<Runner *> Emulator = Shop.Pool.get(Chip.Target, Bits);
  for (const Function &F : Subject.module())
    for (const Instruction &I : instructions(F)) {
      if (!callsTargetIntrinsic(I))
        continue;
      const Workshop::LoneCall *Ready =
          Emulator.ok() ? find(cast<CallBase>(I), (*Emulator)->symbols())
                        : nullptr;
      if (!Ready)
        return true;
      GuestCall Setup = Ready->Chip->setupFor(
          Ready->Chip->RunsInEitherMode && Mode & StreamingMode, Bits);
      Setup.State = Ready->Calls->stateOffset();
      Invocation Call = Ready->Loadable->invoke(
          Setup, std::string(Ready->Calls->size(), '\0'));
      (*Emulator)->run(Call);
      if (Call.Head.Ending == SIGILL || Call.isLost())
        return true;
    }
  return false;
}

MaybeLanes LoneCalls::run(const CallBase &Call, ArrayRef<Lanes> Operands,
                          unsigned VScale, Window *Behind,
                          MachineState *State) {
  const unsigned Bits = Chip.bitsAt(VScale);
  const absl::StatusOr<Runner *> Emulator = Shop.Pool.get(Chip.Target, Bits);
  Problem.Update(Emulator.status());
  const Workshop::LoneCall *Ready =
      Problem.ok() ? find(Call, (*Emulator)->symbols()) : nullptr;
  if (!Ready)
    return std::nullopt;

  std::vector<Lanes> Arguments;
  for (const auto &[Index, Operand] : enumerate(Operands))
    if (!Ready->IsFixed[Index])
      Arguments.push_back(Operand);
  std::string Block = Ready->Calls->blockFor(Arguments);
  const size_t Own = Block.size(),
               Gap = Behind && Behind->IsElsewhere ? 4096 + 256 : 4096;
  std::string Around;
  if (Behind) {
    for (const auto &[Parameter, Value] :
         zip(Ready->Calls->function().args(), Arguments))
      if (Parameter.getType()->isPointerTy())
        Value[0].Bits =
            Ready->Calls->base() + Own + Gap + Behind->PointerOffset;
    // The guest's pages end with the block.
    const char Filler = Behind->IsElsewhere ? '\x5A' : '\xA5';
    Block = Ready->Calls->blockFor(Arguments);
    for (const Harness::Object &Unused : Ready->Calls->objects())
      std::fill_n(&Block[Unused.Offset], Unused.Size, Filler);
    Block += std::string(Gap, Filler) + Behind->Bytes;
    Block.resize(alignTo(Block.size() + 1, 4096), Filler);
    Around = Block;
  }

  GuestCall Setup = Ready->Chip->setupFor(0, Bits);
  Setup.State = Ready->Calls->stateOffset();
  const size_t StateSize =
      State ? std::min(State->Bytes.size(), Own - Setup.State) : 0;
  if (State) {
    Block.replace(Setup.State, StateSize, State->Bytes, 0, StateSize);
    Setup.Mode |= usesFp8Mode(*Call.getCalledFunction()) ? Fp8Mode : 0;
  }
  Invocation Made = Ready->Loadable->invoke(Setup, Block);
  (*Emulator)->run(Made);
  Illegal += Made.Head.Ending == SIGILL;
  if (!Made.hasReturned())
    return std::nullopt;
  Block = std::move(Made.Block);
  if (State)
    State->Bytes.replace(0, StateSize, Block, Setup.State, StateSize);
  if (Behind) {
    Behind->Bytes = Block.substr(Own + Gap, Behind->Bytes.size());
    copy(Behind->Bytes, &Around[Own + Gap]);
    if (Call.getType()->isVoidTy() && !State && Around != Block)
      return std::nullopt;
  }
  return Ready->Calls->resultIn(Block, VScale);
}

} // namespace lanefuzz
