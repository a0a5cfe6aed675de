#include "mutators/Mutator.h"

#include "contract/Contract.h"

#include "compat/Ir.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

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

const MutationKind &Mutator::pick(Purpose For, bool MayStart) {
  const unsigned Barred =
      (MayStart ? 0 : MutationKind::Starts) |
      (Sources.PickDonor ? 0 : MutationKind::NeedsDonor) |
      (Sources.Sketches.empty() ? MutationKind::NeedsSketch : 0) |
      (IsAimed ? MutationKind::IsGuess : 0);
  struct Choice {
    const MutationKind *Kind;
    double Weight;
  };
  SmallVector<Choice, MaxMutationKinds> Choices;
  for (const MutationKind &Kind : mutationKinds())
    if (const double Weight = Kind.Weights[static_cast<size_t>(For)];
        Weight > 0 && !(Kind.Traits & Barred))
      Choices.push_back({&Kind, Yields && For == Purpose::Anything
                                    ? Weight * boostOf(*Yields, Kind.index())
                                    : Weight});
  return *Rng.pickWeighted(Choices).Kind;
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

static bool computesOnBytes(const Program &P) {
  bool Found = false;
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F))
      forEachType(I, [&](Type *Ty) { Found |= compat::holdsBytes(Ty); });
  return Found;
}

static Program emptyFunctionBeside(const Program &Sibling) {
  Program Empty = Sibling.emptySibling();
  Empty.Origin.clear();
  FunctionEditor::createEmpty(Empty.module());
  return Empty;
}

std::optional<Program> Mutator::apply(const MutationKind &Kind,
                                      const Program &Parent) {
  // The mutations know numbers and pointers.
  if (!(Kind.Traits & MutationKind::Starts) && computesOnBytes(Parent))
    return std::nullopt;
  Program Candidate = Kind.Traits & MutationKind::Starts
                          ? emptyFunctionBeside(Parent)
                          : Parent.clone();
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
                             Configs,   Intrinsics,          Sources};
  if (!Kind.Apply(Context) || !admits(Candidate, Parent))
    return std::nullopt;
  if (Kind.Then)
    return perhaps(33, mutationNamed(Kind.Then), std::move(Candidate));
  return Candidate;
}

Program Mutator::perhaps(unsigned Percent, const MutationKind &Kind,
                         Program P) {
  std::optional<Program> Changed =
      Rng.percent(Percent) ? apply(Kind, P) : std::nullopt;
  return std::move(Changed ? *Changed : P);
}

Mutant Mutator::grow(const Program &Sibling, Purpose For, unsigned Steps) {
  Mutant Result = {emptyFunctionBeside(Sibling)};
  const MutationKind *Last = nullptr;
  for (unsigned Attempt = 0, Done = 0;
       Done < Steps && Attempt < (Done ? 4 * Steps : FirstAttempts);
       ++Attempt) {
    // Combines look for operations of one sort in a row.
    const MutationKind &Kind =
        Last && Rng.percent(25) ? *Last : pick(For, /*MayStart=*/Done == 0);
    std::optional<Program> Longer = apply(Kind, Result.P);
    if (!Longer || countInstructions(Longer->module()) < 2)
      continue;
    Result = {std::move(*Longer), Done++ ? Result.Kind : &Kind};
    Last = &Kind;
    if (Kind.Traits & MutationKind::Starts)
      break;
  }
  return Result;
}

std::optional<Mutant> Mutator::mutate(const Program &Parent, Purpose For) {
  constexpr unsigned MaxAttempts = 20;
  constexpr size_t Small = 6;
  const size_t Size = countInstructions(Parent.module());
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    // Most of a large parent has nothing to do with why it was picked.
    const bool Shrinks = Size > Small && Rng.below(Size + Small) > 2 * Small &&
                         (For == Purpose::Detail ||
                          (For == Purpose::Anything && Rng.percent(50)));
    const MutationKind &Kind =
        pick(Shrinks ? Purpose::Shrinking : For, /*MayStart=*/true);
    std::optional<Program> Changed = apply(Kind, Parent);
    if (!Changed)
      continue;
    // After opcodes, combines ask most about uses.
    if (For == Purpose::Detail)
      Changed = perhaps(20, mutationNamed("add-use"), std::move(*Changed));
    // Another spelling has other neighbours, and some shapes are two changes
    // away from any that is right.
    const bool IsRespelt = Kind.Traits & MutationKind::KeepsMeaning;
    if (For == Purpose::NearMiss && Rng.percent(IsRespelt ? 85 : 18))
      if (std::optional<Mutant> Further =
              mutate(*Changed,
                     IsRespelt && Rng.percent(70) ? Purpose::Unevenness : For))
        Changed = std::move(Further->P);
    return Mutant{std::move(*Changed), &Kind};
  }
  return std::nullopt;
}

} // namespace lanefuzz
