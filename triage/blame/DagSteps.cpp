#include "triage/blame/DagSteps.h"

#include "execution/harness/Subject.h"
#include "ir/FastMath.h"
#include "ir/MainOperations.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "support/VectorTypes.h"
#include "triage/blame/Selection.h"
#include "triage/blame/StepChecks.h"
#include "triage/blame/StepNames.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

using Answer = Retrial::Answer;
using Relation = DagTrace::Relation;

/// For a step that is only suspected.
static Blame withoutIdentity(Blame Fault) {
  Fault.Rewrite = Fault.Site = "";
  return Fault;
}

/// The function of the translator that takes the last main operation of \p P.
static std::string translatorOf(const Program &P, StringRef Pass) {
  const std::vector<const Instruction *> Main = mainOperations(P);
  const Instruction *Last = Main.empty() ? nullptr : Main.back();
  for (const Instruction &I : instructions(*firstBodyOf(P)))
    Last = is_contained(Main, &I) ? &I : Last;
  const std::string Start =
      Pass.str() + (Pass == "IRTranslator" ? "::translate" : "::visit");
  if (!Last || Last->isTerminator())
    return Pass == "IRTranslator" ? "" : "getCopyToParts";
  if (isa<IntrinsicInst>(Last))
    return Start +
           (Pass == "IRTranslator" ? "KnownIntrinsic" : "IntrinsicCall");
  switch (Last->getOpcode()) {
#define HANDLE_INST(Number, Opcode, Class)                                     \
  case Number:                                                                 \
    return Start + #Opcode;

#include "llvm/IR/Instruction.def"
  default:
    return "";
  }
}

static bool computesOnBFloat(const Program &P) {
  bool Found = false;
  for (const Instruction &I : instructions(*firstBodyOf(P)))
    forEachType(I,
                [&](Type *Ty) { Found |= Ty->getScalarType()->isBFloatTy(); });
  return Found;
}

namespace {
class Suspects {
public:
  Suspects(const Retrial &Again, const DagTrace &Trace)
      : Again(Again), Trace(Trace) {}

  /// The first step that is seen to be wrong in \p Checks. Those are on \p
  /// Values.
  Blame findWrong(ArrayRef<StepCheck> Checks, StringRef Values, bool AreReal) {
    for (const auto &[Step, Check] : enumerate(Checks)) {
      if (const std::optional<Misfit> Bad =
              findMisfit(Trace, Trace.Steps[Step]);
          Bad && withoutStep(Step) != Answer::Wrong)
        return blame(Step, Confidence::Likely,
                     "In this step, " + Bad->Detail + ".", Bad->Node);
      if (Check.Effect != StepEffect::Changes ||
          Trace.Steps[Step].How == Relation::End ||
          (withoutStep(Step) == Answer::Wrong && !goesOn(Step)))
        continue;
      if (Blame Earlier = findBrokenPromise(Checks, Step); Earlier.isKnown())
        return Earlier;
      // The values are the real ones if the DAG as built has the right result
      // on them.
      const bool WasRight =
          Step == 0 ||
          (Checks.front().Effect == StepEffect::Keeps && !Check.IsAssumed) ||
          withoutStep(Step) == Answer::Right;
      return blame(
          Step, AreReal && WasRight ? Confidence::Certain : Confidence::Likely,
          "On " + Values.str() + ", " + Check.Detail + ".");
    }
    return {};
  }

  /// All of this evidence rests on having seen the later steps.
  Blame findLikely(ArrayRef<StepCheck> Checks) {
    std::optional<size_t> Loses, Needed, End;
    for (const size_t Step : seq(Checks.size()))
      if (Trace.Steps[Step].How == Relation::End)
        End = End ? End : Step;
      else if (!Loses && Checks[Step].Effect == StepEffect::Loses &&
               withoutStep(Step) != Answer::Wrong)
        Loses = Step;
    const bool EndsRight = End && Checks[*End].Effect == StepEffect::Keeps;
    // A step before the one at fault may be needed too, to lead up to it. One
    // after it is not.
    for (const size_t Step : reverse(seq(Loses.value_or(0), Checks.size())))
      if (!Needed && Checks[Step].Effect != StepEffect::Keeps &&
          (!Loses || Step == Loses ||
           Trace.Steps[Step].How != Relation::Lowered) &&
          withoutStep(Step) == Answer::Right)
        Needed = Step;
    if (Loses && !EndsRight &&
        (!Needed || Needed == Loses ||
         (End && Checks[*End].Effect == StepEffect::Loses)))
      return blame(*Loses, Confidence::Likely,
                   "After this step, " + Checks[*Loses].Detail + ".");
    if (Needed) {
      const Blame Fault = blame(*Needed, Confidence::Likely,
                                "The code is right without this step, and "
                                "wrong without any later one.");
      // Without the lowering of such a node, other code takes over for a great
      // many programs.
      static const RE2 Commonplace(
          R"((?i)build_vector|concat_vectors|(insert|extract)_\w+|vector_shuffle|\w+_vector|setcc|v?select|\w+_extend\w*|truncate|add|sub|mul|and|or|xor|shl|sr[al]|load|store|bitcast|br\w*|.*::.*)");
      return Fault.In == Stage::Combine ||
                     !matches(Fault.Matched.front(), Commonplace)
                 ? Fault
                 : withoutIdentity(Fault);
    }
    return EndsRight ? blameSelection(Trace, Trace.Steps[*End], Again.P,
                                      Checks[*End].IsAssumed)
                     : Blame();
  }

private:
  /// Whether the next step puts the same node for another. Leaving out only one
  /// of the two proves nothing.
  bool goesOn(size_t Step) const {
    return Step + 1 < Trace.Steps.size() && !Trace.Steps[Step + 1].isMark() &&
           Trace.Steps[Step + 1].New[0].Term == Trace.Steps[Step].New[0].Term;
  }

  Answer withoutStep(size_t Step) {
    constexpr size_t MaxTried = 60;
    const uint64_t Key = Trace.Steps[Step].Key;
    if (!Key || stopRequested() ||
        (!Tried.contains(Key) && Tried.size() >= MaxTried))
      return Answer::CannotTell;
    const auto [Known, IsNew] = Tried.try_emplace(Key);
    if (IsNew)
      Known->second = Again.run("", Key);
    return Known->second;
  }

  /// A step that changes a value may only have trusted what an earlier one, or
  /// an analysis, had promised.
  Blame findBrokenPromise(ArrayRef<StepCheck> Checks, size_t Trusting) {
    const std::string Victim = makerOf(Trace.Steps[Trusting].Stack);
    if (const unsigned Term = Checks[Trusting].Belied) {
      const std::string &Node = Trace.Terms[Term].Name;
      Blame Fault = blame(Trusting, Confidence::Likely,
                          "A value of " + Node +
                              " belies its known bits or its sign bits, and " +
                              Victim + " then changes a value.");
      Fault.Callers = {Fault.Function};
      Fault.Function = Node.find("::") == std::string::npos
                           ? "SelectionDAG::computeKnownBits"
                           : "computeKnownBitsForTargetNode";
      Fault.Place = Fault.Rewrite = "the known bits of " + Node;
      std::tie(Fault.File, Fault.Line, Fault.Site) = std::tuple("", 0, "");
      Fault.Made = {};
      Fault.Matched = {Node};
      return Fault;
    }
    for (const size_t Step : seq(Checks[Trusting].IsMisled ? Trusting : 0))
      if (Checks[Step].Misleads)
        return blame(Step, Confidence::Likely,
                     "This step gives a select a condition that is not in the "
                     "target's form for booleans, and " +
                         Victim + " relies on that form.");
    return {};
  }

  Blame blame(size_t Step, Confidence Sureness, std::string Evidence,
              const DagTrace::Birth *AtFault = nullptr) const {
    const Program &P = Again.P;
    Blame Fault = describeStep(Trace, Trace.Steps[Step], P, AtFault);
    Fault.Sureness = Sureness;
    Fault.Evidence = std::move(Evidence);
    if (!Trace.Steps[Step].isMark())
      return Fault;
    Fault.Function = translatorOf(P, Fault.Pass);
    // A flag that a reduction has left allows another translation.
    Fault.Place =
        Fault.Pass + ", for " + join(mainFamilies(P), ", ") +
        (any_of(instructions(*firstBodyOf(P)), hasFastMathFlags) ? " with flags"
                                                                 : "");
    // Generic instructions are evaluated on half, so it is the type that has
    // been lost.
    if (Fault.In == Stage::Generic && computesOnBFloat(P)) {
      Fault.Place = Fault.Rewrite = "IRTranslator, taking bfloat for half";
      Fault.Function = "IRTranslator::translate";
      Fault.Evidence += " They are what half gives, as generic types do not "
                        "tell bfloat from that.";
    }
    return Fault;
  }

  const Retrial &Again;
  const DagTrace &Trace;
  std::map<uint64_t, Answer> Tried;
};
} // namespace

std::optional<DagTrace> traceOf(const Program &P, const Toolchain &Tools) {
  Input In = P.toInput();
  In.Config.set("filetype", "obj");
  std::optional<DagTrace> Trace =
      DagTrace::parse(Tools.Tested.compile(In, {.Trace = true}).Output);
  if (!Trace)
    return std::nullopt;
  // What GlobalISel has given up is thrown away.
  auto IsGeneric = [](const DagTrace::Step &Each) {
    return Each.Phase == DagPhase::Generic;
  };
  if (!all_of(Trace->Steps, IsGeneric))
    std::erase_if(Trace->Steps, IsGeneric);
  return Trace;
}

/// A step in the code that passes the arguments and takes the result.
static Blame blameCaller(const Retrial &Again, const Harness &Calls,
                         const Trial &Call) {
  const Program Caller = Calls.buildAlone();
  const std::optional<DagTrace> Trace = traceOf(Caller, Again.Tools);
  if (!Trace)
    return {};
  for (const auto &[Step, Check] :
       zip(Trace->Steps, checkStepsAfresh(*Trace, Calls, Call)))
    if (Check.Effect == StepEffect::Changes) {
      Blame Fault = describeStep(*Trace, Step, Again.P);
      Fault.Sureness = Confidence::Likely;
      Fault.Evidence =
          "The step is in the caller, which loads the arguments and stores the "
          "result, and not in the function's own code. On fresh values, " +
          Check.Detail + ".";
      return Fault;
    }
  return {};
}

Blame blameDagStep(const Retrial &Again, StringRef Function, bool WithCaller) {
  const auto &[P, Call, Tools] = Again;
  const llvm::Function *Wrong = P.module().getFunction(Function);
  const auto One =
      Wrong ? Subject::of(P, *Wrong, Call.Bits) : failure("no function");
  if (!One.ok())
    return {};
  const Harness &Calls = *(*One)->Calls;
  const std::optional<DagTrace> Trace = traceOf((*One)->P, Tools);
  const std::optional<std::pair<Trial, std::string>> Made =
      Tools.Emulators.replay(**One, Tools.Tested, Call);
  if (!Trace || Trace->Steps.empty() || !Made)
    return {};
  Suspects Steps(Again, *Trace);
  const std::vector<StepCheck> Checks =
      checkSteps(*Trace, Calls, Made->first, Made->second);
  const bool IsOneBlock =
      Calls.function().size() == 1 &&
      count_if(Trace->Steps, [](const DagTrace::Step &Each) {
        return Each.How == Relation::Start;
      }) == 1;
  Blame Fault =
      Steps.findWrong(Checks, "the failing arguments", /*AreReal=*/true);
  const size_t Sound = find_if(Checks,
                               [](const StepCheck &Each) {
                                 return Each.Effect == StepEffect::Loses;
                               }) -
                       Checks.begin();
  // With the real values in hand, a step that is wrong only on others is
  // another bug.
  if (!Fault.isKnown() &&
      (!IsOneBlock || Checks.front().Effect != StepEffect::Keeps))
    Fault =
        Steps.findWrong(ArrayRef(checkStepsAfresh(*Trace, Calls, Made->first))
                            .take_front(Sound + 1),
                        "fresh values", /*AreReal=*/false);
  if (Fault.isKnown() || !Trace->IsWhole)
    return Fault;
  Fault = Steps.findLikely(Checks);
  if (Blame InCaller = WithCaller && Fault.Rewrite.empty()
                           ? blameCaller(Again, Calls, Made->first)
                           : Blame();
      InCaller.isKnown())
    return InCaller;
  return Fault;
}

} // namespace lanefuzz
