#include "execution/Executor.h"

#include "codegen/Machine.h"
#include "execution/VectorLengths.h"

#include "support/Status.h"

#include "llvm/Support/FormatVariadic.h"

#include <csignal>

using namespace llvm;

namespace lanefuzz {

bool isExecutable(const Program &P) {
  return all_of(P.module(), [&](const Function &F) {
    if (F.isDeclaration())
      return true;
    const auto Lengths = vectorLengthsFor(P.Config, F);
    if (!Lengths.ok())
      return false;
    const unsigned VScale =
        vscaleOf(Lengths->front(), P.Config.triple().isRISCV());
    const absl::StatusOr<Harness> Calls = Harness::of(F, VScale);
    return Calls.ok() && any_of(seq(Executor::FewSets), [&](unsigned Set) {
             const std::optional<Trial> Call = Calls->evaluate(Set, VScale);
             return Call && Call->HasKnownEffect;
           });
  });
}

absl::StatusOr<Runner *> Executor::runnerFor(bool Riscv, unsigned Bits) {
  const auto [Entry, IsNew] = Runners.try_emplace({Riscv, Bits});
  if (IsNew)
    Entry->second = Runner::start(Riscv, Bits, Command);
  RETURN_IF_ERROR(about("no emulator", Entry->second.status()));
  return Entry->second->get();
}

/// Whether the emulator is known to have every instruction that \p F may use.
static bool hasAllFeatures(const Runner &Emulator, const Flags &Config,
                           const Function &F) {
  return !Config.has("mcpu") && !F.hasFnAttribute("target-cpu") &&
         !F.hasFnAttribute("target-features") &&
         all_of(Config.features(),
                [&](StringRef Feature) { return Emulator.has(Feature); });
}

static std::string symptomOf(int Signal) {
  if (Signal == SIGILL)
    return "illegal instruction";
  if (Signal == SIGVTALRM)
    return "endless loop";
  return Signal ? "crash" : "wrong result";
}

absl::StatusOr<std::optional<Mismatch>> Executor::execute(const Program &P,
                                                          const Function &F,
                                                          Compiler Compile,
                                                          unsigned Sets) {
  const bool Riscv = P.Config.triple().isRISCV();
  const bool IsScalable = Machine::of(P.Config, &F).hasScalableVectors();
  LET_OR_RETURN(Lengths, vectorLengthsFor(P.Config, F));
  LET_OR_RETURN(Calls, Harness::of(F, vscaleOf(Lengths.back(), Riscv)));
  // An emulator may not be able to change its length.
  erase_if(Lengths, [&](unsigned Bits) {
    const absl::StatusOr<Runner *> Emulator = runnerFor(Riscv, Bits);
    return IsScalable && Emulator.ok() && (*Emulator)->vectorBits() != Bits;
  });
  if (Lengths.empty())
    return failure("vector length");

  std::vector<std::pair<unsigned, Trial>> Trials;
  for (const unsigned Bits : Lengths)
    for (unsigned Set = 0; Set < Sets; ++Set)
      if (std::optional<Trial> Call =
              Calls.evaluate(Set, vscaleOf(Bits, Riscv)))
        Trials.emplace_back(Bits, std::move(*Call));
  if (Trials.empty())
    return failure("undefined on every set of arguments");

  LET_OR_RETURN(First, runnerFor(Riscv, Lengths.front()));
  Program Harnessed = Calls.build(P);
  Harnessed.Config.set("filetype", "obj");
  Harnessed.Config.erase("verify-machineinstrs");
  LET_OR_RETURN(Object, about("harness does not compile", Compile(Harnessed)));
  LET_OR_RETURN(Code, link(Object, Harness::EntryName, First->symbols()));

  for (const auto &[Bits, Call] : Trials) {
    LET_OR_RETURN(Emulator, runnerFor(Riscv, Bits));
    std::string Block = Call.Heap.initial().str();
    const std::optional<int> Answer = Emulator->run(Code, Block);
    if (!Answer) {
      Runners.erase({Riscv, Bits});
      return failure("the emulator crashed");
    }
    const int Signal = *Answer;
    if (Signal == SIGILL && !hasAllFeatures(*Emulator, P.Config, F))
      return failure("instruction that the emulator may lack");
    const std::optional<Difference> Wrong =
        Signal ? Difference{0, 1, ""} : Calls.compare(Call, Block);
    if (!Wrong)
      continue;
    Mismatch Found = {
        F.getName().str(), symptomOf(Signal),
        (IsScalable ? formatv("Vector length: {0} bits\n", Bits).str() : "") +
            Wrong->Text + Calls.describeArguments(Call),
        demonstrate(Harnessed, Call, *Wrong, Emulator->commandLine(),
                    Code.UsesHelpers)};
    if (Signal)
      Runners.erase({Riscv, Bits});

    return Found;
  }
  if (none_of(Trials,
              [](const auto &Each) { return Each.second.HasKnownEffect; }))
    return failure("no result is specified");
  return std::nullopt;
}

absl::StatusOr<std::optional<Mismatch>>
Executor::execute(const Program &P, Compiler Compile, unsigned Sets) {
  absl::Status Declined;
  bool AnyJudged = false;
  for (const Function &F : P.module()) {
    if (F.isDeclaration())
      continue;
    absl::StatusOr<std::optional<Mismatch>> Result =
        execute(P, F, Compile, Sets);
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
