#include "execution/Examination.h"

#include "execution/emulator/Inspection.h"
#include "execution/harness/Difference.h"
#include "ir/MainOperations.h"
#include "store/Cause.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/FPEnv.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include <csignal>

using namespace llvm;

namespace lanefuzz {

/// Whether the emulator is known to have every instruction that \p F may use.
static bool hasAllFeatures(const Runner &Emulator, const Flags &Config,
                           const Function &F) {
  return !Config.has("mcpu") && !F.hasFnAttribute("target-cpu") &&
         !F.hasFnAttribute("target-features") &&
         all_of(Config.features(),
                [&](StringRef Feature) { return Emulator.has(Feature); });
}

namespace {
class Examination {
public:
  Examination(Session &Calls, Compiler &Tested)
      : Calls(Calls), Tested(Tested), One(*Calls.One),
        Rules(One.Chip.Target.backend().Emulator),
        Expected(*Calls.Suspect->Expected), Made(Calls.Suspect->Made),
        Bits(Calls.Suspect->Bits),
        // Where the code did not return, this finds what it should have done.
        Found(findDifference(*One.Calls, Expected,
                             Made.hasReturned() ? Made.Block
                                                : Expected.Heap.initial())) {}

  Symptom symptom() const {
    using enum Symptom;
    switch (Made.Head.Ending) {
    case GuestReturned:
      return Found ? WrongResult : WrongExceptions;
    case GuestCallerBroken:
    case GuestRegisterChanged:
      return ClobberedRegister;
    case GuestFloatModeChanged:
      return ChangedFloatMode;
    case GuestStreamingModeChanged:
      return ChangedStreamingMode;
    case GuestStackMisaligned:
      return MisalignedStack;
    case GuestTilesUnsaved:
      return UnsavedTiles;
    case SIGILL:
      return Made.Head.Detail == Emulation::MisalignedAccess
                 ? MisalignedElement
                 : IllegalInstruction;
    case SIGVTALRM:
      return EndlessLoop;
    default:
      return Expected.IsFenced && Made.Head.Ending == SIGSEGV ? AccessPastObject
                                                              : Crash;
    }
  }

  /// What can be told without another compile.
  absl::Status checkEnding() const {
    if (Made.isLost())
      return declined(Cause::EmulatorCrashed);
    if (Made.Head.Phase == BeforeFunction)
      return declined(Cause::HarnessAtFault);
    if (symptom() != Symptom::IllegalInstruction)
      return absl::OkStatus();
    if (Calls.Code.Caller.Code->holds(Made.Head.Address))
      return declined(Cause::HarnessAtFault);
    if (!Calls.Code.Callee.Code->holds(Made.Head.Address) &&
        One.Chip.IsModeForced)
      return declined(Cause::LibraryFunction,
                      "flags have put it in streaming mode");
    if (Calls.Oracle.hasIllegalCall(Bits, Made.Head.Mode) ||
        (Rules.TrapsOnValues && Rules.TrapsOnValues(Made.Head.Detail)))
      return declined(Cause::MissingInstruction);
    LET_OR_RETURN(Emulator, Calls.Shop.Pool.get(One.Chip.Target, Bits));
    return hasAllFeatures(*Emulator, One.P.Config, One.Calls->function()) ||
                   any_of(Rules.HarmlessUsesOf(Made.Head),
                          [&](const auto &Each) {
                            return Emulator->knows(Each.first, Each.second);
                          })
               ? absl::OkStatus()
               : declined(Cause::MissingInstruction);
  }

  absl::Status checkOthers() {
    // An older emulator allows more, so it has no say on what is illegal.
    if (symptom() != Symptom::IllegalInstruction)
      if (const std::optional<Invocation> Second =
              retry(Calls.Code, /*Rank=*/1);
          Second && Calls.isRight(Expected, *Second))
        return declined(Cause::EmulatorsDisagree);
    return isHarnessAtFault() ? declined(Cause::HarnessAtFault)
                              : absl::OkStatus();
  }

  /// Whether the function keeps what it has saved, once unused slots lie
  /// between that and its own.
  bool storesPastSlot() {
    const Program Padded = One.P.clone();
    Function &F = *Padded.module().begin();
    IRBuilder<> B(&F.front(), F.front().begin());
    auto Pad = [&](Type *Ty) {
      AllocaInst *Slot = B.CreateAlloca(Ty);
      // SVE's slots can have no more.
      Slot->setAlignment(Align(16));
      B.CreateStore(B.getInt8(0), Slot, /*isVolatile=*/true);
    };
    Pad(ArrayType::get(B.getInt8Ty(), 1024));
    if (One.Chip.Target.hasScalableVectors())
      Pad(ScalableVectorType::get(B.getInt8Ty(), 64));
    const std::optional<Invocation> Again = retry(load(Padded));
    return Again && Again->hasReturned();
  }

  std::string describe(Symptom Kind, bool ByTrusted) const {
    const GuestCall &Head = Made.Head;
    std::string Text = One.Chip.Target.hasScalableVectors()
                           ? formatv("Vector length: {0} bits\n", Bits).str()
                           : "";
    if (const std::optional<unsigned> Free = One.Chip.FreeLength;
        Free && Head.Lengths[*Free])
      Text += formatv("Vector length {0} streaming mode: {1} bits\n",
                      *Free ? "in" : "outside", 8 * Head.Lengths[*Free]);
    if (One.Chip.RunsInEitherMode && Head.Mode & StreamingMode)
      Text += "Called in streaming mode\n";
    if (Head.Mode & DormantTilesMode)
      Text += "Called with a lazy save of ZA set up\n";
    if (Expected.Rounding != RoundingMode::NearestTiesToEven)
      Text += formatv("Rounding mode: {0}\n",
                      *convertRoundingModeToStr(Expected.Rounding));
    Text +=
        Kind == Symptom::WrongResult
            ? "Wrong: " + Found->What + "\n" + Found->Expected + Found->Actual
            : "Ends with: " + describeEnding(Kind) + "\n";
    if (Kind == Symptom::WrongResult && Found->IsOfNaNs)
      Text += OnlyNaNBits;
    Text += describeArguments(*One.Calls, Expected);
    if (Calls.Oracle.hasAskedCompiler())
      Text += formatv("A target intrinsic is taken to mean what it computes "
                      "alone, at -O0{0}.\n",
                      ByTrusted ? ByBaseline.data() : "");
    else if (Calls.Oracle.wasUsed())
      Text += "Each target intrinsic is taken to mean the instruction that it "
              "is named after.\n";
    if (!Calls.Code.Helpers.empty())
      Text += "The code calls " + join(Calls.Code.Helpers, ", ") +
              ", so the library may be what goes wrong.\n";
    return Text;
  }

  Demonstration demonstrate(Symptom Kind) const {
    const absl::StatusOr<Runner *> Emulator =
        Calls.Shop.Pool.get(One.Chip.Target, Bits);
    if (!Calls.Shop.Pool.command().empty() || !Emulator.ok())
      return {.Commands = "it was run with an emulator of the user's"};
    return lanefuzz::demonstrate(
        One.Calls->build(Expected.Rounding), *One.Calls, Expected,
        Found.value_or(Difference()),
        {Made.Head,
         Kind == Symptom::WrongExceptions
             ? Calls.wrongExceptions(Expected, Made)
             : 0,
         One.Chip.hasFloatAbi(), Calls.Code.Helpers},
        (*Emulator)->demoCommand(/*WithOptions=*/Kind ==
                                 Symptom::IllegalInstruction));
  }

private:
  std::string describeExceptions() const {
    std::vector<std::string> Parts;
    for (const auto &[Number, Name] :
         enumerate(std::array{"invalid", "division by zero", "overflow",
                              "underflow", "inexact"}))
      if (Calls.wrongExceptions(Expected, Made) >> Number & 1)
        Parts.push_back(formatv(Expected.Flags.Raised >> Number & 1
                                    ? "\"{0}\" not raised"
                                    : "\"{0}\" raised in error",
                                Name));
    return join(Parts, ", and ");
  }

  std::string describeEnding(Symptom Kind) const {
    const GuestCall &Head = Made.Head;
    const StringRef When =
        Head.Ending == GuestReturned || Head.Phase == InFunction
            ? ""
            : " in its caller";
    std::array<char, 4> Word;
    support::endian::write32le(Word.data(), Head.Detail);
    switch (Kind) {
    case Symptom::WrongExceptions:
      return "the right result, but " + describeExceptions();
    case Symptom::ClobberedRegister:
      return Head.Ending == GuestCallerBroken
                 ? "a callee-saved register changed"
                 : formatv("{0}{1} changed, which its calling convention keeps",
                           Rules.RegisterNames[Head.Detail / 32],
                           Head.Detail % 32)
                       .str();
    case Symptom::ChangedFloatMode:
      return "a return or a call in another floating-point mode than it was "
             "entered in";
    case Symptom::ChangedStreamingMode:
      return "a return or a call in the wrong streaming mode";
    case Symptom::MisalignedStack:
      return "a call with a stack pointer that is not a multiple of 16";
    case Symptom::UnsavedTiles:
      return "a call of a function that does not share ZA, with ZA on and no "
             "lazy save";
    case Symptom::IllegalInstruction:
      return formatv("SIGILL at `{0}`",
                     disassemble({Word.data(), Word.size()}, One.Chip.Target));
    case Symptom::MisalignedElement:
      return "a vector access to a misaligned element, which traps without "
             "+unaligned-vector-mem";
    case Symptom::AccessPastObject:
      return "SIGSEGV, where memory ends with the bytes that the IR accesses";
    case Symptom::StorePastSlot:
      return "a store past a stack slot, into what the function has saved";
    case Symptom::EndlessLoop:
      return "no return, in far more time than it needs";
    default:
      return "SIGSEGV or another fault" + When.str();
    }
  }

  /// \p P has the interface of the subject.
  absl::StatusOr<LoadableCode>
  load(const Program &P, Loader::Caller Kind = Loader::Caller::Usual) {
    LET_OR_RETURN(Emulator, Calls.Shop.Pool.get(One.Chip.Target, Bits));
    LET_OR_RETURN(Same, Harness::of(P, One.Chip));
    LET_OR_RETURN(Code,
                  std::move(Calls.Shop.Code
                                .load({{Same, One.Chip.hasFloatAbi()}}, Tested,
                                      Emulator->symbols(), {}, Kind)
                                .front()));
    Code.Base = One.Calls->base();
    return Code;
  }

  /// The same call of \p Code, on an emulator of \p Rank. Nothing if it cannot
  /// be made.
  std::optional<Invocation> retry(const absl::StatusOr<LoadableCode> &Code,
                                  unsigned Rank = 0) {
    const absl::StatusOr<Runner *> First =
        Calls.Shop.Pool.get(One.Chip.Target, Bits);
    const StringRef Options = First.ok() ? (*First)->options() : "";
    const absl::StatusOr<Runner *> Emulator =
        Calls.Shop.Pool.get(One.Chip.Target, Bits, Rank);
    if (!Code.ok() || !Emulator.ok() || (*Emulator)->options() != Options)
      return std::nullopt;
    Invocation Again = Calls.invocationOf(Expected, Bits, *Code);
    (*Emulator)->run(Again);
    return Again;
  }

  bool isHarnessAtFault() {
    if (Made.Head.Phase == InFunction)
      return false;
    // Selectors pass odd types in ways of their own.
    if (Made.hasReturned()) {
      const std::optional<Invocation> Again = retry(
          load(One.P, usesGlobalIsel(One.P.Config) ? Loader::Caller::Unoptimized
                                                   : Loader::Caller::Plainest));
      return Again && Calls.isRight(Expected, *Again);
    }
    // Another caller could hide the damage, so both call an empty body. The
    // plain one shows that LLVM has that right.
    const Program Idle = One.P.clone();
    Function &F = *Idle.module().begin();
    F.dropAllReferences();
    ReturnInst::Create(F.getContext(),
                       F.getReturnType()->isVoidTy()
                           ? nullptr
                           : PoisonValue::get(F.getReturnType()),
                       BasicBlock::Create(F.getContext(), "", &F));
    const std::optional<Invocation> Usual = retry(load(Idle)),
                                    Plain = retry(
                                        load(Idle, Loader::Caller::Plainest));
    return Usual && Usual->Head.Ending == Made.Head.Ending && Plain &&
           Plain->hasReturned();
  }

  Session &Calls;
  Compiler &Tested;
  const Subject &One;
  const Emulation &Rules;
  const Trial &Expected;
  const Invocation &Made;
  const unsigned Bits;
  const std::optional<Difference> Found;
};
} // namespace

absl::StatusOr<Mismatch> examine(Session &Calls, Compiler &Tested, bool IsKnown,
                                 bool ByTrusted) {
  Examination Look(Calls, Tested);
  RETURN_IF_ERROR(Look.checkEnding());
  Mismatch Result = {.Kind = Look.symptom(),
                     .Set = Calls.Suspect->Set,
                     .Bits = Calls.Suspect->Bits};
  if (IsKnown)
    return Result;
  RETURN_IF_ERROR(Look.checkOthers());
  if (is_contained({Symptom::ClobberedRegister, Symptom::Crash}, Result.Kind) &&
      Look.storesPastSlot())
    Result.Kind = Symptom::StorePastSlot;
  Result.Details = Look.describe(Result.Kind, ByTrusted);
  Result.Demo = Look.demonstrate(Result.Kind);
  return Result;
}

} // namespace lanefuzz
