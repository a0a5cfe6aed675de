#include "execution/harness/Trials.h"

#include "execution/harness/Slots.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include <deque>

using namespace llvm;

namespace lanefuzz {

/// Anywhere in the first half of \p Buffer.
static size_t offsetInto(const Harness::Object &Buffer, ArgumentSource &Source,
                         Align Step = SlotAlignment) {
  return Buffer.Offset +
         Step.value() * Source.below(Buffer.Size / 2 / Step.value());
}

void Trials::passArguments(const Choices &Chosen, Trial &Call,
                           Environment &World, unsigned Everything,
                           ArgumentSource &Source) const {
  const Placement &Places = Chosen.Places;
  const uint64_t Base = Calls.base();
  // The first object has the first region.
  size_t Object = !Places.Objects.empty() && !Places.Objects.front().Owner;
  for (const Harness::Slot &Place : Calls.slots()) {
    if (!Place.Parameter)
      continue;
    const unsigned Number = Place.Parameter->getArgNo();
    Lanes Value = Source.value(*Place.Parameter, Place.Ty);
    if (Place.Ty->isPtrOrPtrVectorTy()) {
      const auto [Usual, Home] = Places.Pointers[Object];
      for (Lane &Each : Value) {
        const size_t Offset =
            Place.Ty->isVectorTy()
                ? offsetInto(
                      Places.Objects[Object], Source,
                      std::max(
                          SlotAlignment,
                          Calls.function().getParamAlign(Number).valueOrOne()))
                : Usual;
        constexpr size_t Unmapped = 3 << 20;
        Each = Places.Unused.contains(Offset)
                   ? Lane{APInt(64, Base + Unmapped)}
                   : Lane{APInt(64, Base + Offset), true,
                          static_cast<unsigned>(Home + 1)};
      }
      ++Object;
    }
    if (Calls.aims().Addresses.contains(Place.Parameter) &&
        Place.Ty->isIntOrIntVectorTy() && widthOf(Place.Ty) >= 32)
      for (Lane &Each : Value)
        Each.Bits = APInt(64, Base + offsetInto(Places.Objects.front(), Source))
                        .zextOrTrunc(widthOf(Place.Ty));
    for (auto Each = Chosen.Inputs.Arguments.lower_bound({Number, 0});
         Each != Chosen.Inputs.Arguments.end() && Each->first.first == Number;
         ++Each)
      Value[Each->first.second].Bits = Each->second;
    Calls.put(Call.Heap, Everything, Place, Value,
              [&](unsigned Width) { return Source.randomBits(Width); });
    append_range(Call.Arguments[Number], Value);
  }
  for (const auto &[Address, Element] : Chosen.Inputs.Memory)
    Call.Heap.store({APInt(64, Address), true, Everything}, Element.first,
                    Lane{Element.second}, Align());
  if (!Calls.stateOffset())
    return;
  const size_t Side = Chip.HasState ? Chip.bitsAt(Chosen.VScale) / 8 : 0;
  World.State.Bytes.resize(TilesOffset + Side * Side);
  for (char &Byte :
       MutableArrayRef(World.State.Bytes.data(), World.State.Bytes.size())
           .drop_front(TableOffset))
    Byte = static_cast<char>(Source.below(256));
  Call.Heap.write(
      {APInt(64, Base + Calls.stateOffset()), true, Everything},
      {World.State.Bytes, std::string(World.State.Bytes.size(), '\xFF')},
      Align());
}

bool Trials::run(Environment World, Trial &Call, unsigned Everything,
                 Environment *After) {
  const MaybeLanes Result =
      Reference.run(Calls.function(), Call.Arguments, World);
  MetDeadSlot |= World.Heap.hasMetDeadSlot();
  if (!Result)
    return false;
  ArrayRef<Lane> Rest = *Result;
  for (const Harness::Slot &Place : Calls.slots()) {
    if (Place.Parameter)
      break;
    const unsigned Count = countLanes(Place.Ty, Call.VScale);
    Calls.put(World.Heap, Everything, Place, Rest.take_front(Count).vec());
    Rest = Rest.drop_front(Count);
  }
  if (Chip.Mode & TilesMode) {
    // A function that shares only ZT0 may leave anything in ZA.
    std::string Known(World.State.Bytes.size(),
                      useOfState(Calls.function(), StatePart::Tiles) ==
                              StateUse::Shared
                          ? '\xFF'
                          : '\0');
    std::fill_n(Known.begin(), TilesOffset, '\0');
    std::fill(Known.begin() + TableOffset, Known.begin() + TilesOffset,
              Chip.Mode & TableMode ? '\xFF' : '\0');
    World.Heap.write(
        {APInt(64, Calls.base() + Calls.stateOffset()), true, Everything},
        {World.State.Bytes, Known}, Align());
  }
  if (After) {
    After->Choice = World.Choice;
    Call.Flags = World.Flags;
    Call.Entered = std::move(World.Entered);
  }
  return true;
}

std::optional<Trial> Trials::make(const Choices &Chosen) {
  const Function &F = Calls.function();
  const DataLayout &Layout = F.getParent()->getDataLayout();
  const Placement &Places = Chosen.Places;
  const auto Source =
      std::make_shared<ArgumentSource>(Calls.aims(), Chosen.Set, Chosen.VScale);
  auto Draw = [Source, &Calls = Calls, Set = Chosen.Set,
               Bits = Layout.getPointerSizeInBits()](Type *Ty) {
    auto Address = [&] {
      return APInt(64,
                   Calls.base() + offsetInto(Calls.objects().front(), *Source));
    };
    if (Ty->isPointerTy())
      return Lane{Address(), true, 1};
    if (Calls.aims().LoadsAddresses && Ty->isIntegerTy(Bits) &&
        Source->below(4) < (Set % 2 ? 2 : 4))
      return Lane{Address().trunc(Bits)};
    return Lane{Source->element(Ty)};
  };
  Trial Call = {Chosen.Set,
                Chosen.VScale,
                std::vector<Lanes>(F.arg_size()),
                Memory(Layout, Places.Size, Draw, Calls.base()),
                Places.Objects,
                Places.ClosedPage,
                Places.IsFenced,
                Reference.rounding()};
  if (Call.Rounding == RoundingMode::Dynamic)
    Call.Rounding = static_cast<RoundingMode>(
        KeepsDefaultRounding ? 1 : (1 + Chosen.Set + Chosen.Set / 4) % 4);
  Environment World(Chosen.VScale, Call.Heap);
  World.Oracle = Oracle;
  World.Rounding = Call.Rounding;
  World.OnStep = Chosen.OnStep;
  // One set waits for a long loop.
  World.Budget *= Chosen.Set == 8 ? 50 : 1;
  const bool MayAlias =
      none_of(F.args(), std::mem_fn(&Argument::hasNoAliasAttr));
  for (const Harness::Object &Each : Places.Objects) {
    const unsigned Region = Call.Heap.addRegion(Each.Offset, Each.Size);
    World.Globals[Each.Owner] = {APInt(64, Calls.base() + Each.Offset), true,
                                 Region};
    if (MayAlias || !Each.Owner)
      Call.Heap.expose(Region);
  }
  const unsigned Everything = Call.Heap.addRegion(0, Places.Size);
  passArguments(Chosen, Call, World, Everything, *Source);
  Call.Heap.startProgram();

  Environment Asked(Chosen.VScale, Call.Heap);
  if (!run(World, Call, Everything, &Asked))
    return std::nullopt;
  // What one run has made up must be there from the start in the others.
  auto Rerun = [&](LengthChoice Choice) {
    Call.Heap.rewind();
    Environment Again = World;
    Again.OnStep = nullptr;
    Again.Choice = Choice;
    Again.Budget *= 2;
    return run(Again, Call, Everything);
  };
  if (Asked.Choice.WasAsked) {
    const Memory Greedy = Call.Heap;
    if (Asked.Choice.MostRead > 1 || !Rerun({.IsEven = true}))
      return std::nullopt;
    Call.Heap.agreeWith(Greedy);
  } else if (Asked.Choice.MostRead > 1) {
    for (int Pass = 0; Pass < 2; ++Pass) {
      Call.Alternatives.clear();
      for (uint64_t Limit = 1; Limit < Asked.Choice.MostRead; Limit *= 2) {
        if (!Rerun({.ReadLimit = Limit}))
          return std::nullopt;
        Call.Alternatives.push_back(Call.Heap);
      }
    }
    if (!Rerun({}))
      return std::nullopt;
  }
  Call.HasKnownEffect =
      Call.Heap.hasKnownChange() || Call.Flags.Raised & Call.Flags.Known;
  return Call;
}

const std::vector<std::pair<unsigned, ChosenInputs>> &
Trials::steeredAt(unsigned VScale) {
  const auto [Found, IsNew] = Steered.try_emplace(VScale);
  if (!IsNew)
    return Found->second;
  constexpr unsigned MaxRuns = 80, MaxTries = 4;
  using Way = std::pair<const Instruction *, unsigned>;
  std::set<Way> Taken;
  std::map<Way, unsigned> Tries;
  struct Attempt {
    unsigned Set;
    ChosenInputs Inputs;
    std::optional<Way> Goal;
  };
  std::deque<Attempt> Waiting = {{0}, {3}};
  Random Rng(VScale);
  for (unsigned Run = 0; Run < MaxRuns && !Waiting.empty();
       Waiting.pop_front()) {
    const Attempt Next = Waiting.front();
    if (Next.Goal && Taken.contains(*Next.Goal))
      continue;
    ++Run;
    std::set<Way> Went, Aimed;
    auto OnStep = [&](const Instruction &I, const ValuesSoFar &Now) {
      const unsigned Ways = countWays(I);
      if (const std::optional<unsigned> Own =
              Ways ? wayTakenBy(I, Now) : std::nullopt)
        Went.insert({&I, *Own});
      for (unsigned Other = 0; Other < Ways; ++Other)
        if (const Way Goal = {&I, Other};
            !Taken.contains(Goal) && !Went.contains(Goal) &&
            Aimed.insert(Goal).second && ++Tries[Goal] <= MaxTries)
          if (Attempt Further = {Next.Set, Next.Inputs, Goal};
              steer(I, Other, Now, Rng, Further.Inputs))
            Waiting.push_back(std::move(Further));
    };
    if (!make({Next.Set, VScale, Placement::usual(Calls), Next.Inputs, OnStep}))
      continue;
    const size_t Before = Taken.size();
    Taken.merge(Went);
    if (Next.Goal && Taken.size() > Before)
      Found->second.emplace_back(Next.Set, Next.Inputs);
  }
  return Found->second;
}

std::optional<Trial> Trials::evaluate(unsigned Set, unsigned VScale) {
  const auto [Kind, Variant] = ArgumentSource::specialSetOf(Set);
  Choices Chosen = {Set, VScale, Placement::usual(Calls)};
  if (Kind == ArgumentSource::Special::Steered) {
    const auto &Inputs = steeredAt(VScale);
    if (Inputs.empty())
      return std::nullopt;
    std::tie(Chosen.Set, Chosen.Inputs) = Inputs[Variant % Inputs.size()];
    // The code behind a guard needs as many kinds of data as any other.
    if (const size_t Round = Variant / Inputs.size())
      Chosen.Set = ArgumentSource::setBehindGuard(Calls.aims(), Round);
  }
  std::optional<Trial> Call = make(Chosen);
  if (Call && Kind == ArgumentSource::Special::Placed) {
    std::optional<Placement> Exact = Placement::exact(Calls, *Call, Variant);
    if (!Exact)
      return std::nullopt;
    Chosen.Places = std::move(*Exact);
    Call = make(Chosen);
  }
  if (Call)
    Call->Set = Chosen.Set;
  return Call;
}

bool Trials::isSurelyUndefined() const {
  // With nothing to choose by, every call accesses the same slot.
  return MetDeadSlot && all_of(Calls.subject().module(), [](const Function &F) {
           return F.size() <= 1 &&
                  none_of(instructions(F), [](const Instruction &I) {
                    const auto *Call = dyn_cast<IntrinsicInst>(&I);
                    return isa<SelectInst, ExtractElementInst,
                               AtomicCmpXchgInst, IntToPtrInst,
                               GetElementPtrInst>(I) ||
                           (Call && !Call->isLifetimeStartOrEnd() &&
                            !is_contained(
                                {Intrinsic::stacksave, Intrinsic::stackrestore},
                                Call->getIntrinsicID()));
                  });
         });
}

} // namespace lanefuzz
