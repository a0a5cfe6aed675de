#include "triage/blame/StepChecks.h"

#include "corpus/source/Lowering.h"
#include "triage/blame/DagRun.h"

#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <deque>

using namespace llvm;

namespace lanefuzz {

using Relation = DagTrace::Relation;

namespace {
/// The same lanes before and after a step, with a name for each.
struct Comparison {
  Lanes Before, After;
  std::vector<std::string> Names;

  void add(const Lane &Old, const Lane &New, std::string Name) {
    Before.push_back(Old);
    After.push_back(New);
    Names.push_back(std::move(Name));
  }
};

class Checker {
public:
  Checker(const DagTrace &Trace, NodeValues &Nodes, const Harness &Calls,
          const Trial &Call, unsigned World)
      : Trace(Trace), Calls(Calls), Call(Call) {
    // A bit that is open could be the same in fewer by chance.
    for (const unsigned Variant : seq(World ? 6 : 16))
      Runs.emplace_back(Trace, Nodes, Calls, Call, Variant, World);
  }

  StepCheck check(const DagTrace::Step &Step) {
    StepCheck Found = compareValues(Step);
    for (DagRun &Run : Runs)
      if (const DagRun::Value *Old = Run.valueOf(Step.Old),
          *New = Run.valueOf(Step.New[0]);
          Old && New && Step.Phase != DagPhase::Select) {
        Found.IsAssumed |= Old->IsAssumed;
        Found.Misleads |= New->Misled && !Old->Misled;
        Found.IsMisled |= Old->Misled != 0;
        Found.Belied = Found.Belied ? Found.Belied : Old->Belied;
      }
    return Found;
  }

  StepCheck compareValues(const DagTrace::Step &Step) {
    if (Step.Phase == DagPhase::Select)
      return {};
    const bool IsSame =
        Step.How == Relation::Same || Step.How == Relation::Lowered;
    const bool HasOneType = Step.Old.Term && Step.New[0].Term &&
                            typeOf(Step.Old) == typeOf(Step.New[0]);
    StepCheck Own = IsSame && !HasOneType
                        ? StepCheck()
                        : compare(Step.How, Step.Old, Step.New);
    for (DagRun &Run : Runs)
      if (IsSame && HasOneType)
        Run.inherit(Step.New[0], Step.Old);
    const bool Combines = isCombining(Step.Phase);
    if (Own.Effect == StepEffect::Keeps ||
        (Own.Effect == StepEffect::Unknown && HasOneType) ||
        (!Combines && (!IsSame || HasOneType)))
      return Own;
    // A combine may change bits that no user reads.
    const StepCheck Whole =
        compare(Relation::Same, Step.RootBefore, Step.RootAfter);
    return {Whole.Effect, Own.Detail.empty() ? Whole.Detail : Own.Detail};
  }

  StepCheck checkStart(DagTrace::Value Root, StringRef Actual) {
    const DagRun::Value *Built = Runs[0].valueOf(Root);
    if (!Built || Calls.function().size() != 1 ||
        Actual.size() != Call.Heap.bytes().size())
      return {};
    Lanes Expected = Calls.resultIn(Call.Heap.bytes(), Call.VScale),
          Got = Calls.resultIn(Actual, Call.VScale),
          Mask = Calls.resultIn(Call.Heap.known(), Call.VScale), Given;
    for (const auto &[Number, Held] : Built->Done.Registers)
      append_range(Given, Held);
    if (Given.size() < Expected.size())
      return {};
    Given.resize(Expected.size());
    for (const auto &[Address, Byte] : Built->Done.Bytes)
      if (const uint64_t Offset = Address - Call.Heap.base();
          Offset < Actual.size()) {
        auto Of = [&](StringRef Block) {
          return Lane{APInt(8, Block.bytes_begin()[Offset])};
        };
        Expected.push_back(Of(Call.Heap.bytes()));
        Got.push_back(Of(Actual));
        Mask.push_back(Of(Call.Heap.known()));
        Given.push_back(Byte.second);
      }
    bool IsRight = true, IsActual = true, OpensWrongLane = false,
         Contradicts = false;
    for (const auto &[Right, Wrong, Defined, Own] :
         zip(Expected, Got, Mask, Given)) {
      if (!Defined.Bits.isAllOnes())
        continue;
      const APInt Bits = Own.Bits.zextOrTrunc(Wrong.Bits.getBitWidth());
      IsRight &= Own.Known && Bits == Right.Bits;
      IsActual &= Own.Known && Bits == Wrong.Bits;
      const bool IsOpen = !Own.Known || Own.IsOpenNaN;
      OpensWrongLane |= IsOpen && Right.Bits != Wrong.Bits;
      Contradicts |= !IsOpen && Bits != Right.Bits;
    }
    if (!IsActual && OpensWrongLane && !Contradicts)
      return {StepEffect::Loses,
              "a lane that comes out wrong is no longer defined"};
    return {IsRight == IsActual ? StepEffect::Unknown
            : IsRight           ? StepEffect::Keeps
                                : StepEffect::Changes,
            "the wrong lanes are there as soon as the IR is translated",
            Built->IsAssumed};
  }

private:
  StringRef typeOf(DagTrace::Value Of) const {
    return Trace.Terms[Of.Term].Types[Of.Result];
  }

  static Comparison ofChains(const DagRun &Run, const DagRun::Effects &Old,
                             const DagRun::Effects &New) {
    Comparison Pairs;
    std::set<uint64_t> Addresses;
    for (const DagRun::Effects *Each : {&Old, &New})
      for (const uint64_t Address : make_first_range(Each->Bytes))
        if (!DagRun::isPrivate(Address))
          Addresses.insert(Address);
    for (const uint64_t Address : Addresses)
      Pairs.add(Run.byteAt(Old, Address), Run.byteAt(New, Address),
                formatv("the byte at {0:x}", Address));
    for (const auto &[Number, Held] : Old.Registers)
      if (const auto Other = New.Registers.find(Number);
          Other != New.Registers.end())
        for (const auto &[Before, After] : zip(Held, Other->second))
          Pairs.add(Before, After, "a lane of the result");
    return Pairs;
  }

  std::optional<Comparison> pair(DagRun &Run, Relation How, DagTrace::Value Old,
                                 ArrayRef<DagTrace::Value> New) {
    const DagRun::Value *Before = Run.valueOf(Old),
                        *First = Run.valueOf(New.front()),
                        *Last = Run.valueOf(New.back());
    if (!Before || !First || !Last)
      return std::nullopt;
    Overflows |= First->Done.StoredPastSlot && !Before->Done.StoredPastSlot;
    if (typeOf(Old) == "ch")
      return ofChains(Run, Before->Done, First->Done);
    Lanes After = First->Held;
    if (How == Relation::Split)
      append_range(After, Last->Held);
    else if (How == Relation::Expanded)
      After = {{Last->Held[0].Bits.concat(After[0].Bits),
                After[0].Known && Last->Held[0].Known}};
    Comparison Pairs;
    for (const auto &[Index, Each] :
         enumerate(ArrayRef(Before->Held).take_front(After.size())))
      Pairs.add(Each, After[Index],
                Before->Held.size() > 1 ? "lane " + std::to_string(Index)
                                        : "the value");
    return Pairs;
  }

  StepCheck compare(Relation How, DagTrace::Value Old,
                    ArrayRef<DagTrace::Value> New) {
    Overflows = false;
    std::vector<Comparison> All;
    for (DagRun &Run : Runs) {
      std::optional<Comparison> Pairs = pair(Run, How, Old, New);
      if (!Pairs || (!All.empty() && Pairs->Names != All[0].Names))
        return {};
      All.push_back(std::move(*Pairs));
    }
    StepCheck Found = {StepEffect::Keeps};
    for (const auto &[Index, First] : enumerate(All[0].Before)) {
      // Open bits lie at the top, so all above the lowest are left out.
      unsigned Settled = First.Bits.getBitWidth();
      for (const Comparison &Each : All)
        Settled =
            Each.Before[Index].Known && !Each.Before[Index].IsOpenNaN
                ? std::min(Settled,
                           (Each.Before[Index].Bits ^ First.Bits).countr_zero())
                : 0;
      for (const Comparison &Each :
           ArrayRef(All).take_front(Settled ? All.size() : 0)) {
        const Lane &After = Each.After[Index];
        const APInt Was = First.Bits.trunc(Settled),
                    Is = After.Bits.zextOrTrunc(Settled);
        if (!After.Known || After.IsOpenNaN)
          Found = {StepEffect::Loses,
                   Each.Names[Index] + " is no longer defined"};
        else if (Was != Is)
          return {StepEffect::Changes,
                  formatv("{0} changes from 0x{1} to 0x{2}", Each.Names[Index],
                          toString(Was, 16, false), toString(Is, 16, false))};
      }
    }
    return Overflows
               ? StepCheck{StepEffect::Changes, "it stores past a stack slot"}
               : Found;
  }

  const DagTrace &Trace;
  const Harness &Calls;
  const Trial &Call;
  std::deque<DagRun> Runs;
  bool Overflows = false;
};
} // namespace

std::vector<StepCheck> checkSteps(const DagTrace &Trace, const Harness &Calls,
                                  const Trial &Call, StringRef Actual) {
  NodeValues Nodes(Calls.subject(), Call.VScale, Call.Rounding);
  Checker Values(Trace, Nodes, Calls, Call, /*World=*/0);
  std::vector<StepCheck> Checks;
  Checks.reserve(Trace.Steps.size());
  unsigned Blocks = 0;
  for (const DagTrace::Step &Step : Trace.Steps) {
    Blocks += Step.How == Relation::Start;
    Checks.push_back(!Step.isMark() ? Values.check(Step)
                     : Blocks == 1  ? Values.checkStart(Step.Old, Actual)
                                    : StepCheck());
  }
  return Checks;
}

std::vector<StepCheck> checkStepsAfresh(const DagTrace &Trace,
                                        const Harness &Calls,
                                        const Trial &Call) {
  // A large trace takes seconds for each.
  const unsigned Worlds = std::clamp<size_t>(4000 / Trace.Terms.size(), 1, 8);
  NodeValues Nodes(Calls.subject(), Call.VScale, Call.Rounding);
  std::vector<StepCheck> Checks(Trace.Steps.size());
  for (const unsigned World : seq_inclusive(1U, Worlds)) {
    Checker Values(Trace, Nodes, Calls, Call, World);
    for (const auto &[Step, Check] : zip(Trace.Steps, Checks))
      if (StepCheck Found = Step.isMark() ? StepCheck() : Values.check(Step);
          Check.Effect != StepEffect::Changes &&
          Found.Effect == StepEffect::Changes)
        Check = std::move(Found);
  }
  return Checks;
}

std::optional<Misfit> findMisfit(const DagTrace &Trace,
                                 const DagTrace::Step &Step) {
  static const RE2 OfOneType(
      "add|sub|mul|and|or|xor|[su](div|rem|min|max)|f(add|sub|mul|div)"),
      LaneWise("(any|sign|zero)_extend|truncate|fp_extend|[su]int_to_fp|fp_to_["
               "su]int");
  auto LanesOf = [](const std::string &Type) {
    std::string Lanes;
    occurs(Type, compiled(R"(^((?:nx)?v\d+))"), Lanes);
    return Lanes;
  };
  for (const DagTrace::Birth &Made : Step.AlsoMade) {
    const DagTrace::Term &Node = Trace.Terms[Made.Term];
    for (const DagTrace::Value Each : Node.Operands)
      if (const std::string Type =
              Each.Term ? Trace.Terms[Each.Term].Types[Each.Result] : "";
          Each.Term && (matches(Node.Name, OfOneType)
                            ? Type != Node.Types[0]
                            : matches(Node.Name, LaneWise) &&
                                  LanesOf(Type) != LanesOf(Node.Types[0])))
        return Misfit{
            &Made, formatv("a node {0} of type {1} gets an operand of type {2}",
                           Node.Name, Node.Types[0], Type)};
  }
  return std::nullopt;
}

} // namespace lanefuzz
