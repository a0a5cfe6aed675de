#include "oracles/Diagnose.h"

#include "codegen/Notes.h"
#include "ir/Families.h"
#include "oracles/Evidence.h"
#include "oracles/ResultNumber.h"
#include "support/Pattern.h"

#include "targets/Backend.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

namespace {
/// What tells this bug from others with the same verdict.
struct Description {
  /// From the message.
  std::string What;
  /// From the stack or the probe.
  std::string Where;
  /// The title, where "What in Where" would read badly.
  std::string Headline;
};

struct Form {
  RE2 Message;
  Verdict Kind;
  Description (*Describe)(const Evidence &);
};
} // namespace

/// "SplitVectorOperand of reduction", if the type legalizer was at work.
static std::string legalizerStep(const Evidence &Facts) {
  const auto [Step, Rest] = Facts.note(note::Legalizing).split(' ');
  return Step.empty()
             ? ""
             : Step.str() + " of " + opcodeFamily(Rest.rsplit(' ').first);
}

static std::string phaseOrPass(const Evidence &Facts) {
  return Facts.note(note::Phase).empty() ? Facts.Pass
                                         : Facts.note(note::Phase).str();
}

/// For a failure that no frame locates.
static std::string stage(const Evidence &Facts) {
  const std::string Step = legalizerStep(Facts);
  return Step.empty() ? phaseOrPass(Facts) : Step;
}

static std::string location(const Evidence &Facts) {
  std::string Culprit = Facts.culprit();
  // A step's own function is one switch over every opcode.
  const StringRef Step = Facts.note(note::Legalizing).split(' ').first;
  if (Culprit.empty() || (!Step.empty() && StringRef(Culprit).ends_with(Step)))
    return stage(Facts);
  return Culprit;
}

static Description byLocation(const Evidence &Facts) {
  return {withoutSpecifics(Facts.Message), location(Facts)};
}

/// The message is the same for every opcode, but each needs its own fix.
static Description byOpcode(const Evidence &Facts) {
  static const RE2 Action(R"(know how to ([a-z ]+?) (?:this|the) )");
  std::string Verb;
  occurs(Facts.Message, Action, Verb);
  const std::string What = "do not know how to " + Verb,
                    Step = legalizerStep(Facts);
  if (Step.empty())
    return {What, location(Facts)};
  const auto [Name, Opcode] = StringRef(Step).split(" of ");
  return {
      What, Step,
      What +
          (Name.ends_with("Result") ? " the result of " : " an operand of ") +
          Opcode.str()};
}

/// LLVM has several messages for this, and which one comes first is chance.
static Description byScalableSize(const Evidence &Facts) {
  return {"fixed size asked of a scalable vector", location(Facts)};
}

static Description byUnselectedNode(const Evidence &Facts) {
  static const RE2 Intrinsic(R"(intrinsic %([\w.]+))");
  static const RE2 Node(
      R"(: (?:0x[0-9a-f]+|t\d+): (\w+)[\w,]* = ([\w:]+|<<[^>]*>>))");
  static const RE2 VectorOperand(
      R"(\n +(?:0x[0-9a-f]+|t\d+): ((?:nx)?v\d+\w+))");
  const std::string Backend = backendOfPass(Facts.Pass).Name.str();
  std::string Type, Opcode;
  if (occurs(Facts.Message, Intrinsic, Opcode))
    return {opcodeFamily(Opcode), Backend,
            "Cannot select " + opcodeFamily(Opcode)};
  if (!occurs(Facts.Message, Node, Type, Opcode))
    return byLocation(Facts);
  if (!StringRef(Type).contains('v'))
    occurs(StringRef(Facts.Printed).split("Cannot select").second,
           VectorOperand, Type);
  // Every lowering makes these nodes, so they reach the selector in as many
  // ways as there are kinds of type. A rarer node lacks a lowering whatever its
  // type.
  static const RE2 Everyday("load|store|bitcast|truncate|(zero|sign|any)_"
                            "extend|setcc|v?select|fp_round|fp_extend|"
                            "(extract|insert)_(subvector|vector_elt)|concat_"
                            "vectors|splat_vector|BUILD_VECTOR");
  std::string What = opcodeFamily(Opcode);
  if (matches(Opcode, Everyday))
    What += " of " + typeFamily(Type);
  return {What, Backend, "Cannot select " + What};
}

static Description byMachineVerifier(const Evidence &Facts) {
  static const RE2 Problem(R"(\*\*\* Bad machine code: (.*) \*\*\*)");
  static const RE2 Banner(R"((?m)^# (?:After|Before) (.*)$)");
  std::string What, After = Facts.Pass;
  occurs(Facts.Printed, Problem, What);
  occurs(Facts.Printed, Banner, After);
  return {withoutSpecifics(What), After,
          "Bad machine code after " + After + ": " + withoutSpecifics(What)};
}

/// A pass of the backend broke the IR. The verifier's first line says how.
static Description byIrVerifier(const Evidence &Facts) {
  return {"broken IR: " +
          withoutSpecifics(StringRef(Facts.Printed).split('\n').first)};
}

static Description byAssertion(const Evidence &Facts) {
  // Where an assertion has a text, that outlives edits to its condition.
  static const RE2 Text(R"re(&&\s*"(.*)"\)?$)re");
  std::string Condition = Facts.Message;
  occurs(Facts.Message, Text, Condition);
  Condition = replaceAll(Condition, R"(" ")", "");
  const bool IsOwn = !Facts.AssertingFunction.empty() &&
                     !isHelperFunction(Facts.AssertingFunction) &&
                     !StringRef(Facts.AssertingFunction).ends_with("operator");
  const std::string Where = IsOwn ? Facts.AssertingFunction : location(Facts);
  // Code that is shared by signed and unsigned operations trips either check.
  static const RE2 Extension("(SIGN|ZERO|ANY)_EXTEND");
  return {withoutSpecifics(replaceAll(Condition, Extension, "EXTEND")), Where,
          "Assertion \"" + Condition + "\" failed" +
              (Where.empty() ? "" : " in " + Where)};
}

/// The first row whose pattern is in the message counts.
static const Form *findForm(StringRef Message) {
  using enum Verdict;
  static const Form Forms[] = {
      {R"(^Do(n't| not) know how to (promote|expand|soften|soft promote|scalarize|split|widen) )",
       LegalizerAbort, byOpcode},
      {R"(Possible incorrect use of \w+::get\w*NumElements|implicitly convert a scalable size|)"
       R"(Invalid size request on a scalable|Request for a fixed|(?i:unroll) a scalable)",
       LegalizerAbort, byScalableSize},
      // One function gives up, whichever part of a call asked it.
      {R"(^Don't know how to legalize this scalable)", LegalizerAbort,
       [](const Evidence &Facts) { return Description{Facts.Message}; }},
      {R"(^(Scalarization of scalable|Cannot (scalarize|expand|currently handle)|Unable to (widen|promote)|)"
       R"(Expanding .* for scalable|Don't know how to|Generating widen|Unsupported library call|)"
       R"(Attempt at an invalid promotion))",
       LegalizerAbort, byLocation},
      {R"(^no libcall available for )", LegalizerAbort,
       [](const Evidence &Facts) {
         return Description{
             "no libcall available for " +
             opcodeFamily(StringRef(Facts.Message).rsplit(' ').second)};
       }},
      {R"(^Cannot select)", CannotSelect, byUnselectedNode},
      {R"(machine code errors)", Verifier, byMachineVerifier},
      {R"(^Broken (function|module) found)", FatalError, byIrVerifier},
      // These assertions name a wrong result number outright.
      {R"(Illegal result number|Invalid result number for the given node|)"
       R"(Cannot use this version of ReplaceAllUsesWith|Cannot replace with this method|)"
       R"(Broken CombineTo call|Replacing one node with another that produces a different number)",
       ResultNumber, byAssertion},
  };
  const Form *Found = find_if(
      Forms, [&](const Form &Row) { return occurs(Message, Row.Message); });
  return Found == std::end(Forms) ? nullptr : Found;
}

static Diagnosis finding(Verdict Kind, const Description &Parts) {
  const std::string Where = Parts.Where.empty() ? "" : " in " + Parts.Where;
  const std::string What = StringRef(Parts.What).rtrim(".!").str();
  std::string Title = Parts.Headline.empty() ? What + Where : Parts.Headline;
  if (!Title.empty())
    Title.front() = toUpper(Title.front());
  return {Kind, nameOf(Kind).str() + ": " + What + Where, Title, What};
}

static Diagnosis unsupported(const Rule &Cited, const Evidence &Facts) {
  return {.Kind = Verdict::Unsupported,
          .Title = Facts.Message,
          .Gist = withoutSpecifics(StringRef(Facts.Message).split(": ").first),
          .Excuse = &Cited};
}

static Diagnosis diagnoseLoop(const Evidence &Facts) {
  SmallVector<StringRef> Opcodes;
  Facts.note(note::Cycle).split(Opcodes, " -> ");
  sort(Opcodes);
  Diagnosis Result = finding(Verdict::Hang, {"loop over " + join(Opcodes, ", "),
                                             Facts.note(note::Phase).str()});
  Result.Title = ("Infinite loop in " + Facts.note(note::Phase) + ": " +
                  Facts.note(note::Cycle))
                     .str();
  return Result;
}

/// Which limit a loop that allocates meets first is chance, and so is the step
/// in which it does. Both verdicts therefore have one signature.
static Diagnosis diagnoseLimit(Verdict Kind, const Evidence &Facts) {
  Diagnosis Result = finding(
      Kind, {Kind == Verdict::Hang ? "does not terminate" : "out of memory",
             phaseOrPass(Facts)});
  Result.Signature =
      finding(Verdict::Hang, {"exhausts time or memory", phaseOrPass(Facts)})
          .Signature;
  if (const StringRef Cycle = Facts.note(note::Inserting); !Cycle.empty())
    Result.Title =
        "Infinite loop in " + phaseOrPass(Facts) + ": " + Cycle.str();
  return Result;
}

static Diagnosis diagnose(const Evidence &Facts) {
  using enum Verdict;
  const StringRef Ending = Facts.Ending;
  if (Ending.empty()) {
    if (Facts.note(note::WrongResult).empty())
      return {};
    Diagnosis Seen = describeWrongResult(Facts.note(note::WrongResult));
    Seen.ProbeOnly = true;
    Seen.Title += " (seen only by the probe)";
    return Seen;
  }
  if (Ending == note::Invalid)
    return {Invalid, "",
            StringRef(Facts.Printed).trim().split('\n').first.str()};
  if (Ending == note::DagLoop)
    return diagnoseLoop(Facts);
  if (Ending == note::CpuLimit)
    return diagnoseLimit(Hang, Facts);
  if (Ending == note::MemoryLimit || Facts.Message.starts_with("out of memory"))
    return diagnoseLimit(OutOfMemory, Facts);

  if (const Rule *Cited =
          Facts.IsAssertion ? nullptr : ruleCitedBy(Facts.Message))
    return unsupported(*Cited, Facts);
  if (const Form *Row = findForm(Facts.Message))
    return finding(Row->Kind, Row->Describe(Facts));
  if (Facts.IsAssertion) {
    Diagnosis Failed = finding(Assertion, byAssertion(Facts));
    const std::string Use = resultBehindAssertion(Facts);
    if (Use.empty())
      return Failed;
    // The place stays in the signature, since any user and producer would do.
    Failed.Signature = finding(ResultNumber, byAssertion(Facts)).Signature;
    Failed.Title =
        describeWrongResult(Use).Title + " in " + byAssertion(Facts).Where;
    Failed.Kind = ResultNumber;
    return Failed;
  }
  // LLVM files some of the legalizer's gaps under usage too.
  if (Ending == note::Usage &&
      !occurs(Facts.Message,
              compiled("(?i)unroll|scalariz|legaliz|widen|split")))
    return unsupported(usageRule(), Facts);
  // LLVM goes on after such an error, so no frame says where it arose.
  if (Ending == note::ErrorReported && !Facts.Message.empty())
    return finding(FatalError, {withoutSpecifics(Facts.Message)});
  if (!Facts.Message.empty())
    return finding(FatalError, byLocation(Facts));
  // Which signal damaged memory leads to is chance.
  return finding(Crash, {Facts.overflowedStack() ? "stack overflow" : "crash",
                         location(Facts)});
}

Diagnosis diagnose(StringRef Log) {
  if (Log.empty())
    return {};
  const Evidence Facts(Log);
  Diagnosis Result = diagnose(Facts);
  Result.Function = Facts.Function;
  Result.Log = Log;
  return Result;
}

} // namespace lanefuzz
