#include "execution/Executor.h"

#include "execution/Arguments.h"
#include "execution/SelfContained.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

namespace {

/// One function, ready to be evaluated and compiled. Its parts point to each
/// other.
struct Subject {
  static absl::StatusOr<std::unique_ptr<Subject>> of(const Program &Whole,
                                                     const Function &F) {
    LET_OR_RETURN(Chip, Hardware::of(Whole.Config, F));
    const unsigned MaxVScale = Chip.vscaleAt(Chip.Lengths.back());
    auto Made =
        std::make_unique<Subject>(Whole.extract(F, /*WithCallees=*/true), Chip);
    for (const Function &Each : Made->P.module())
      Made->Names[&Each] = Each.getName();
    RETURN_IF_ERROR(makeSelfContained(Made->P, MaxVScale));
    LET_OR_RETURN(Reference, Evaluator::of(Made->P.module()));
    LET_OR_RETURN(Calls, Harness::of(Made->P, MaxVScale));
    Made->Reference = std::move(Reference);
    Made->Calls = std::move(Calls);
    return Made;
  }

  Program P;
  Hardware Chip;
  Evaluator Reference;
  std::optional<Harness> Calls;
  /// What the functions were called in the user's module.
  DenseMap<const Function *, std::string> Names;
};

} // namespace

bool isExecutable(const Program &P) {
  return all_of(P.module(), [&](const Function &F) {
    if (F.isDeclaration())
      return true;
    const auto Made = Subject::of(P, F);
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
  Session(Executor &Owner, Subject &One, Compiler &Tested)
      : Pool(Owner.Pool), One(One), Chip(One.Chip), Calls(*One.Calls),
        Tested(Tested), Trusted(Owner.Trusted ? *Owner.Trusted : Tested),
        Oracle(One.P, Chip, Trusted, Pool, Owner.CompiledCalls) {}

  /// Nothing if the code behaves. Adds the functions that ran to \p Ran.
  absl::StatusOr<std::optional<Mismatch>> run(unsigned Sets, StringSet<> &Ran) {
    LET_OR_RETURN(Trials, evaluate(Sets));
    LET_OR_RETURN(First, Pool.get(Chip.Target.triple(), Chip.Lengths.front()));
    Harnessed = Calls.build(One.Reference.rounding());
    LET_OR_RETURN(Compiled, compileForGuest(*Harnessed, Calls, Tested,
                                            First->symbols(), Chip.Mode));
    Loadable = std::move(Compiled);

    std::optional<Mismatch> Wrong;
    for (const Trial &Call : Trials) {
      LET_OR_RETURN(Found, compare(Call));
      Wrong = std::move(Found);
      if (Wrong)
        break;
    }
    if (!Wrong && none_of(Trials, std::mem_fn(&Trial::HasKnownEffect)))
      return failure(NothingSpecified);
    for (const Trial &Call : Trials)
      for (const Function *Each : Call.Entered)
        Ran.insert(One.Names.lookup(Each));
    return Wrong;
  }

private:
  absl::StatusOr<std::vector<Trial>> evaluate(unsigned Sets) {
    std::vector<Trial> Trials;
    bool HasLength = false;
    for (const unsigned Bits : Chip.Lengths) {
      // An emulator may not be able to change its length.
      LET_OR_RETURN(Emulator, Pool.get(Chip.Target.triple(), Bits));
      if (Chip.Target.hasScalableVectors() && Emulator->vectorBits() != Bits)
        continue;
      HasLength = true;
      auto Try = [&](unsigned Set) {
        if (std::optional<Trial> Call = Calls.evaluate(
                One.Reference, Set, Chip.vscaleAt(Bits), &Oracle))
          Trials.push_back(std::move(*Call));
      };
      for_each(seq(Sets), Try);
      if (none_of(Trials, std::mem_fn(&Trial::HasKnownEffect)))
        Try(ArgumentSource::Zeros);
    }
    if (!Trials.empty())
      return Trials;
    RETURN_IF_ERROR(Oracle.problem());
    return failure(HasLength ? StringRef(AlwaysUndefined) : "vector length");
  }

  /// Whether another emulator than the first runs \p Call correctly.
  bool isRightElsewhere(const Trial &Call) {
    const absl::StatusOr<Runner *> Second =
        Pool.get(Chip.Target.triple(), Chip.bitsAt(Call.VScale), /*Rank=*/1);
    std::string Block = Call.Heap.initial().str();
    return Second.ok() &&
           (*Second)->run(Loadable.Code, Block, Chip.Mode) ==
               Ending::Returned &&
           !findDifference(Calls, Call, Block);
  }

  absl::StatusOr<std::optional<Mismatch>> compare(const Trial &Call) {
    const unsigned Bits = Chip.bitsAt(Call.VScale);
    LET_OR_RETURN(Emulator, Pool.get(Chip.Target.triple(), Bits));
    std::string Block = Call.Heap.initial().str();
    const Ending End = Emulator->run(Loadable.Code, Block, Chip.Mode);
    // Where the code did not return, this finds what it should have done.
    const std::optional<Difference> Found = findDifference(
        Calls, Call, End == Ending::Returned ? Block : Call.Heap.initial());
    if (End == Ending::Returned && !Found)
      return std::nullopt;
    if (End == Ending::EmulatorFailed)
      return failure("the emulator crashed");
    if (End == Ending::IllegalInstruction &&
        !hasAllFeatures(*Emulator, One.P.Config, Calls.function()))
      return failure("instruction that the emulator may lack");
    const std::string Command = Emulator->demoCommand();
    if (isRightElsewhere(Call))
      return failure("the emulators disagree");

    const Difference Shown = Found.value_or(Difference());
    std::string Text = Chip.Target.hasScalableVectors()
                           ? formatv("Vector length: {0} bits\n", Bits).str()
                           : "";
    if (End == Ending::Returned)
      Text += "Wrong: " + Shown.What + "\n" + Shown.Expected + Shown.Actual;
    else
      Text +=
          "Ends with: " + nameOf(End).str() + "\n" +
          (Found ? "Should give: " + Shown.What + "\n" + Shown.Expected : "");
    Text += describeArguments(Calls, Call);
    if (Oracle.wasUsed())
      Text += formatv("Each target intrinsic is taken to mean what it computes "
                      "alone, at -O0{0}.\n",
                      &Trusted == &Tested ? "" : " with the baseline");
    return Mismatch{End, Text,
                    demonstrate(*Harnessed, Calls, Call, Shown, Chip.Mode,
                                Command, Loadable.UsesHelpers),
                    Loadable.Log};
  }

  EmulatorPool &Pool;
  const Subject &One;
  const Hardware &Chip;
  const Harness &Calls;
  Compiler &Tested, &Trusted;
  LoneCalls Oracle;
  std::optional<Program> Harnessed;
  LoadableCode Loadable;
};

Execution Executor::execute(const Program &P, Compiler &Tested, unsigned Sets) {
  Execution Result;
  StringSet<> Ran;
  for (const Function &F : P.module()) {
    if (F.isDeclaration())
      continue;
    const absl::StatusOr<std::unique_ptr<Subject>> One = Subject::of(P, F);
    auto Run = [&] {
      return One.ok() ? Session(*this, **One, Tested).run(Sets, Ran)
                      : One.status();
    };
    absl::StatusOr<std::optional<Mismatch>> Found = Run();
    if (Found.ok() && *Found && Pool.dropDamaged())
      Found = Run();
    if (!Found.ok())
      Result.Skipped.push_back({F.getName().str(), messageOf(Found.status())});
    else if (!Result.Wrong)
      Result.Wrong = std::move(*Found);
  }
  erase_if(Result.Skipped, [&](const NotRun &Each) {
    return !Each.Function.empty() && Ran.contains(Each.Function);
  });
  if (none_of(P.module(), [](const Function &F) { return !F.isDeclaration(); }))
    Result.Skipped.push_back({"", "no function"});
  return Result;
}

} // namespace lanefuzz
