#include "execution/Executor.h"

#include "execution/Examination.h"
#include "execution/emulator/Inspection.h"
#include "support/Process.h"
#include "support/VectorTypes.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include <deque>

using namespace llvm;

namespace lanefuzz {

bool isExecutable(const Program &P) {
  return all_of(P.module(), [&](const Function &F) {
    if (F.isDeclaration())
      return true;
    const auto Made = Subject::of(P, F, /*Bits=*/1);
    if (!Made.ok())
      return false;
    const Subject &One = **Made;
    Trials Reference(*One.Calls, One.Chip, One.Reference, nullptr);
    return any_of(seq(CallPlan::FewSets), [&](unsigned Set) {
      const std::optional<Trial> Call =
          Reference.evaluate(Set, One.Chip.vscaleAt(One.Chip.Lengths.front()));
      return Call && Call->HasKnownEffect;
    });
  });
}

static bool hasVectorOperation(const BasicBlock &Block) {
  bool HasVectors = false;
  for (const Instruction &I : Block)
    if (!I.isTerminator() && !isa<PHINode>(I))
      forEachType(I, [&](Type *Ty) {
        HasVectors |= Ty->isVectorTy() || Ty->isScalableTy();
      });
  return HasVectors;
}

std::vector<std::string>
findUnreachedBlocks(const Function &F, function_ref<bool(size_t)> HasRun) {
  std::vector<std::string> Names;
  const SmallPtrSet<const BasicBlock *, 16> Reachable(df_begin(&F), df_end(&F));
  ModuleSlotTracker Numbers(F.getParent());
  for (const auto &[Number, Block] : enumerate(F))
    if (!HasRun(Number) && Reachable.contains(&Block) &&
        hasVectorOperation(Block)) {
      raw_string_ostream Stream(Names.emplace_back());
      Numbers.incorporateFunction(F);
      Block.printAsOperand(Stream, /*PrintType=*/false, Numbers);
    }
  return Names;
}

namespace {
/// The functions of some programs, on their way through the emulator.
class Run {
public:
  Run(ArrayRef<const Program *> Programs, Workshop &Shop, Compiler &Tested,
      Compiler &Trusted, const CallPlan &Plan)
      : Programs(Programs), Shop(Shop), Tested(Tested), Trusted(Trusted),
        Plan(Plan), Results(Programs.size()), Compared(Programs.size()) {}

  std::vector<Execution> run() {
    for (const auto &[Index, P] : enumerate(Programs))
      for (const Function &F : P->module())
        if (isWanted(F) && !Results[Index].Wrong)
          add(Index, F);
    flush();
    for (const auto &[Index, P] : enumerate(Programs))
      finish(Results[Index], *P, Compared[Index]);
    return std::move(Results);
  }

private:
  struct Member {
    size_t Index;
    const Function *F;
    std::unique_ptr<Subject> One;
  };
  /// By the name of a function, the numbers of its blocks.
  using Coverage = StringMap<SmallBitVector>;

  bool isWanted(const Function &F) const {
    return !F.isDeclaration() &&
           (!Plan.OnlyFirst || &F == &*F.getParent()->begin());
  }

  void add(size_t Index, const Function &F) {
    constexpr size_t MaxMembers = 96, MaxInstructions = 2000;
    const Program &P = *Programs[Index];
    auto Made = stopRequested() ? declined(Cause::Interrupted)
                                : Subject::of(P, F, Plan.Bits, Plan.Turn);
    if (!Made.ok())
      return note({Index, &F}, inspectOnly(P, F, Made.status()));
    if (!Group.empty())
      if (const Subject &First = *Group.front().One;
          Group.size() == MaxMembers || Instructions > MaxInstructions ||
          Plan.Set || Plan.Compiles.Signals.Edges ||
          &First.P.context() != &P.context() || First.P.Config != P.Config ||
          First.Chip.hasFloatAbi() != (*Made)->Chip.hasFloatAbi())
        flush();
    Instructions += countInstructions((*Made)->P.module());
    Group.push_back({Index, &F, std::move(*Made)});
  }

  /// Code that cannot be run can still be read.
  absl::StatusOr<std::optional<Mismatch>>
  inspectOnly(const Program &P, const Function &F,
              const absl::Status &Declined) const {
    if (Plan.Turn ||
        is_contained({Cause::Interrupted, Cause::Option}, causeOf(Declined)))
      return Declined;
    Input In = P.extract(F).toInput();
    In.Config.set("filetype", "obj");
    const CompileResult Object =
        Tested.compile(In, {.KeepOutput = true, .Veto = Plan.Compiles.Veto});
    const std::optional<ForbiddenInstruction> Forbidden =
        Object.Succeeded ? findForbiddenInObject(Object.Output, P.Config, F)
                         : std::nullopt;
    if (!Forbidden)
      return Declined;
    return forbidden(*Forbidden);
  }

  static Mismatch forbidden(const ForbiddenInstruction &Found) {
    return {.Kind = Symptom::IllegalInstruction,
            .Details = Found.Details,
            .Demo = {.Commands = "the instruction can be seen in the assembly"},
            .Unavailable = Found.Unavailable};
  }

  void note(const Member &Each, absl::StatusOr<std::optional<Mismatch>> Found) {
    Execution &Result = Results[Each.Index];
    if (!Found.ok()) {
      Result.Skipped.push_back(Unjudged::of(Each.F->getName(), Found.status()));
    } else if (*Found && !Result.Wrong) {
      Result.Wrong = std::move(*Found);
      Result.Wrong->Function = Each.F->getName();
    }
  }

  void flush() {
    const std::vector<Member> Members = std::exchange(Group, {});
    Instructions = 0;
    if (!Members.empty())
      runTogether(Members);
  }

  /// An error for each that could not be called.
  std::vector<absl::Status> call(ArrayRef<Member> Members,
                                 std::deque<Session> &Sessions) {
    const Hardware &Chip = Members.front().One->Chip;
    const absl::StatusOr<Runner *> Emulator =
        Shop.Pool.get(Chip.Target, Chip.Lengths.front());
    std::vector<absl::Status> Problems(Members.size(), Emulator.status());
    std::vector<Loader::Request> Requests;
    for (const Member &Each : Members) {
      Sessions.emplace_back(Each.One.get(), Trusted, Shop);
      Requests.push_back({*Each.One->Calls, Chip.hasFloatAbi()});
    }
    if (!Emulator.ok())
      return Problems;
    std::vector<absl::StatusOr<LoadableCode>> Loaded =
        Shop.Code.load(Requests, Tested, (*Emulator)->symbols(), Plan.Compiles);
    CallQueue Queue(Shop.Pool);
    for (const auto &[Each, Calls, Code, Problem] :
         zip(Members, Sessions, Loaded, Problems)) {
      if (Problem = Code.status(); !Problem.ok())
        continue;
      Calls.Code = std::move(*Code);
      Results[Each.Index].WasCompiled = true;
      if (Results[Each.Index].Features.empty())
        Results[Each.Index].Features = std::move(Calls.Code.Features);
      Problem = Calls.makeCalls(Plan, Queue);
    }
    Queue.flush();
    return Problems;
  }

  /// With \p MayRetry, what goes wrong is run again by itself, on a sound
  /// emulator.
  void runTogether(ArrayRef<Member> Members, bool MayRetry = true,
                   bool WasSuspect = false) {
    std::deque<Session> Sessions;
    const std::vector<absl::Status> Problems = call(Members, Sessions);
    for (const auto &[Each, Calls, Problem] :
         zip(Members, Sessions, Problems)) {
      if (Results[Each.Index].Wrong)
        continue;
      if (Calls.Suspect && MayRetry &&
          (Shop.Pool.dropDamaged() || Members.size() > 1))
        runTogether(Each, /*MayRetry=*/Members.size() > 1,
                    WasSuspect ||
                        (Members.size() > 1 && !Calls.Suspect->Made.isLost()));
      else if (Problem.ok() && !Calls.Suspect && WasSuspect)
        note(Each, declined(Cause::WrongOnlyInBatch));
      else
        note(Each, Problem.ok() ? conclude(Each, Calls) : Problem);
    }
  }

  absl::StatusOr<std::optional<Mismatch>> conclude(const Member &Each,
                                                   Session &Calls) {
    const std::optional<ForbiddenInstruction> &Forbidden = Calls.Code.Forbidden;
    if (Calls.Suspect && (!Forbidden || Forbidden->Unavailable.empty())) {
      // One set is asked for only of a call that has been examined before.
      absl::StatusOr<Mismatch> Found =
          examine(Calls, Tested, Plan.Set.has_value(), &Trusted != &Tested);
      if (Found.ok())
        return std::move(*Found);
      if (!Forbidden)
        return Found.status();
    }
    if (Forbidden)
      return forbidden(*Forbidden);
    RETURN_IF_ERROR(Calls.checkCompared());
    for (const auto &[F, Name] : Each.One->Names)
      for (const auto &[Number, Block] : enumerate(*F))
        if (Calls.Compared.contains(&Block)) {
          SmallBitVector &Blocks = Compared[Each.Index][Name];
          Blocks.resize(F->size());
          Blocks.set(Number);
        }
    return std::nullopt;
  }

  void finish(Execution &Result, const Program &P,
              const Coverage &Blocks) const {
    // A callee's success does not make up for a run that went wrong.
    erase_if(Result.Skipped, [&](const Unjudged &Each) {
      return !hasFailedInSomeWay(Each.Why) && !Each.Function.empty() &&
             Blocks.contains(Each.Function);
    });
    for (const auto &[Name, Own] : Blocks)
      if (const Function *F = Own.all() || Plan.Set || Plan.Turn || Result.Wrong
                                  ? nullptr
                                  : P.module().getFunction(Name);
          F && isWanted(*F))
        if (std::vector<std::string> Unreached = findUnreachedBlocks(
                *F, [&](size_t Number) { return Own[Number]; });
            !Unreached.empty())
          Result.Skipped
              .emplace_back(
                  Unjudged::of(Name, declined(Cause::BlocksUnreached)))
              .Blocks = std::move(Unreached);
    if (all_of(P.module(), std::mem_fn(&Function::isDeclaration)))
      Result.Skipped.push_back(Unjudged::of("", declined(Cause::NoFunction)));
    stable_sort(Result.Skipped, [](const Unjudged &L, const Unjudged &R) {
      return L.Function < R.Function;
    });
  }

  const ArrayRef<const Program *> Programs;
  Workshop &Shop;
  Compiler &Tested, &Trusted;
  const CallPlan &Plan;
  std::vector<Execution> Results;
  std::vector<Coverage> Compared;
  std::vector<Member> Group;
  size_t Instructions = 0;
};
} // namespace

std::vector<Execution> Executor::execute(ArrayRef<const Program *> Programs,
                                         Compiler &Tested,
                                         const CallPlan &Plan) {
  return Run(Programs, Shop, Tested, Trusted ? *Trusted : Tested, Plan).run();
}

std::optional<std::pair<Trial, std::string>>
Executor::replay(Subject &One, Compiler &Tested, const CallPlan &Plan) {
  const unsigned Bits = One.Chip.Lengths.front(),
                 VScale = One.Chip.vscaleAt(Bits);
  Session Calls(&One, Trusted ? *Trusted : Tested, Shop);
  absl::StatusOr<Runner *> Emulator = Shop.Pool.get(One.Chip.Target, Bits);
  const absl::StatusOr<LoadableCode> Code =
      Emulator.ok() ? Shop.Code
                          .load({{*One.Calls, One.Chip.hasFloatAbi()}}, Tested,
                                (*Emulator)->symbols(), Plan.Compiles)
                          .front()
                    : Emulator.status();
  Calls.Reference.KeepsDefaultRounding = Code.ok() && !Code->Helpers.empty();
  std::optional<Trial> Call = Calls.Reference.evaluate(
      Plan.Set.value_or(0), One.dependsOnLength() ? VScale : 1);
  Emulator = Shop.Pool.get(One.Chip.Target, Bits);
  if (!Call || !Code.ok() || !Emulator.ok())
    return std::nullopt;
  Invocation Made = Calls.invocationOf(*Call, Bits, *Code);
  (*Emulator)->run(Made);
  Call->VScale = VScale;
  return std::pair(std::move(*Call), std::move(Made.Block));
}

} // namespace lanefuzz
