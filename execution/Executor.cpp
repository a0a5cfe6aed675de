#include "execution/Executor.h"

#include "execution/Arguments.h"
#include "execution/SelfContained.h"
#include "execution/Subject.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

bool isExecutable(const Program &P) {
  return all_of(P.module(), [&](const Function &F) {
    if (F.isDeclaration())
      return true;
    const auto Made = Subject::of(P, F, /*Bits=*/1);
    return Made.ok() &&
           any_of(seq(Executor::FewSets), [&, &One = **Made](unsigned Set) {
             const std::optional<Trial> Call = One.Calls->evaluate(
                 One.Reference, Set,
                 One.Chip.vscaleAt(One.Chip.Lengths.front()), nullptr);
             return Call && Call->HasKnownEffect;
           });
  });
}

/// Whether the emulator is known to have every instruction that \p F may use. A
/// target intrinsic may ask for one that is illegal in the function's mode.
static bool hasAllFeatures(const Runner &Emulator, const Flags &Config,
                           const Function &F) {
  return none_of(
             *F.getParent(),
             [](const Function &Each) { return Each.isTargetIntrinsic(); }) &&
         !Config.has("mcpu") && !F.hasFnAttribute("target-cpu") &&
         !F.hasFnAttribute("target-features") &&
         all_of(Config.features(),
                [&](StringRef Feature) { return Emulator.has(Feature); });
}

/// The calls of one function.
class Executor::Session {
public:
  Session(Executor &Owner, Subject &One, Compiler &Tested, const Effort &Wanted)
      : Owner(Owner), Pool(Owner.Pool), One(One), Chip(One.Chip),
        Calls(*One.Calls), Wanted(Wanted), Tested(Tested),
        Trusted(Owner.Trusted ? *Owner.Trusted : Tested),
        Oracle(One.P, Chip, Trusted, Pool, Owner.Code, Owner.CompiledCalls) {}

  /// Nothing if the code behaves. Adds the functions that ran to \p Ran.
  absl::StatusOr<std::optional<Mismatch>> run(StringSet<> &Ran) {
    std::vector<unsigned> Lengths;
    for (const unsigned Bits : Chip.Lengths) {
      // An emulator may not be able to change its length.
      LET_OR_RETURN(Emulator, Pool.get(Chip.Target.triple(), Bits));
      if (!Chip.Target.hasScalableVectors() || Emulator->vectorBits() == Bits)
        Lengths.push_back(Bits);
    }
    if (Lengths.empty())
      return failure("vector length");

    // One evaluation serves every length, unless the result depends on that.
    const size_t Together =
        Lengths.size() > 1 && !One.dependsOnLength() ? Lengths.size() : 1;
    for (size_t First = 0; First < Lengths.size(); First += Together) {
      const std::vector<unsigned> Sets = setsAt(First);
      for (const unsigned Set : Sets) {
        if (Set == ArgumentSource::Zeros && HasKnownEffect && !Wanted.Set)
          continue;
        LET_OR_RETURN(
            Wrong, tryCall(Set, ArrayRef(Lengths).slice(First, Together), Ran));
        if (Wrong)
          return std::move(Wrong);
      }
    }
    if (HasKnownEffect)
      return std::nullopt;
    if (Loadable)
      return failure(NothingSpecified);
    RETURN_IF_ERROR(Oracle.problem());
    return failure(AlwaysUndefined);
  }

  std::optional<std::pair<Trial, std::string>> replay() {
    const unsigned Bits = Chip.Lengths.front(), VScale = Chip.vscaleAt(Bits);
    std::optional<Trial> Call =
        Calls.evaluate(One.Reference, Wanted.Set.value_or(0),
                       One.dependsOnLength() ? VScale : 1, &Oracle);
    const absl::StatusOr<LoadableCode> Code = load(Calls);
    const absl::StatusOr<Runner *> Emulator =
        Pool.get(Chip.Target.triple(), Bits);
    if (!Call || !Code.ok() || !Emulator.ok())
      return std::nullopt;
    std::string Block = Call->Heap.initial().str();
    Code->run(**Emulator, Block, Chip.Mode);
    Call->VScale = VScale;
    return std::pair(std::move(*Call), std::move(Block));
  }

  std::vector<uint32_t> takeFeatures() {
    return Loadable ? std::move(Loadable->Features) : std::vector<uint32_t>();
  }

private:
  /// For the length number \p Index. Longer vectors hold more cases in each
  /// set.
  std::vector<unsigned> setsAt(size_t Index) const {
    if (Wanted.Set)
      return {*Wanted.Set};
    std::vector<unsigned> Sets(
        std::max(std::min(Wanted.Sets, FewSets + 1), Wanted.Sets >> Index));
    std::iota(Sets.begin(), Sets.end(), 0);
    const std::vector<unsigned> Aimed = ArgumentSource::aimedSets(Calls.aims());
    constexpr unsigned AimedInTurn = 4;
    if (!Wanted.Turn)
      append_range(Sets, Aimed);
    for (unsigned Draw = 0; Wanted.Turn && !Aimed.empty() && Draw < AimedInTurn;
         ++Draw)
      Sets.push_back(
          Aimed[(*Wanted.Turn + Draw * (Aimed.size() / AimedInTurn)) %
                Aimed.size()]);
    Sets.push_back(ArgumentSource::Zeros);
    return Sets;
  }

  absl::StatusOr<LoadableCode> load(const Harness &Of,
                                    bool PlainHarness = false) {
    LET_OR_RETURN(Emulator,
                  Pool.get(Chip.Target.triple(), Chip.Lengths.front()));
    return Owner.Code.load({Of, One.Reference.rounding(), Chip.Mode,
                            Wanted.Compiles, PlainHarness},
                           Tested, Emulator->symbols());
  }

  absl::StatusOr<std::optional<Mismatch>>
  tryCall(unsigned Set, ArrayRef<unsigned> Lengths, StringSet<> &Ran) {
    // The arguments must not depend on which lengths are tried with them.
    const bool IsFixed = Lengths.size() > 1 || !One.dependsOnLength();
    const std::optional<Trial> Call =
        Calls.evaluate(One.Reference, Set,
                       IsFixed ? 1 : Chip.vscaleAt(Lengths.front()), &Oracle);
    if (!Call)
      return std::nullopt;
    if (!Loadable) {
      LET_OR_RETURN(Compiled, load(Calls));
      Loadable = std::move(Compiled);
    }
    HasKnownEffect |= Call->HasKnownEffect;
    for (const Function *Each : Call->Entered)
      if (Call->HasKnownEffect)
        Ran.insert(One.Names.lookup(Each));
    for (const unsigned Bits : Lengths) {
      LET_OR_RETURN(Wrong, compare(*Call, Bits));
      if (Wrong) {
        std::tie(Wrong->Set, Wrong->Bits) = std::tie(Set, Bits);
        return std::move(Wrong);
      }
    }
    return std::nullopt;
  }

  /// How \p Code ends on an emulator of \p Rank. Nothing if its result is
  /// wrong, or it cannot be run.
  std::optional<Ending> retry(const absl::StatusOr<LoadableCode> &Code,
                              const Trial &Call, unsigned Bits,
                              unsigned Rank = 0) {
    const absl::StatusOr<Runner *> Emulator =
        Pool.get(Chip.Target.triple(), Bits, Rank);
    if (!Code.ok() || !Emulator.ok())
      return std::nullopt;
    std::string Block = Call.Heap.initial().str();
    const Ending End = Code->run(**Emulator, Block, Chip.Mode);
    return End == Ending::Returned && findDifference(Calls, Call, Block)
               ? std::nullopt
               : std::optional(End);
  }

  /// Whether a call that did not return as it should, or gave a wrong result,
  /// is the fault of the caller.
  bool isHarnessAtFault(Ending End, const Trial &Call, unsigned Bits) {
    if (End == Ending::Returned)
      return retry(load(Calls, /*PlainHarness=*/true), Call, Bits) == End;
    // Another caller could hide a clobbered register by saving it, so both call
    // an empty body. The plain one shows that LLVM has that right.
    const Program Idle = One.P.clone();
    Function &F = *Idle.module().begin();
    F.dropAllReferences();
    ReturnInst::Create(F.getContext(),
                       F.getReturnType()->isVoidTy()
                           ? nullptr
                           : PoisonValue::get(F.getReturnType()),
                       BasicBlock::Create(F.getContext(), "", &F));
    const absl::StatusOr<Harness> Same =
        Harness::of(Idle, Chip.vscaleAt(Chip.Lengths.back()));
    if (!Same.ok() || Same->base() != Calls.base() ||
        retry(load(*Same), Call, Bits) != End)
      return false;
    const absl::StatusOr<LoadableCode> Plain =
        load(*Same, /*PlainHarness=*/true);
    return Plain.ok() && retry(Plain, Call, Bits).value_or(Ending::Returned) ==
                             Ending::Returned;
  }

  /// Whether the function keeps what it has saved, once unused slots lie
  /// between that and its own.
  bool storesPastSlot(const Trial &Call, unsigned Bits) {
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
    if (Chip.Target.hasScalableVectors())
      Pad(ScalableVectorType::get(B.getInt8Ty(), 64));
    const absl::StatusOr<Harness> Same =
        Harness::of(Padded, Chip.vscaleAt(Chip.Lengths.back()));
    const absl::StatusOr<LoadableCode> Code =
        Same.ok() ? load(*Same) : Same.status();
    return Code.ok() && retry(Code, Call, Bits).value_or(Ending::Returned) ==
                            Ending::Returned;
  }

  absl::StatusOr<std::optional<Mismatch>> compare(const Trial &Call,
                                                  unsigned Bits) {
    LET_OR_RETURN(Emulator, Pool.get(Chip.Target.triple(), Bits));
    std::string Block = Call.Heap.initial().str();
    Ending End = Loadable->run(*Emulator, Block, Chip.Mode);
    // Where the code did not return, this finds what it should have done.
    const std::optional<Difference> Found = findDifference(
        Calls, Call, End == Ending::Returned ? Block : Call.Heap.initial());
    if (End == Ending::Returned && !Found)
      return std::nullopt;
    if (End == Ending::EmulatorFailed)
      return failure(EmulatorCrashed);
    if (End == Ending::IllegalInstruction &&
        !hasAllFeatures(*Emulator, One.P.Config, Calls.function()))
      return failure("instruction that the emulator may lack");
    const std::string Command = Emulator->demoCommand();
    // One set is asked for only of a call that has been examined before.
    if (Wanted.Set)
      return Mismatch{.Symptom = End,
                      .CompileLog = Loadable->Log,
                      .Function = One.Names.lookup(&Calls.function())};
    if (retry(*Loadable, Call, Bits, /*Rank=*/1) == Ending::Returned)
      return failure(EmulatorsDisagree);
    if (isHarnessAtFault(End, Call, Bits))
      return failure("the harness is what goes wrong");
    if ((End == Ending::ClobberedRegister || End == Ending::Crash) &&
        storesPastSlot(Call, Bits))
      End = Ending::StorePastSlot;
    const Difference Shown = Found.value_or(Difference());
    return Mismatch{
        End, describe(End, Found, Call, Bits),
        Pool.command().empty()
            ? demonstrate(Calls.build(One.Reference.rounding()), Calls, Call,
                          Shown, Command)
            : Demonstration{.Commands =
                                "it was run with an emulator of the user's"},
        Loadable->Log, One.Names.lookup(&Calls.function())};
  }

  std::string describe(Ending End, const std::optional<Difference> &Found,
                       const Trial &Call, unsigned Bits) const {
    std::string Text = Chip.Target.hasScalableVectors()
                           ? formatv("Vector length: {0} bits\n", Bits).str()
                           : "";
    if (End == Ending::Returned)
      Text += "Wrong: " + Found->What + "\n" + Found->Expected + Found->Actual;
    else
      Text += "Ends with: " + nameOf(End).str() + "\n";
    Text += describeArguments(Calls, Call);
    if (Oracle.wasUsed())
      Text += formatv("Each target intrinsic is taken to mean what it computes "
                      "alone, at -O0{0}.\n",
                      &Trusted == &Tested ? "" : ByBaseline.data());
    if (!Loadable->Helpers.empty())
      Text += "The code calls " + join(Loadable->Helpers, ", ") +
              ", so the library may be what goes wrong.\n";
    return Text;
  }

  Executor &Owner;
  EmulatorPool &Pool;
  const Subject &One;
  const Hardware &Chip;
  const Harness &Calls;
  const Effort &Wanted;
  Compiler &Tested, &Trusted;
  LoneCalls Oracle;
  std::optional<LoadableCode> Loadable;
  bool HasKnownEffect = false;
};

std::optional<std::pair<Trial, std::string>>
Executor::replay(Subject &One, Compiler &Tested, const Effort &Wanted) {
  return Session(*this, One, Tested, Wanted).replay();
}

Execution Executor::execute(const Program &P, Compiler &Tested,
                            const Effort &Wanted) {
  Execution Result;
  StringSet<> Ran;
  for (const Function &F : P.module()) {
    if (F.isDeclaration())
      continue;
    const absl::StatusOr<std::unique_ptr<Subject>> One =
        Subject::of(P, F, Wanted.Bits, Wanted.Turn);
    auto Run = [&]() -> absl::StatusOr<std::optional<Mismatch>> {
      RETURN_IF_ERROR(One.status());
      Session Calls(*this, **One, Tested, Wanted);
      StringSet<> Entered;
      auto Found = Calls.run(Entered);
      // A run that was given up has judged none of them.
      if (Found.ok())
        for (const StringRef Name : Entered.keys())
          Ran.insert(Name);
      if (Result.Features.empty())
        Result.Features = Calls.takeFeatures();
      return Found;
    };
    absl::StatusOr<std::optional<Mismatch>> Found = Run();
    if (Found.ok() && *Found && Pool.dropDamaged())
      Found = Run();
    if (!Found.ok())
      Result.Skipped.push_back({F.getName().str(), messageOf(Found.status())});
    else
      Result.Wrong = std::move(*Found);
    if (Result.Wrong)
      break;
  }
  erase_if(Result.Skipped, [&](const NotRun &Each) {
    return !Each.Function.empty() && !Each.isInDoubt() &&
           Ran.contains(Each.Function);
  });
  if (none_of(P.module(), [](const Function &F) { return !F.isDeclaration(); }))
    Result.Skipped.push_back({"", "no function"});
  return Result;
}

} // namespace lanefuzz
