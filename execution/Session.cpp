#include "execution/Session.h"

#include "execution/harness/Difference.h"
#include "store/Cause.h"
#include "support/Process.h"
#include <csignal>
#include <numeric>

using namespace llvm;

namespace lanefuzz {

/// For the length number \p Index. Longer vectors hold more cases in each set.
static std::vector<unsigned> setsOf(const CallPlan &Plan, const Aims &Wanted,
                                    size_t Index) {
  if (Plan.Set)
    return {*Plan.Set};
  std::vector<unsigned> Sets(
      std::max(std::min(Plan.Sets, CallPlan::FewSets + 1), Plan.Sets >> Index));
  std::iota(Sets.begin(), Sets.end(), 0);
  const std::vector<unsigned> Aimed = ArgumentSource::aimedSets(Wanted);
  if (!Plan.Turn)
    append_range(Sets, Aimed);
  const size_t InTurn =
      Plan.Turn ? std::min<size_t>(Aimed.size(), Plan.Sets) : 0;
  for (size_t Draw = 0; Draw < InTurn; ++Draw)
    Sets.push_back(Aimed[(*Plan.Turn + Draw * (Aimed.size() / InTurn + 1)) %
                         Aimed.size()]);
  Sets.push_back(ArgumentSource::Zeros);
  return Sets;
}

absl::Status Session::makeCalls(const CallPlan &Plan, CallQueue &Queue) {
  const Hardware &Chip = One->Chip;
  IsHasty = Plan.IsHasty;
  SmallVector<unsigned> Lengths;
  for (const unsigned Bits : Chip.Lengths) {
    // An emulator may not be able to change its length.
    LET_OR_RETURN(Emulator, Shop.Pool.get(Chip.Target, Bits));
    if (!Chip.Target.hasScalableVectors() || Emulator->vectorBits() == Bits)
      Lengths.push_back(Bits);
  }
  if (Lengths.empty())
    return declined(Cause::VectorLength);
  // A library need not follow the rounding mode.
  Reference.KeepsDefaultRounding = !Code.Helpers.empty();
  // One evaluation serves every length, unless the result depends on that.
  const bool Depends = One->dependsOnLength();
  const size_t Together = Depends ? 1 : Lengths.size();
  for (size_t First = 0, Count = 0; First < Lengths.size(); First += Together)
    for (const unsigned Set : setsOf(Plan, One->Calls->aims(), First)) {
      if (stopRequested())
        return declined(Cause::Interrupted);
      if ((Suspect && !hasRightResult(*Suspect->Expected, Suspect->Made)) ||
          (Set == ArgumentSource::Zeros && !Compared.empty() && !Plan.Set))
        continue;
      std::optional<Trial> Evaluated =
          Reference.evaluate(Set, Depends ? Chip.vscaleAt(Lengths[First]) : 1);
      if (!Evaluated)
        continue;
      WasDefined = true;
      if (Evaluated->HasKnownEffect)
        Compared.insert(Evaluated->Entered.begin(), Evaluated->Entered.end());
      const auto Expected =
          std::make_shared<const Trial>(std::move(*Evaluated));
      for (const unsigned Bits : ArrayRef(Lengths).slice(First, Together))
        Queue.add(*this,
                  {Expected, Set, Bits, invocationOf(*Expected, Bits, Code)});
      // Most wrong code shows early, and a reduction meets much of it.
      if (++Count == CallPlan::FewSets / 2 && Plan.Bits)
        Queue.flush();
    }
  return absl::OkStatus();
}

Invocation Session::invocationOf(const Trial &Expected, unsigned Bits,
                                 const LoadableCode &Of) const {
  GuestCall Setup = One->Chip.setupFor(Expected.Set, Bits);
  Setup.Rounding =
      One->Chip.Target.backend()
          .Emulator.RoundingModes[static_cast<size_t>(Expected.Rounding)];
  Setup.Mode |= IsHasty ? HastyMode : 0;
  Setup.ClosedPage = Expected.ClosedPage;
  Setup.State = One->Calls->stateOffset();
  return Of.invoke(Setup, Expected.Heap.initial());
}

unsigned Session::wrongExceptions(const Trial &Expected,
                                  const Invocation &Made) const {
  // A library has its own ways, and a change of mode sets every flag.
  if (!Code.Helpers.empty() ||
      (Made.Head.Mode & HasStreamingMode && !One->Chip.IsModeForced))
    return 0;
  unsigned Raised = 0;
  for (const auto &[Number, Bit] :
       enumerate(One->Chip.Target.backend().Emulator.ExceptionFlags))
    Raised |= Made.Head.Raised & Bit ? 1 << Number : 0;
  return (Raised ^ Expected.Flags.Raised) & Expected.Flags.Known;
}

bool Session::hasRightResult(const Trial &Expected,
                             const Invocation &Made) const {
  return Made.hasReturned() &&
         !findDifference(*One->Calls, Expected, Made.Block);
}

absl::Status Session::checkCompared() const {
  // Any code is right for a function that is undefined whatever it is given.
  if (!Compared.empty() || (!WasDefined && Reference.isSurelyUndefined()))
    return absl::OkStatus();
  if (WasDefined)
    return declined(Cause::NothingSpecified);
  RETURN_IF_ERROR(Oracle.problem());
  return declined(Cause::AlwaysUndefined);
}

void CallQueue::add(Session &Owner, Session::Call Next) {
  const size_t Size = sizeof(GuestCall) + Next.Made.Block.size();
  if (Bytes + Size > Runner::MaxBlockBytes)
    flush();
  Bytes += Size;
  Waiting.emplace_back(&Owner, std::move(Next));
}

void CallQueue::flush() {
  using Entry = std::pair<Session *, Session::Call>;
  std::map<std::pair<const Machine *, unsigned>, std::vector<Entry *>>
      ByEmulator;
  for (Entry &Each : Waiting)
    ByEmulator[{&Each.first->One->Chip.Target, Each.second.Bits}].push_back(
        &Each);
  SmallPtrSet<const Session *, 4> Endless;
  for (auto &[Key, Own] : ByEmulator) {
    // It would take as long at every length.
    erase_if(Own,
             [&](const Entry *Each) { return Endless.contains(Each->first); });
    std::vector<Invocation> Calls;
    for (Entry *Each : Own)
      Calls.emplace_back(std::move(Each->second.Made)).Head.Ending =
          Invocation::Lost;
    if (const absl::StatusOr<Runner *> Emulator =
            Pool.get(*Key.first, Key.second);
        Emulator.ok() && !Own.empty())
      (*Emulator)->run(Calls);
    for (const auto &[Each, Made] : zip(Own, Calls)) {
      Each->second.Made = std::move(Made);
      if (Each->second.Made.Head.Ending == SIGVTALRM &&
          Endless.insert(Each->first).second)
        Each->first->Suspect = Each->second;
    }
  }
  for (auto &[Owner, Each] : Waiting)
    if (Owner->Suspect ? Owner->hasRightResult(*Owner->Suspect->Expected,
                                               Owner->Suspect->Made) &&
                             !Owner->hasRightResult(*Each.Expected, Each.Made)
                       : !Owner->isRight(*Each.Expected, Each.Made))
      Owner->Suspect = std::move(Each);
  Waiting.clear();
  Bytes = 0;
}

} // namespace lanefuzz
