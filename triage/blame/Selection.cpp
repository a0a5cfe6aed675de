#include "triage/blame/Selection.h"

#include "execution/Mismatch.h"
#include "ir/MainOperations.h"
#include "support/Pattern.h"
#include "triage/blame/DagSteps.h"
#include "triage/blame/StepNames.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace lanefuzz {

/// A pseudo instruction has the name of the real one in its own.
static bool standsFor(StringRef Made, StringRef Opcode) {
  return Made == Opcode ||
         (Made.consume_front("Pseudo") && Made.starts_with(Opcode));
}

static const DagTrace::Edit *lastMaking(StringRef Opcode,
                                        ArrayRef<DagTrace::Edit> Edits) {
  for (const DagTrace::Edit &Each : reverse(Edits))
    if (standsFor(Each.Opcode, Opcode))
      return &Each;
  return nullptr;
}

/// What else the function has made among \p All tells its inlined helpers
/// apart.
static void nameMaker(Blame &Fault, const DagTrace::Edit &Made,
                      ArrayRef<DagTrace::Edit> All) {
  nameEditor(Fault, Made.Stack);
  Fault.Made = {Made.Opcode};
  for (const DagTrace::Edit &Each : All)
    if (Each.Pass == Made.Pass && makerOf(Each.Stack) == makerOf(Made.Stack) &&
        !is_contained(Fault.Made, Each.Opcode))
      Fault.Made.push_back(Each.Opcode);
}

Blame blameSelection(const DagTrace &Trace, const DagTrace::Step &End,
                     const Program &P, bool IsAssumed) {
  Blame Fault = describeStep(Trace, End, P);
  static const RE2 Routine(
      R"((?i).*(constant\w*|address|index|::ret\w*|ptrue|_cast|nvcast)|splat_vector|undef|poison|vscale|bitcast|copy\w+|tokenfactor|entrytoken|register|\w+_subvector|assert\w+|valuetype|set[a-z]{1,3}|v?select)");
  SetVector<unsigned> Terms;
  Terms.insert(End.Old.Term);
  std::set<std::string> Nodes;
  for (size_t Next = 0; Next < Terms.size(); ++Next) {
    const DagTrace::Term &Node = Trace.Terms[Terms[Next]];
    if (Node.Name == "setcc" || !matches(Node.Name, Routine))
      Nodes.insert((is_contained(Node.Traits, "packed") ? "packed " : "") +
                   Node.Name);
    for (const DagTrace::Value Each : Node.Operands)
      Terms.insert(Each.Term);
  }
  const SetVector<StringRef> Chosen(Trace.Selected.begin(),
                                    Trace.Selected.end());
  Fault.After = join(Chosen.getArrayRef().take_front(12), "\n") + "\n";
  Fault.Sureness = Confidence::Likely;
  Fault.Evidence =
      IsAssumed ? "No step is seen to change the result before selection, "
                  "though some nodes could not be evaluated."
                : "The result is still right when instructions are selected, "
                  "and these are chosen.";
  Fault.Place = formatv("the patterns of {0} for {1}", backendOf(P.Config).Name,
                        join(mainFamilies(P), ", "));
  if (!Chosen.empty() && all_of(Chosen, [&](StringRef Opcode) {
        return lastMaking(Opcode, Trace.ByHand);
      })) {
    nameMaker(Fault, *lastMaking(Chosen.back(), Trace.ByHand), Trace.ByHand);
    return Fault;
  }
  if (Nodes.size() <= 3 && !Nodes.empty())
    Fault.Function = "the pattern for " + join(Nodes, " and ");
  // A plain node has a pattern for each type, and each may be wrong by
  // itself.
  if (!IsAssumed && Nodes.size() == 1 && Nodes.begin()->starts_with("packed"))
    Fault.Rewrite = Fault.Function + " of " + backendOf(P.Config).Name.str();
  return Fault;
}

/// LLVM's name for the instruction that is printed as \p Text. The harness and
/// the loader may have changed its operands.
static std::string opcodeOf(const Retrial &Again, StringRef Text) {
  Input In = Again.P.toInput();
  In.Config.set("asm-show-inst");
  const std::string Assembly =
      replaceAll(Again.Tools.Tested.compile(In, {.KeepOutput = true}).Output,
                 compiled("[ \t]+"), " ");
  std::string Opcode;
  for (const StringRef Start : {Text, Text.split(' ').first})
    if (occurs(Assembly,
               RE2("\n " + RE2::QuoteMeta(Start.str()) +
                   R"( [^<]*<MCInst #\d+ (\w+))"),
               Opcode))
      break;
  return Opcode;
}

static std::string backendAndModeOf(const Program &P) {
  return " of " + backendOf(P.Config).Name.str() + modeOf(P);
}

/// Adds to \p Fault the pattern that has made \p Opcode or, if that took a node
/// of the backend and \p IsForbidden, who made the node.
static Blame blamePattern(Blame Fault, const DagTrace &Trace, StringRef Opcode,
                          const Program &P, bool IsForbidden) {
  Fault.Function = "the pattern that selects " + Opcode.str();
  Fault.Place = Fault.Function + backendAndModeOf(P);
  const auto Match = find_if(Trace.ByPattern, [&](const DagTrace::Match &Each) {
    return standsFor(Each.Opcode, Opcode);
  });
  if (Match == Trace.ByPattern.end())
    return Fault;
  Fault.Function += " for " + Match->Node;
  if (!IsForbidden)
    return Fault;
  if (Blame Maker = Match->Stack.empty()
                        ? Blame()
                        : describeMaking(Trace, Match->Node, Match->Stack, P);
      Maker.isKnown()) {
    Maker.Sureness = Fault.Sureness;
    Maker.Evidence = formatv("Its {0} becomes {1}, which is not allowed here.",
                             Match->Node, Opcode);
    return Maker;
  }
  Fault.Rewrite = Fault.Function + " on " + Match->Type + backendAndModeOf(P);
  return Fault;
}

static Blame blameInstruction(const Retrial &Again, const DagTrace &Trace,
                              const Diagnosis &Found) {
  std::string Text;
  const std::string Opcode =
      occurs(Found.Log, compiled("(?:SIGILL at|Wrong:) `([^`]+)`"), Text)
          ? opcodeOf(Again, Text)
          : "";
  if (Opcode.empty())
    return {};
  const std::string Where = backendAndModeOf(Again.P);
  const bool IsSelected = any_of(
      Trace.Selected, [&](StringRef Each) { return standsFor(Each, Opcode); });
  Blame Fault = {.In = IsSelected ? Stage::Selection : Stage::MachinePass,
                 .Sureness = Confidence::Likely,
                 .Pass = usesGlobalIsel(Again.P.Config) ? "InstructionSelect"
                                                        : "SelectionDAGISel",
                 .After = Opcode + "\n",
                 .Evidence = "It makes the instruction `" + Text + "`."};
  const ArrayRef<DagTrace::Edit> Edits =
      IsSelected ? Trace.ByHand : Trace.Edits;
  const DagTrace::Edit *Made = lastMaking(Opcode, Edits);
  // Otherwise it is the operands that are not allowed.
  const bool IsForbidden =
      Found.LacksFeature || StringRef(Where).ends_with("streaming");
  if (!Made || !IsForbidden)
    return IsSelected ? blamePattern(std::move(Fault), Trace, Opcode, Again.P,
                                     IsForbidden)
                      : Blame();
  Fault.Pass = Made->Pass;
  nameMaker(Fault, *Made, Edits);
  Fault.Place = makerOf(Made->Stack) + Where + ", making " + Opcode;
  Fault.Site = siteOf(Made->Stack, modeOf(Again.P));
  Fault.Rewrite = Fault.Place;
  return Fault;
}

/// The step that turns a generic access into one of the backend, if only one
/// function takes such steps.
static Blame blameAccess(const DagTrace &Trace, const Program &P) {
  static const RE2 Generic(R"([a-z_]*(load|store|gather|scatter))"),
      Own(R"(llvm\..*|.*::.*)");
  Blame Fault;
  for (const DagTrace::Step &Step : Trace.Steps)
    for (const DagTrace::Birth &Made : Step.AlsoMade)
      if (const DagTrace::Term &Node = Trace.Terms[Made.Term];
          matches(Trace.Terms[Step.Old.Term].Name, Generic) &&
          matches(Node.Name, Own) && is_contained(Node.Types, "ch")) {
        Blame Next = describeStep(Trace, Step, P, &Made);
        if (Fault.isKnown() && Fault.Function != Next.Function)
          return {};
        Fault = std::move(Next);
        Fault.Sureness = Confidence::Likely;
        Fault.Evidence = "This step makes an access that needs aligned "
                         "elements out of one that does not.";
      }
  return Fault;
}

bool isIllegal(const Diagnosis &Found) {
  return Found.LacksFeature ||
         StringRef(Found.Title)
             .starts_with(nameOf(Symptom::IllegalInstruction));
}

Blame blameTrap(const Retrial &Again, const Diagnosis &Found) {
  const bool IsMisaligned =
      StringRef(Found.Title).starts_with(nameOf(Symptom::MisalignedElement));

  const std::optional<DagTrace> Trace =
      (IsMisaligned || isIllegal(Found)) && Again.Tools.isLinkedTheSubject()
          ? traceOf(Again.P, Again.Tools)
          : std::nullopt;
  return !Trace         ? Blame()
         : IsMisaligned ? blameAccess(*Trace, Again.P)
                        : blameInstruction(Again, *Trace, Found);
}

} // namespace lanefuzz
