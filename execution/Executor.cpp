#include "execution/Executor.h"

#include "targets/Machine.h"

#include "support/Status.h"

#include "execution/Emulators.h"
#include "support/Process.h"
#include "targets/Guest.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

bool isExecutable(const Program &P) {
  return all_of(P.module(), [&](const Function &F) {
    if (F.isDeclaration())
      return true;
    const absl::StatusOr<Hardware> Chip = Hardware::of(P.Config, F);
    if (!Chip.ok())
      return false;
    const unsigned VScale = Chip->vscaleAt(Chip->Lengths.front());
    const absl::StatusOr<Harness> Calls = Harness::of(F, VScale);
    return Calls.ok() && any_of(seq(Executor::FewSets), [&](unsigned Set) {
             const std::optional<Trial> Call = Calls->evaluate(Set, VScale);
             return Call && Call->HasKnownEffect;
           });
  });
}

absl::StatusOr<Runner *> Executor::runnerFor(const Triple &Triple,
                                             unsigned Bits) {
  const auto [Entry, IsNew] = Runners.try_emplace({Triple.getArch(), Bits});
  if (IsNew) {
    const std::vector<std::string> Qemus = findQemus(Triple);
    Entry->second = Runner::start(Triple, Bits,
                                  !Command.empty() ? Command
                                  : Qemus.empty() ? "qemu-{arch}"
                                                  : shellQuoted(Qemus.front()));
  }
  const absl::Status Started = about("no emulator", Entry->second.status());
  if (Started.ok()) {
    HasWorked.insert(Triple.getArch());
    return Entry->second->get();
  }
  // One that has worked before may only have been killed.
  if (HasWorked.contains(Triple.getArch()))
    Runners.erase(Entry);
  return Started;
}

/// Whether the emulator is known to have every instruction that \p F may use.
static bool hasAllFeatures(const Runner &Emulator, const Flags &Config,
                           const Function &F) {
  return !Config.has("mcpu") && !F.hasFnAttribute("target-cpu") &&
         !F.hasFnAttribute("target-features") &&
         all_of(Config.features(),
                [&](StringRef Feature) { return Emulator.has(Feature); });
}

absl::StatusOr<std::optional<Mismatch>> Executor::execute(const Program &P,
                                                          const Function &F,
                                                          Compiler &Tested,
                                                          unsigned Sets) {
  LET_OR_RETURN(Chip, Hardware::of(P.Config, F));
  const Triple &Triple = Chip.Target.triple();
  const bool IsScalable = Chip.Target.hasScalableVectors();
  LET_OR_RETURN(Calls, Harness::of(F, Chip.vscaleAt(Chip.Lengths.back())));
  // An emulator may not be able to change its length.
  erase_if(Chip.Lengths, [&](unsigned Bits) {
    const absl::StatusOr<Runner *> Emulator = runnerFor(Triple, Bits);
    return IsScalable && Emulator.ok() && (*Emulator)->vectorBits() != Bits;
  });
  if (Chip.Lengths.empty())
    return failure("vector length");

  std::vector<std::pair<unsigned, Trial>> Trials;
  for (const unsigned Bits : Chip.Lengths)
    for (unsigned Set = 0; Set < Sets; ++Set)
      if (std::optional<Trial> Call = Calls.evaluate(Set, Chip.vscaleAt(Bits)))
        Trials.emplace_back(Bits, std::move(*Call));
  if (Trials.empty())
    return failure("undefined on every set of arguments");

  LET_OR_RETURN(First, runnerFor(Triple, Chip.Lengths.front()));
  Program Harnessed = Calls.build(P);
  Harnessed.Config.set("filetype", "obj");
  Harnessed.Config.erase("verify-machineinstrs");
  const CompileResult Object =
      Tested.compile(Harnessed.toInput(), {.KeepOutput = true});
  if (!Object.Succeeded)
    return failure("harness does not compile: " +
                   StringRef(Object.Log).split('\n').first);
  const GuestSymbols &Guest = First->symbols();
  bool UsesHelpers = false;
  LET_OR_RETURN(Code, link(Object.Output, Harness::EntryName, Guest.CodeAddress,
                           [&](StringRef Name) {
                             UsesHelpers = true;
                             return Guest.IntegerHelpers.lookup(Name) |
                                    (Chip.Mode & FloatAbiMode
                                         ? Guest.FloatHelpers.lookup(Name)
                                         : 0);
                           }));

  for (const auto &[Bits, Call] : Trials) {
    LET_OR_RETURN(Emulator, runnerFor(Triple, Bits));
    std::string Block = Call.Heap.initial().str();
    const Ending End = Emulator->run(Code, Block, Chip.Mode);
    const std::optional<Difference> Wrong = End == Ending::Returned
                                                ? Calls.compare(Call, Block)
                                                : Difference{0, 1, ""};
    if (!Wrong)
      continue;
    const bool MayLack = End == Ending::IllegalInstruction &&
                         !hasAllFeatures(*Emulator, P.Config, F);
    if (MayLack)
      return failure("instruction that the emulator may lack");
    Mismatch Found = {
        F.getName().str(), End,
        (IsScalable ? formatv("Vector length: {0} bits\n", Bits).str() : "") +
            Wrong->Text + Calls.describeArguments(Call),
        demonstrate(Harnessed, Call, *Wrong, Chip.Mode, Emulator->demoCommand(),
                    UsesHelpers)};
    if (End != Ending::Returned)
      Runners.erase({Triple.getArch(), Bits});
    if (End == Ending::EmulatorFailed)
      return failure("the emulator crashed");
    return Found;
  }
  if (none_of(Trials,
              [](const auto &Each) { return Each.second.HasKnownEffect; }))
    return failure("no result is specified");
  return std::nullopt;
}

absl::StatusOr<std::optional<Mismatch>>
Executor::execute(const Program &P, Compiler &Tested, unsigned Sets) {
  absl::Status Declined;
  bool AnyJudged = false;
  for (const Function &F : P.module()) {
    if (F.isDeclaration())
      continue;
    absl::StatusOr<std::optional<Mismatch>> Result =
        execute(P, F, Tested, Sets);
    if (Result.ok() && *Result)
      return Result;
    AnyJudged |= Result.ok();
    Declined.Update(Result.status());
  }
  if (AnyJudged)
    return std::nullopt;
  return Declined.ok() ? failure("no function") : Declined;
}

} // namespace lanefuzz
