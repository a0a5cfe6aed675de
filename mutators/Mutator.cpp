#include "mutators/Mutator.h"

#include "contract/Contract.h"
#include "mutators/near/NearMisses.h"
#include "mutators/trees/Tree.h"
#include "support/Shared.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

template <ArrayRef<Operation> (*Table)()>
static bool insertFrom(MutationContext &C) {
  const bool IsScalar =
      C.pickOperand([](Use &) { return true; }) && !C.pickVectorOperand();
  return IsScalar && C.Rng.percent(75) ? insertScalar(C)
                                       : insertOperation(C, Table());
}

constexpr MutationKind Kinds[] = {
    {"insert-instruction", 15, insertFrom<instructionOperations>, 8},
    {"insert-memory", 4, insertFrom<memoryOperations>, 1.5},
    {"insert-call", 1.5, insertFrom<callOperations>, 0.4, 60},
    {"insert-runtime", 0.7, insertFrom<runtimeOperations>, 0.3, 100},
    {"insert-formula", 4, insertFrom<formulaOperations>, 1},
    {"insert-intrinsic", 15, insertFrom<genericIntrinsicOperations>, 4},
    {"insert-target-intrinsic", 6, insertFrom<targetIntrinsicOperations>, 2},
    {"insert-idiom", 7, insertFrom<idiomOperations>, 2},
    {"insert-shuffle", 7, insertFrom<shuffleOperations>, 3},
    {"insert-scalar", 10, insertScalar, 3},
    {"replace", 7, replaceOperation, 6},
    {"delete", 5, deleteOperation, 8},
    {"slice", 5, slice, 4},
    {"rewire", 5, rewireOperand, 7},
    {"mirror", 3, mirror, 3},
    {"add-use", 3, addUse, 4},
    {"later-result", 10, makeLaterResult, 3},
    {"change-constant", 4, changeConstant, 10},
    {"fix-operands", 3, fixOperands, 4},
    {"late-constant", 1.5, makeLateConstant, 5},
    {"change-opcode", 2, changeOpcode, 6},
    {"change-flags", 1.5, changeFlags, 2},
    {"change-type", 10, changeType, 24},
    {"predicate", 1.5, predicate, 1.5},
    {"add-branch", 1.5, addBranch, 0.5, 80},
    {"add-switch", 0.4, addSwitch, 0.1, 80},
    {"add-loop", 1, addLoop, 0.4, 80},
    {"add-cleanup", 0.3, addCleanup, 0.2, 100},
    {"add-assembly-jump", 0.2, addAssemblyJump, 0.05, 80},
    {"add-arguments", 0.4, addArguments, 0.2, 60},
    {"change-configuration", 3, changeConfiguration, 8, 20},
    {"change-attributes", 2, changeAttributes, 3, 70},
    {"shape-frame", 2, shapeFrame, 1, 100},
    {"advance-pointer", 1.5, advancePointer, 2.5, 20},
    {"repeat-function", 0.5, repeatFunction, 0.3, 100},
    {"end-in-call", 0.6, endInCall, 0.4, 80},
    {"add-debug-info", 0.7, addDebugInfo, 0.7, 50},
    {"guess-intrinsic", 10, guessIntrinsic, 1, 5, /*IsGuess=*/true},
    {"splice", 0, splice},
    {"generate", 12, nullptr, 3},
};
static_assert(std::size(Kinds) <= std::tuple_size_v<YieldTable>);
/// generate() uses the rows before this one.
constexpr unsigned InsertionKinds = 10;
constexpr unsigned Splice = std::size(Kinds) - 2,
                   Generate = std::size(Kinds) - 1;

static const MutationKind *rowOf(bool (*Apply)(MutationContext &)) {
  return find_if(Kinds,
                 [&](const MutationKind &Row) { return Row.Apply == Apply; });
}

ArrayRef<MutationKind> mutationKinds() { return Kinds; }

double boostOf(const YieldTable &Yields, unsigned Kind) {
  double Runs = 1, Found = 1;
  for (const Yield &Each : Yields) {
    Runs += static_cast<double>(Each.Runs);
    Found += static_cast<double>(Each.NewCoverage);
  }
  // Until a mutation has had its turn, it counts as average.
  constexpr double Prior = 200;
  const double Average = Found / Runs;
  const double Own =
      (static_cast<double>(Yields[Kind].NewCoverage) + Prior * Average) /
      (static_cast<double>(Yields[Kind].Runs) + Prior);
  return std::clamp(Own / Average, 0.4, 2.0);
}

unsigned Mutator::pickKind(const Program &Parent) {
  // Most of a large parent has nothing to do with why it was picked.
  const size_t Size = countInstructions(Parent.module());
  if (constexpr size_t Small = 6; Size > Small &&
                                  Rng.below(Size + Small) > 2 * Small &&
                                  (StaysNear || Rng.percent(50)))
    return rowOf(Rng.percent(70) ? slice : deleteOperation) - Kinds;
  std::array<MutationKind, std::size(Kinds)> Weighted = std::to_array(Kinds);
  for (const auto &[Kind, Row] : enumerate(Weighted))
    Row.Weight = StaysNear ? Row.NearWeight
                           : Row.Weight * (Yields ? boostOf(*Yields, Kind) : 1);
  return &Rng.pickWeighted(Weighted) - Weighted.data();
}

unsigned costOf(const Module &M) {
  unsigned Cost = 0;
  for (const Function &F : M) {
    Cost += 2 * F.arg_size();
    for (const Instruction &I : instructions(F)) {
      unsigned Widest = 0;
      forEachType(I, [&](Type *Ty) {
        if (Ty->isVectorTy())
          Widest =
              std::max(Widest, lanesOf(Ty) * std::max(bitsOf(Ty), 32U) / 64);
      });
      Cost += 4 + Widest;
    }
  }
  return Cost;
}

bool Mutator::admits(const Program &Candidate, const Program &Parent) {
  // A limit that varies keeps most inputs small, and lets a few grow.
  const unsigned Cost = costOf(Candidate.module());
  if ((Cost > Rng.pick({150U, 250U, 400U}) &&
       Cost > costOf(Parent.module()) + (Cost > 800 ? 40 : 0)) ||
      !Candidate.verify().ok() || !findBreaches(Candidate).empty())
    return false;
  SmallVector<const CallBase *> TargetCalls;
  for (const Function &F : Candidate.module()) {
    if (F.isDeclaration())
      continue;
    if (F.hasFnAttribute(Attribute::StrictFP) &&
        any_of(instructions(F), isRelaxedFloatOperation))
      return false;
    for (const Instruction &I : instructions(F))
      if (callsTargetIntrinsic(I))
        TargetCalls.push_back(cast<CallBase>(&I));
  }
  return (!Accept || Accept(Candidate)) &&
         (!Steer || Steer->allows(Candidate, Rng)) &&
         all_of(TargetCalls, [&](const CallBase *Call) {
           return Intrinsics.isUsable(Candidate, *Call);
         });
}

static void dropDebugInfo(Module &M) {
  NamedMDNode *Flags = M.getModuleFlagsMetadata();
  if (!StripDebugInfo(M) || !Flags)
    return;
  // Named metadata, even an empty list, would cost the mutant its kept passes.
  SmallVector<Module::ModuleFlagEntry> Entries;
  M.getModuleFlagsMetadata(Entries);
  M.eraseNamedMetadata(Flags);
  for (const auto &[Behavior, Key, Setting] : Entries)
    if (Key->getString() != "Debug Info Version")
      M.addModuleFlag(Behavior, Key->getString(), Setting);
}

std::optional<Program> Mutator::apply(const MutationKind &Kind,
                                      const Program &Parent,
                                      const Input *Donor) {
  Program Candidate = Parent.clone();
  // The mutations would leave it stale.
  if (!Candidate.module().named_metadata_empty())
    dropDebugInfo(Candidate.module());
  SmallVector<Function *> Editable;
  for (Function &F : Candidate.module())
    if (FunctionEditor::canEdit(F))
      Editable.push_back(&F);
  if (Editable.empty())
    return std::nullopt;
  MutationContext Context = {Candidate, *Rng.pick(Editable), Rng,
                             Configs,   Intrinsics,          Donor,
                             Favoured};
  if (!Kind.Apply(Context) || !admits(Candidate, Parent))
    return std::nullopt;
  return Candidate;
}

std::optional<Mutator::Mutant> Mutator::reconfigure(const Program &Parent) {
  const MutationKind *Row = rowOf(changeConfiguration);
  std::optional<Program> Changed = apply(*Row, Parent);
  if (!Changed)
    return std::nullopt;
  return Mutant{std::move(*Changed), static_cast<unsigned>(Row - Kinds)};
}

Program Mutator::generate(const Flags &Config, unsigned Operations) {
  Program Result(Config);
  FunctionEditor::createEmpty(Result.module());
  const ArrayRef<MutationKind> Insertions =
      mutationKinds().take_front(InsertionKinds);
  for (unsigned Attempt = 0, Done = 0;
       Done < Operations && Attempt < (Done ? 4 * Operations : FirstAttempts);
       ++Attempt) {
    // A long program also gets branches, loops and flags.
    const MutationKind &Kind =
        Done > 3 && Rng.percent(10)
            ? *rowOf(Rng.pick({addBranch, addLoop, changeFlags, changeFlags,
                               changeAttributes}))
            : Rng.pickWeighted(Insertions);
    if (std::optional<Program> Longer = apply(Kind, Result)) {
      Result = std::move(*Longer);
      ++Done;
    }
  }
  return Result;
}

Program Mutator::generateShape(const Flags &Config) {
  static constexpr MutationKind Rows[] = {
      {"", 10, insertFrom<idiomOperations>},
      {"", 6, insertFrom<formulaOperations>},
      {"", 7, insertFrom<instructionOperations>},
      {"", 7, insertFrom<shuffleOperations>},
      {"", 6, insertScalar},
      {"", 3, insertFrom<memoryOperations>},
      {"", 3, insertFrom<genericIntrinsicOperations>},
      {"", 4, insertFrom<targetIntrinsicOperations>}};
  static constexpr MutationKind Calls[] = {
      {"", 9, chainCall}, {"", 1, insertFrom<instructionOperations>}};
  const bool IsChain = Rng.percent(15);
  const ArrayRef<MutationKind> Table = IsChain ? ArrayRef(Calls) : Rows;
  Program Result(Config);
  FunctionEditor::createEmpty(Result.module());
  for (unsigned Attempt = 0,
                Left = IsChain ? Rng.between(2, 5) : Rng.between(1, 3);
       Left > 0 && Attempt < FirstAttempts; ++Attempt)
    if (std::optional<Program> Longer =
            apply(Rng.pickWeighted(Table), Result)) {
      Result = std::move(*Longer);
      --Left;
    }
  return Result;
}

std::optional<Program>
Mutator::fill(const Flags &Config,
              function_ref<bool(MutationContext &)> Write) {
  const Program Empty(Config);
  Program Made = Empty.clone();
  MutationContext Context = {
      Made,       FunctionEditor::createEmpty(Made.module()),
      Rng,        Configs,
      Intrinsics, nullptr};
  if (!Write(Context) || !admits(Made, Empty))
    return std::nullopt;
  return Made;
}

std::optional<Program> Mutator::generateTree(const Flags &Config) {
  std::optional<Program> Made = fill(Config, writeTree);
  return Made && Rng.percent(30) ? apply({"", 0, changeSink}, *Made)
                                 : std::move(Made);
}

std::optional<Program> Mutator::generate(const Flags &Config,
                                         const Sketch &Shape) {
  std::optional<Program> Made =
      fill(Config, [&](MutationContext &C) { return writeSketch(C, Shape); });
  return Made && Rng.percent(15) ? apply({"", 0, toScalars}, *Made)
                                 : std::move(Made);
}

std::optional<Program> Mutator::guess(const Program &Sibling) {
  Program Empty = Sibling.emptySibling();
  Empty.Origin.clear();
  FunctionEditor::createEmpty(Empty.module());
  // Most guesses are wrong, and would leave their turn to other mutations.
  std::optional<Program> Call;
  for (unsigned Try = 0; !Call && Try < 3; ++Try)
    Call = apply(*rowOf(guessIntrinsic), Empty);
  std::optional<Program> Advancing = Call && Rng.percent(50)
                                         ? apply(*rowOf(advancePointer), *Call)
                                         : std::nullopt;
  return std::move(Advancing ? Advancing : Call);
}

Mutator::Mutant Mutator::mutate(const Program *Parent, const Input *Donor) {
  constexpr unsigned MaxAttempts = 12;
  for (unsigned Attempt = 0; Parent && Attempt < MaxAttempts; ++Attempt) {
    const unsigned Kind = Donor && Attempt < 2 ? Splice : pickKind(*Parent);
    if (Kind == Generate)
      break;
    if (Kinds[Kind].IsGuess) {
      if (std::optional<Program> Call = IsAimed ? std::nullopt : guess(*Parent))
        return {std::move(*Call), Kind};
      continue;
    }
    std::optional<Program> Changed = apply(Kinds[Kind], *Parent, Donor);
    if (!Changed)
      continue;
    // After opcodes, combines ask most about uses. So each variant of a shape
    // is worth trying with more of them.
    std::optional<Program> Shared = StaysNear && Rng.percent(20)
                                        ? apply(*rowOf(addUse), *Changed)
                                        : std::nullopt;
    return {std::move(Shared ? *Shared : *Changed), Kind};
  }
  // A compiler takes longer to set up for new flags than to compile with them.
  if (!Lately || Rng.percent(12))
    Lately = Configs.pick(Rng);
  Program Fresh = generate(*Lately, Rng.between(1, 3));
  std::optional<Program> Scalar =
      Rng.percent(15) ? apply({"", 0, toScalars}, Fresh) : std::nullopt;
  return {std::move(Scalar ? *Scalar : Fresh), Generate};
}

} // namespace lanefuzz
