#include "triage/blame/Passes.h"

#include "execution/harness/Difference.h"
#include "oracles/Judge.h"
#include "support/Pattern.h"
#include "triage/blame/StepChecks.h"

#include "codegen/probe/Stacks.h"
#include "triage/blame/DagSteps.h"
#include "triage/blame/StepNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

using Answer = Retrial::Answer;

/// The least number above \p Right, and up to \p Wrong, with which \p Format
/// gives wrong code.
static std::optional<int>
findFirstWrong(const Retrial &Again, const char *Format, int Right, int Wrong) {
  auto Run = [&](int Number) {
    return Again.run(formatv(Format, Number).str());
  };
  if (Run(Right) != Answer::Right)
    return std::nullopt;
  while (Wrong - Right > 1) {
    const int Middle = (Right + Wrong) / 2;
    const Answer Got = Run(Middle);
    if (Got == Answer::CannotTell)
      return std::nullopt;
    (Got == Answer::Right ? Right : Wrong) = Middle;
  }
  return Wrong;
}

/// The lines of \p Text that \p Other lacks.
static std::string changedLines(StringRef Text, StringRef Other) {
  constexpr size_t MaxLines = 8;
  const auto Kept = to_vector(split(Other, '\n'));
  std::vector<StringRef> Lines;
  for (const StringRef Line : split(Text, '\n'))
    if (Lines.size() < MaxLines && !is_contained(Kept, Line) &&
        matches(Line, compiled(R"((\d+B)?\s+[^;\s].*)")))
      Lines.push_back(Line.trim());
  return Lines.empty() ? "" : join(Lines, "\n") + "\n";
}

namespace {
struct Dump {
  std::string Pass, Text;
  bool isMachineCode() const { return Text.starts_with("# Machine code"); }
};
} // namespace

/// What -print-after-all has printed in \p Log.
static std::vector<Dump> dumpsIn(StringRef Log) {
  static const RE2 Banner(
      R"(([^\n]*?)(?: \([\w-]+\))?(?: on [^\n]*)? \*\*\*:?[^\n]*\n)");
  std::vector<Dump> Dumps;
  for (StringRef Part : drop_begin(split(Log, "*** IR Dump After ")))
    if (std::string Pass; consumeNext(Part, Banner, Pass))
      Dumps.push_back(
          {Pass, replaceAll(Part.str(),
                            compiled(R"((?m)^(BISECT:.*|lanefuzz:.*|[#;] ?)$)"),
                            "")});
  return Dumps;
}

/// Names the function that has made most of the changes in the pass of \p
/// Fault. Returns whether it has made all.
static bool nameChiefEditor(Blame &Fault, const Retrial &Again) {
  const std::optional<DagTrace> Trace = Again.Tools.isLinkedTheSubject()
                                            ? traceOf(Again.P, Again.Tools)
                                            : std::nullopt;
  if (!Trace)
    return false;
  std::map<std::string, std::vector<const DagTrace::Edit *>> ByEditor;
  for (const DagTrace::Edit &Each : Trace->Edits)
    if (Blame One; Each.Pass == Fault.Pass &&
                   (nameEditor(One, Each.Stack), !One.Function.empty()))
      ByEditor[One.Function].push_back(&Each);
  if (ByEditor.empty())
    return false;
  const std::vector<const DagTrace::Edit *> &Most =
      max_element(ByEditor, [](const auto &L, const auto &R) {
        return L.second.size() < R.second.size();
      })->second;
  nameEditor(Fault, Most.back()->Stack);
  for (const uint64_t Address : Most.back()->Stack)
    for (const LinkedFunction &Code : functionsNamed(
             StringRef(Fault.Function).substr(Fault.Function.rfind(':') + 1)))
      if (Code.Start < Address && Address <= Code.End)
        Fault.EditedAt = Address;
  for (const DagTrace::Edit *Each : Most)
    if (Fault.In == Stage::MachinePass &&
        !is_contained(Fault.Made, Each->Opcode))
      Fault.Made.push_back(Each->Opcode);
  return ByEditor.size() == 1;
}

static Blame describePass(const Retrial &Again, const Dump &Before,
                          const Dump &After) {
  return {.In = After.isMachineCode() ? Stage::MachinePass : Stage::IrPass,
          .Sureness = Confidence::Likely,
          .Pass = After.Pass,
          .Before = changedLines(Before.Text, After.Text),
          .After = changedLines(After.Text, Before.Text),
          .Place = After.Pass + " of " + backendOf(Again.P.Config).Name.str()};
}

/// What the reference makes of \p Function in \p After, beside the program.
/// Unknown if the two do not get the same arguments.
static StepEffect effectOn(const Retrial &Again, const Program &After,
                           StringRef Function) {
  const auto &[P, Call, Tools] = Again;
  if (!After.module().getFunction(Function))
    return StepEffect::Unknown;
  const auto Old = Subject::of(P, *P.module().getFunction(Function), Call.Bits),
             New = Subject::of(After, *After.module().getFunction(Function),
                               Call.Bits);
  if (!Old.ok() || !New.ok())
    return StepEffect::Unknown;
  const auto Was = Tools.Emulators.replay(**Old, Tools.Tested, Call),
             Is = Tools.Emulators.replay(**New, Tools.Tested, Call);
  if (!Was || !Is || Was->first.Heap.initial() != Is->first.Heap.initial())
    return StepEffect::Unknown;
  // A bit that the new program leaves open says nothing.
  bool LeavesOpen = false;
  for (const auto &[Known, Former] :
       zip(Is->first.Heap.known(), Was->first.Heap.known()))
    LeavesOpen |= (Former & ~Known) != 0;
  std::string Block = Is->first.Heap.bytes().str();
  for (const auto &[Byte, Known, Former] :
       zip(Block, Is->first.Heap.known(), Was->first.Heap.bytes()))
    Byte = static_cast<char>((Byte & Known) | (Former & ~Known));
  if (findDifference(*(*Old)->Calls, Was->first, Block))
    return StepEffect::Changes;
  return LeavesOpen ? StepEffect::Loses : StepEffect::Keeps;
}

Blame blameIrPass(const Retrial &Again, StringRef Function) {
  const std::vector<Dump> Dumps =
      dumpsIn(Again.logWith("-print-after-all -print-module-scope"));
  Dump Before = {"", Again.P.toText()};
  for (const Dump &After : Dumps) {
    if (After.isMachineCode())
      break;
    const absl::StatusOr<Program> Changed =
        changedLines(After.Text, Before.Text).empty() &&
                changedLines(Before.Text, After.Text).empty()
            ? failure("no change")
            : readInput(Again.Tools, {Again.P.Config, After.Text});
    if (!Changed.ok())
      continue;
    Blame Fault = describePass(Again, std::exchange(Before, After), After);
    const StepEffect Effect = effectOn(Again, *Changed, Function);
    if (Effect == StepEffect::Changes) {
      Fault.Sureness = Confidence::Certain;
      Fault.Evidence = "On the failing arguments, the IR has another result "
                       "after this pass.";
      nameChiefEditor(Fault, Again);
      return Fault;
    }
    if (Effect == StepEffect::Keeps)
      continue;
    const Diagnosis Found =
        judgeExecution(Again.Tools, *Changed,
                       {.Bits = Again.Call.Bits, .IsHasty = Again.Call.IsHasty},
                       /*RunsMain=*/false);
    const bool Loses = Effect == StepEffect::Loses ||
                       Found.wasDeclinedFor(Cause::NothingSpecified);
    if (Found.passed() && (Loses || !Found.declined())) {
      Fault.Evidence =
          Loses ? "After this pass, bits of the result are no longer defined."
                : "The IR that this pass leaves is compiled as it reads.";
      nameChiefEditor(Fault, Again);
      return Fault;
    }
  }
  return {};
}

Blame blameMachinePass(const Retrial &Again) {
  static const RE2 Last(
      R"((?s).*BISECT: running pass \((\d+)\) ([^\n]*?) on )");
  int Count = 0;
  std::string Name;
  if (!occurs(Again.logWith("-opt-bisect-limit=-1"), Last, Count, Name))
    return {};
  const std::optional<int> Number =
      findFirstWrong(Again, "-opt-bisect-limit={0}", 0, Count);
  if (!Number)
    return {};
  const std::string Log = Again.logWith(
      formatv("-opt-bisect-limit={0} -print-after-all", *Number).str());
  const size_t Start = StringRef(Log).rfind("BISECT: running pass");
  if (!occurs(StringRef(Log).substr(Start), Last, Count, Name) ||
      occurs(Name, compiled("(?i)instruction ?select|isel|legalizer")))
    return {};
  const std::vector<Dump> Before = dumpsIn(StringRef(Log).take_front(Start)),
                          After = dumpsIn(StringRef(Log).substr(Start));
  if (Before.empty() || After.empty() || !After.front().isMachineCode())
    return {};
  Blame Fault = describePass(Again, Before.back(), After.front());
  Fault.Evidence = "The code is right up to this pass, and wrong with it.";
  // The function of a pass has all its rewrites inlined.
  if (nameChiefEditor(Fault, Again) &&
      !occurs(Fault.Function, compiled("::run")))
    Fault.Rewrite = Fault.Function + " in " + Fault.Place + modeOf(Again.P);
  return Fault;
}

Blame blameCombineByNumber(const Retrial &Again) {
  int Count = 0;
  if (!occurs(Again.logWith(
                  "-debug-counter=dagcombine=0-1000000 -print-debug-counter"),
              compiled(R"(dagcombine\s*: \{(\d+),)"), Count))
    return {};
  const std::optional<int> Number =
      Count > 1
          ? findFirstWrong(Again, "-debug-counter=dagcombine=0-{0}", 1, Count)
          : std::nullopt;
  if (!Number)
    return {};
  return {.In = Stage::Combine,
          .Sureness = Confidence::Likely,
          .Pass = "DAGCombiner",
          .Evidence =
              formatv("The code is right with -debug-counter=dagcombine=0-{0}, "
                      "and wrong with 0-{1}.",
                      *Number - 1, *Number)};
}

} // namespace lanefuzz
