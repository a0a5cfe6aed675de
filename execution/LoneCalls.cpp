#include "execution/LoneCalls.h"

#include "ir/FunctionEditor.h"
#include "ir/IntrinsicSignature.h"
#include "ir/LoneOperation.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

struct LoneCalls::Built {
  /// In a context of its own, as it outlives the program that it came from.
  absl::StatusOr<Program> Lone;
  absl::StatusOr<Harness> Calls;
  absl::StatusOr<LoadableCode> Loadable;
};

static bool staysConstant(const CallBase &Call, unsigned Operand) {
  return isa<Constant>(Call.getArgOperand(Operand)) &&
         isImmediate(*Call.getCalledFunction()->getArg(Operand));
}

static Program alone(const Program &Source, const CallBase &Call) {
  Program Lone = Source.emptySibling();
  Lone.Config = plainest(Source.Config);
  FunctionEditor Editor(FunctionEditor::createEmpty(Lone.module()));
  Function &F = Editor.function();
  F.addFnAttrs(AttrBuilder(Lone.context(),
                           Call.getFunction()->getAttributes().getFnAttrs()));
  F.setDSOLocal(true);
  auto *Copy = cast<CallBase>(cloneInto(Lone.module(), Call));
  Copy->setAttributes(Copy->getAttributes().removeAttributesAtIndex(
      Lone.context(), AttributeList::ReturnIndex));
  if (isa<FPMathOperator>(Copy))
    Copy->copyFastMathFlags(FastMathFlags());
  Copy->insertInto(&F.front(), F.front().begin());
  for (Use &Operand : Copy->args())
    if (!staysConstant(Call, Operand.getOperandNo()))
      Operand.set(Editor.addArgument(Operand->getType()));
  if (!Copy->getType()->isVoidTy())
    Editor.setResult(Copy);
  Editor.finish(/*KeepUnusedArguments=*/true);
  return Lone;
}

std::shared_ptr<LoneCalls::Built> LoneCalls::build(const CallBase &Call,
                                                   const GuestSymbols &Guest) {
  constexpr size_t MaxKept = 1000;
  const unsigned MaxVScale = Chip.vscaleAt(Chip.Lengths.back());
  const std::string Key =
      join_items(' ', Tested.identity().Path, plainest(Subject.Config).str(),
                 Call.getFunction()->getAttributes().getFnAttrs().getAsString(),
                 callKeyOf(Subject.Config, Call), std::to_string(MaxVScale),
                 join(map_range(seq(Call.arg_size()),
                                [&](unsigned Each) {
                                  return staysConstant(Call, Each) ? "c" : "v";
                                }),
                      ""));
  if (std::shared_ptr<Built> Known = Compiled.lookup(Key))
    return Known;
  if (Compiled.size() >= MaxKept)
    Compiled.clear();
  const auto Made =
      std::make_shared<Built>(Program::parse(alone(Subject, Call).toInput()));
  Made->Calls = Made->Lone.ok() ? Harness::of(*Made->Lone, MaxVScale)
                                : Made->Lone.status();
  Made->Loadable = Made->Calls.ok()
                       ? Code.load({*Made->Calls,
                                    RoundingMode::NearestTiesToEven, Chip.Mode},
                                   Tested, Guest)
                       : Made->Calls.status();
  return Compiled[Key] = Made;
}

Outcome LoneCalls::run(const CallBase &Call, ArrayRef<Lanes> Operands,
                       unsigned VScale, Window *Behind) {
  const absl::StatusOr<Runner *> Emulator =
      Pool.get(Chip.Target.triple(), Chip.bitsAt(VScale));
  Problem.Update(Emulator.status());
  if (!Problem.ok())
    return std::nullopt;
  std::shared_ptr<Built> &Ready = ByCall[&Call];
  if (!Ready)
    Ready = build(Call, (*Emulator)->symbols());
  Problem.Update(about("target intrinsic", Ready->Loadable.status()));
  if (!Problem.ok())
    return std::nullopt;

  std::vector<Lanes> Arguments;
  for (const auto &[Index, Operand] : enumerate(Operands))
    if (!staysConstant(Call, Index))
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

  const Ending End = Ready->Loadable->run(**Emulator, Block, Chip.Mode);
  if (End == Ending::IllegalInstruction)
    ++Illegal;
  if (End != Ending::Returned)
    return std::nullopt;
  if (Behind) {
    Behind->Bytes = Block.substr(Own + Gap, Behind->Bytes.size());
    copy(Behind->Bytes, &Around[Own + Gap]);
    if (Call.getType()->isVoidTy() && Around != Block)
      return std::nullopt;
  }
  return Ready->Calls->resultIn(Block, VScale);
}

} // namespace lanefuzz
