#include "mutators/Steering.h"

#include "ir/LoneOperation.h"
#include "mutators/Types.h"
#include "targets/Configurations.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

/// There are too many exact forms of an operation to try each, so what is
/// learnt of one also counts for the wider classes that it belongs to.
struct Steering::Keys {
  const Instruction *Operation;
  /// The operation with its types and its configuration.
  uint64_t Exact;
  /// From the widest class to the narrowest.
  std::array<uint64_t, 3> ByLanes;
  std::array<uint64_t, 3> ByElement;
  std::array<uint64_t, 3> ByType;
  /// The operation together with what produces its operands.
  uint64_t WithProducers;
};

static uint64_t operationOf(const Value &V) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&V))
    return stableHash(Call->getIntrinsicID());
  return isa<Constant>(V) ? 0 : V.getValueID();
}

static uint64_t elementClass(Type *Ty) {
  return stableHash(Ty->getScalarType()->getTypeID(),
                    isPowerOf2_32(bitsOf(Ty)) ? bitsOf(Ty) : 0);
}

static uint64_t laneClass(Type *Ty) {
  if (!Ty->isVectorTy())
    return 0;
  const unsigned Lanes = lanesOf(Ty), Size = Lanes * bitsOf(Ty);
  if (Lanes == 1 || !isPowerOf2_32(Lanes))
    return Lanes == 1 ? 1 : 2;
  return 3 + (Size > 128) + (Size > 512) + (Lanes > 16);
}

std::vector<Steering::Keys> Steering::keysOf(const Program &P) {
  std::vector<Keys> All;
  const uint64_t Selector =
      stableHash(P.Config.has("global-isel"), P.Config.get("O") == "0");
  const uint64_t Features =
      stableHash(xxh3_64bits(P.Config.get("mattr")), P.Config.has("mcpu"));
  const Machine &Target = Machine::of(P.Config);
  for (const Function &F : P.module()) {
    for (const Instruction &I : instructions(F)) {
      uint64_t Types = 0, Lanes = 0, Elements = 0, Producers = 0;
      Type *Main = nullptr;
      forEachType(I, [&](Type *Ty) {
        Ty = Ty->isStructTy() && Ty->getNumContainedTypes()
                 ? Ty->getContainedType(0)
                 : Ty;
        Types =
            stableHash(Types, elementClass(Ty),
                       Ty->isVectorTy() ? lanesOf(Ty) : 0, Ty->isScalableTy());
        if (!Ty->isVectorTy())
          return;
        Lanes = stableHash(Lanes, laneClass(Ty), Ty->isScalableTy());
        Elements = stableHash(Elements, elementClass(Ty));
        Main = Main && bitsOf(Main) > 1 ? Main : Ty;
      });
      if (!Main &&
          isa<IntrinsicInst, BinaryOperator, CastInst, AtomicRMWInst>(I)) {
        Main = I.getType();
        Elements = Types;
      }
      if (!Main)
        continue;
      for (const Value *Operand : I.operand_values())
        if (isa<Instruction>(Operand) ||
            (isa<Constant>(Operand) && Operand->getType()->isVectorTy()))
          Producers = stableHash(Producers, operationOf(*Operand));
      const uint64_t Where = stableHash(
          Target.family().Number, Target.isStreaming(), Main->isScalableTy());
      const uint64_t What = stableHash(Where, operationOf(I));
      const uint64_t Narrow = stableHash(What, Lanes, Elements, Selector);
      const uint64_t Kind =
          stableHash(Where, laneClass(Main), elementClass(Main));
      All.push_back(
          {&I,
           stableHash(What, Types, Features, Selector),
           {What, stableHash(What, Lanes), Narrow},
           {stableHash(What, elementClass(Main)),
            stableHash(What, Elements, Features), stableHash(Narrow, 1)},
           {stableHash(Where, laneClass(Main)), Kind,
            stableHash(Kind, Features, Selector)},
           stableHash(What, Kind, Producers, Selector)});
    }
  }
  return All;
}

void Steering::count(uint64_t Key, bool Failed) {
  Tally &Counts = Tallies[Key % Tallies.size()];
  if (Counts.Failures == UINT8_MAX || Counts.Passes == UINT8_MAX)
    Counts = {static_cast<uint8_t>(Counts.Failures / 2),
              static_cast<uint8_t>(Counts.Passes / 2)};
  ++(Failed ? Counts.Failures : Counts.Passes);
}

void Steering::learn(const Keys &Operation, Status Learnt) {
  Status &Known = Statuses[Operation.Exact % Statuses.size()];
  // A form counts once for its classes, however many inputs inherit it.
  if (Known == Status::Untried || Learnt == Status::FailedAlone)
    for (const uint64_t Class : concat<const uint64_t>(
             Operation.ByLanes, Operation.ByElement, Operation.ByType))
      count(Class, Learnt == Status::FailedAlone);
  Known = std::max(Known, Learnt);
}

double Steering::riskOf(const Keys &Operation) const {
  // Each class refines the estimate that the wider one gave.
  auto Estimate = [&](ArrayRef<uint64_t> Classes) {
    double Risk = 0;
    for (const uint64_t Class : Classes) {
      const Tally Counts = Tallies[Class % Tallies.size()];
      Risk = (Counts.Failures + Risk) / (Counts.Failures + Counts.Passes + 1);
    }
    return Risk;
  };
  const Status Known = Statuses[Operation.Exact % Statuses.size()];
  if (Known == Status::FailedAlone)
    return 1;
  const double WithProducers = Estimate(Operation.WithProducers);
  if (Known != Status::Untried)
    return WithProducers;
  return std::max({WithProducers, Estimate(Operation.ByLanes),
                   Estimate(Operation.ByElement), Estimate(Operation.ByType)});
}

bool Steering::holdsKnownFault(const Program &P) const {
  return any_of(keysOf(P), [&](const Keys &Operation) {
    return Statuses[Operation.Exact % Statuses.size()] == Status::FailedAlone;
  });
}

bool Steering::allows(const Program &P, Random &Rng) const {
  // A form that has not been tried may fail in a new way, however many of its
  // kind have failed. One that has been tried gets only a rare second chance.
  constexpr double Harmless = 0.1, ForUntried = 0.3, ForTried = 0.02;
  double Chance = 1;
  for (const Keys &Operation : keysOf(P)) {
    const double Risk = riskOf(Operation);
    const bool IsUntried =
        Statuses[Operation.Exact % Statuses.size()] == Status::Untried;
    if (Risk >= Harmless)
      Chance = std::min(Chance, std::max(IsUntried ? ForUntried : ForTried,
                                         std::pow(1 - Risk, 4)));
  }
  return Rng.fraction() < Chance;
}

void Steering::notePass(const Program &P) {
  for (const Keys &Operation : keysOf(P)) {
    learn(Operation, Status::PassedAmongOthers);
    count(Operation.WithProducers, false);
  }
}

void Steering::noteFailure(const Program &P,
                           function_ref<bool(const Program &)> FailsAlone) {
  std::vector<Keys> Suspects = keysOf(P);
  auto StatusOf = [&](const Keys &Operation) {
    return Statuses[Operation.Exact % Statuses.size()];
  };
  if (any_of(Suspects, [&](const Keys &Each) {
        return StatusOf(Each) == Status::FailedAlone;
      }))
    return;
  stable_sort(Suspects, [&](const Keys &L, const Keys &R) {
    return std::pair(StatusOf(L), -riskOf(L)) <
           std::pair(StatusOf(R), -riskOf(R));
  });
  constexpr unsigned MaxTries = 5;
  for (const Keys &Each : ArrayRef(Suspects).take_front(MaxTries)) {
    if (StatusOf(Each) == Status::PassedAlone)
      continue;
    const std::optional<Program> Lone =
        isolate(P, *Each.Operation, KeptConstants::Immediates);
    const bool Failed = Lone && FailsAlone(*Lone);
    learn(Each, Failed ? Status::FailedAlone : Status::PassedAlone);
    if (Failed)
      return;
  }
  // Those that the input inherited have many passes to outweigh this.
  for (const Keys &Each : Suspects)
    count(Each.WithProducers, true);
}

} // namespace lanefuzz
