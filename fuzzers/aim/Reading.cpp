#include "fuzzers/aim/Reading.h"

#include "codegen/probe/Breakpoints.h"
#include "codegen/probe/Coverage.h"
#include "codegen/probe/Stacks.h"
#include "fuzzers/aim/Ancestry.h"
#include "fuzzers/aim/Mentions.h"
#include "fuzzers/aim/PatchAim.h"
#include "fuzzers/aim/Patterns.h"
#include "ir/OperationNames.h"
#include "support/Pattern.h"
#include "targets/Machine.h"
#include "targets/Registry.h"
#include "triage/blame/CallOrder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace lanefuzz {

static std::vector<std::string> allIn(StringRef Text, const RE2 &Pattern) {
  std::vector<std::string> Found;
  for (std::string Each; consumeNext(Text, Pattern, Each);)
    if (!Each.empty() && !is_contained(Found, Each))
      Found.push_back(Each);
  return Found;
}

static std::vector<std::string> plainNames(ArrayRef<std::string> Names) {
  std::vector<std::string> Plain;
  transform(Names, std::back_inserter(Plain), plainName);
  return Plain;
}

static bool startsAnInstruction(StringRef Word) {
  static const std::set<StringRef> Names = [] {
    std::set<StringRef> All;
    for (const Backend *Each : backends()) {
      const std::unique_ptr<MCInstrInfo> Table(
          targetFor(Triple(Each->Families.front().Triple)).createMCInstrInfo());
      for (const unsigned Opcode : seq(Table->getNumOpcodes()))
        All.insert(Table->getName(Opcode));
    }
    return All;
  }();
  const auto Next = Names.lower_bound(Word);
  return Next != Names.end() && Next->starts_with(Word);
}

/// \p Code with the names of nodes in place of their classes and their
/// matchers.
static std::string spellingNodes(StringRef Code) {
  static const RE2 Class(
      R"(\b(?:dyn_cast|isa|cast)<(\w+)SDNode>|\bm_([A-Z]\w+)\()", RE2::Latin1),
      Hump("([a-z]|^VP)([A-Z])"),
      NoNode("Constant.*|Mem|CondCode|VT|Register.*|.*Address|FrameIndex|Value|"
             "Specific.*|OneUse|Node|AnyOf|AllOf|Opc|ConstInt|Zero|One|AllOnes|"
             "Deferred|Reg|ICst.*");
  std::string Text;
  StringRef Rest = Code;
  for (std::string Cast, Matcher; consumeNext(Rest, Class, Cast, Matcher);
       Code = Rest) {
    Text += Code.drop_back(Rest.size());
    if (!matches(Cast + Matcher, NoNode))
      Text += " ISD::" +
              StringRef(replaceAll(Cast + Matcher, Hump, R"(\1_\2)")).upper() +
              " ";
  }
  return Text + Code.str();
}

static std::vector<std::string> nodesIn(StringRef Code) {
  static const RE2 Node(
      R"(//.*|\b(\w*ISD::[A-Z][A-Z\d_]+\b|Intrinsic::[a-z]\w+))", RE2::Latin1),
      NoNode("ISD::(SET[^C].*|.*EXTLOAD|INTRINSIC.*|UNDEF|POISON|.*INDEXED|("
             "PRE|POST)_.*|.*_SCALED|BUILTIN_OP_END)");
  std::vector<std::string> Nodes = allIn(spellingNodes(Code), Node);
  erase_if(Nodes, [](StringRef Each) { return matches(Each, NoNode); });
  return Nodes;
}

static std::vector<std::string> instructionsIn(StringRef Code) {
  static const RE2 Opcode(
      R"((?:\b(?:AArch64|RISCV|TargetOpcode)::|= )([A-Z]\w{2,})|\b(Pseudo\w{3,}))",
      RE2::Latin1);
  std::vector<std::string> Names;
  for (std::string Qualified, Pseudo;
       consumeNext(Code, Opcode, Qualified, Pseudo);)
    for (const std::string &Name : {Qualified + Pseudo, "Pseudo" + Qualified})
      if (Name != "Pseudo" && Name != "COPY" && startsAnInstruction(Name) &&
          !is_contained(Names, Name))
        Names.push_back(Name);
  return Names;
}

static Sketch sketchOf(const std::string &Text, ArrayRef<StringRef> Known) {
  static const RE2 Built(R"(//.*|get(Machine)?Node\(\s*[\w:]+)", RE2::Latin1),
      Mention(R"((\w*(?:ISD|Intrinsic)::\w+|\bPseudo\w+|\bG_\w+))",
              RE2::Latin1),
      Number(R"(\b(\d\d?)(?:U?L*)\b)", RE2::Latin1),
      Width(R"(\b(?:nx)?(?:v\d+)?i(8|16|32|64)\b)", RE2::Latin1);
  const std::string Code = spellingNodes(replaceAll(Text, Built, ""));
  Sketch Read;
  StringRef Rest = Code;
  for (std::string Each; consumeNext(Rest, Mention, Each);) {
    std::vector<std::string> Names = operationsIn(Each, Known);
    if (!Read.Steps.empty() && Read.Steps.back().Names == Names)
      Read.Steps.back().IsDoubled = true;
    else if (!Names.empty())
      Read.Steps.push_back({std::move(Names)});
  }
  for (const std::string &Each : allIn(Code, Number))
    if (std::stoul(Each) > 2)
      Read.Numbers.push_back(std::stoul(Each));
  for (const std::string &Each : allIn(Code, Width))
    Read.Widths.push_back(std::stoul(Each));
  return Read;
}

namespace {
class Reader {
public:
  void addFunction(const Change &Own) {
    Watch Seen = {Own.Name};
    // A long function holds many rewrites, and the changed lines say which is
    // meant.
    if (!Own.IsWhole) {
      Seen.Marks = plainNames(nodesIn(Own.Changed + Own.Labels));
      append_range(Seen.Marks,
                   plainNames(instructionsIn(Own.Changed + Own.Labels)));
    }
    constexpr size_t LongFunction = 8000;
    const std::string Near =
        Own.Text.size() < LongFunction || Seen.Marks.empty()
            ? Own.Text
            : Own.Labels + Own.Changed;
    std::string Text = Near;
    const std::vector<LinkedFunction> Code = codeOf(Own.Name);
    for (const LinkedFunction &Each : Code) {
      Seen.Code.emplace_back(Each.Start, Each.End);
      // Nobody listens while the DAG is first built.
      static const RE2 BuildsFirstDag(
          R"(SelectionDAGBuilder::.*|.*::Lower(Call|Return|FormalArguments|CallResult))");
      if (!(editsCode(Own.Text) ||
            Own.Text.find("return SDValue()") != std::string::npos) ||
          matches(Own.Name, BuildsFirstDag))
        Seen.Stops.push_back(Each.Start);
      addStages(Own.Name, Each, "");
      Result.Hosts.push_back(Own.Name);
    }
    if (!HasBreakpoints)
      Seen.Stops.clear();
    if (Code.empty() && Own.Defined) {
      const auto Family =
          std::make_shared<const Ancestry>(*Own.Defined, *Own.Source);
      if (!editsCode(Own.Text))
        Seen.Stops = Family->ownCalls();
      for (const Definition *Host : Family->Hosts)
        for (const LinkedFunction &Each : codeOf(Host->Name)) {
          if (!Family->Actors.empty())
            Seen.Code.emplace_back(Each.Start, Each.End);

          Result.Hosts.push_back(Host->Name);
          // Among the many rewrites of a DAG, calls do not tell one from
          // another.
          if (!StringRef(Own.Text).contains("SDValue"))
            addStages(Own.Name, Each, Own.Text);
        }
      Seen.Claims = [Family](const SeenStep &Step) {
        return Family->claims(Step);
      };
      for (const Definition *Actor : Family->Actors)
        if (Actor != Own.Defined && Actor->Text.size() < LongFunction)
          Text += Actor->Text;
    }
    Text = labelsOfCallers(Own) + Text;
    addOptions(Own, Text);
    Changes.push_back(std::move(Seen));
    // A generic node that it builds says nothing of what it is given.
    static const RE2 Built(R"(getNode\(\s*ISD::\w+)", RE2::Latin1);
    Text = replaceAll(Text, Built, "");
    // The comment of a machine pass often shows the instructions, the result
    // last.
    std::vector<std::string> Shown = instructionsIn(
        replaceAll(Own.Before, compiled(R"((?s:->.*)|(?m:^[^=\n]*$))"), ""));
    addWay(Own.Name, nodesIn(Text), instructionsIn(Text + Own.Before));
    addSubject(Own.Name + "\n" + join(reverse(Shown), "\n") + "\n" + Text);
  }

  void addPattern(const Change &Own) {
    // The variables that it uses may name its instruction.
    const std::string Text = Own.Text + "\n" + Own.Before;
    std::vector<TableStatement> Statements = statementsOf(Own.Text);
    Statements.front().Owner = Own.Owner;
    Statements.front().Text = Text;
    const Selection Selects = selectionOf(Statements.front(),
                                          Own.Source ? Own.Source->tables()
                                                     : std::vector<StringRef>(),
                                          startsAnInstruction);
    Changes.push_back(
        {.Name = Own.Name,
         .Instructions = plainNames(Selects.Instructions),
         .Roots = plainNames(Selects.Roots),
         .Type = Selects.Shape && StringRef(Selects.Shape->Type).contains('v')
                     ? Selects.Shape->Type
                     : "",
         .Nodes = plainNames(Selects.Needed)});
    const auto Nodes = ArrayRef(Selects.Nodes).take_front(MaxNodes);
    addWay(Own.Name, Nodes, Selects.Instructions);
    addOptions(Own, Own.Before + Own.Text);
    addSubject(join(Nodes, "\n") + "\n" + Own.Text, Selects.Shape);
  }

  Reading finish() {
    Result.Watches = std::move(Changes);
    append_range(Result.Watches, Ways);
    Result.Watches.resize(std::min<size_t>(Result.Watches.size(), MaxWatches));
    return std::move(Result);
  }

  std::vector<Watch> Changes;

private:
  static constexpr size_t MaxNodes = 16;

  /// The cases in which its callers try \p Own.
  static std::string labelsOfCallers(const Change &Own) {
    std::string Labels;
    if (!Own.Defined)
      return Labels;
    const RE2 Case(("(?m)((?:^ *case [\\w:]+:.*\\n)+)(?:^ {4}.*\\n){0,6}.*\\b" +
                    Own.Defined->lastName() + "\\(")
                       .str(),
                   RE2::Latin1);
    for (const Definition *Caller : Own.Source->callersOf(*Own.Defined))
      Labels += join(allIn(Caller->Text, Case), "");
    return Labels;
  }

  /// Each call in the machine code of a function shows how far an input has
  /// come in it. For an \p Inlined function, only the calls that it makes
  /// count.
  void addStages(const std::string &Name, const LinkedFunction &Code,
                 StringRef Inlined) {
    constexpr size_t MaxStages = 48;
    std::vector<DirectCall> Calls = directCallsIn(Code.Start, Code.End);
    erase_if(Calls, [&](const DirectCall &Each) {
      return !Inlined.empty() && !Inlined.contains(Each.Callee);
    });
    for (size_t Index = 0; Index < Calls.size();
         Index += divideCeil(Calls.size(), MaxStages))
      Ways.push_back(
          {.Name = Name, .Distance = 1, .Stops = {Calls[Index].Address}});
  }

  void addWay(const std::string &Name, ArrayRef<std::string> Nodes,
              ArrayRef<std::string> Instructions) {
    Nodes = Nodes.take_front(MaxNodes);
    for (const unsigned Count : seq(2U, 6U))
      if (Count <= Nodes.size())
        Ways.push_back({.Name = Name,
                        .Distance = 7 - Count,
                        .Together = Count,
                        .Nodes = plainNames(Nodes)});
    auto IsNew = [&](StringRef Each) {
      return none_of(Ways, [&](const Watch &Old) { return Old.Name == Each; });
    };
    for (const std::string &Each : make_filter_range(Nodes, IsNew))
      Ways.push_back({.Name = Each,
                      .Distance = NamedDistance,
                      .Together = 1,
                      .Nodes = {plainName(Each)}});
    const auto First = Instructions.take_front(MaxNodes);
    for (const std::string &Each : make_filter_range(First, IsNew))
      Ways.push_back({.Name = Each,
                      .Distance = NamedDistance,
                      .Instructions = {plainName(Each)}});
  }

  void addOptions(const Change &Own, StringRef Text) {
    static const RE2 Query(
        R"(\b(?:[hH]as|[iI]s)(?:StdExt|Vendor|NonStreaming)?(\w+))",
        RE2::Latin1),
        Joint("Or|_or_|And|_and_");
    const Backend *Owner = backendOfFile(Own.Path);
    std::string Asked;
    for (const std::string &Each : allIn(Text, Query))
      Asked += "," +
               plainName(replaceAll(replaceAll(Each, Joint, ","),
                                    compiled("StdExt|Vendor"), "")) +
               ",";
    for (const Backend *Each : backends())
      for (const std::string &Feature :
           knownFeatures(Triple(Each->Families.front().Triple)))
        if (Each == Owner &&
            StringRef(Asked).contains(
                "," + replaceAll(Feature, compiled("experimental-|-"), "") +
                ",") &&
            !matches(Feature, compiled(Each->Features.Bundles)) &&
            !matches(Feature, compiled(Each->Emulator.ConflictingFeatures)))
          Result.Options.push_back(Flags::fromString("-mattr=+" + Feature));
    if (occurs(Own.Path, compiled("G(lobal)?ISel")))
      Result.Options.push_back(
          Flags::fromString("-global-isel -global-isel-abort=0"));
    if (occurs(Own.Path, compiled("FastISel")))
      Result.Options.push_back(Flags::fromString("-O0 -global-isel=0"));
  }

  static void nameOperations(Sketch::Term &Term, ArrayRef<StringRef> Known) {
    Term.Names = operationsIn(join(Term.Names, " "), Known);
    for (Sketch::Term &Each : Term.Operands)
      nameOperations(Each, Known);
  }

  void addSubject(const std::string &Text,
                  std::optional<Sketch::Term> Shape = std::nullopt) {
    std::vector<StringRef> Known = allOperationNames();
    append_range(Known, rowNames());
    Result.Subject += Text + "\n";
    Sketch Read = sketchOf(Text, Known);
    Read.Whole = std::move(Shape);
    if (Read.Whole)
      nameOperations(*Read.Whole, Known);
    if (!Read.Steps.empty() || Read.Whole)
      Result.Sketches.push_back(std::move(Read));
  }

  Reading Result;
  std::vector<Watch> Ways;
};
} // namespace

Reading readChanges(ArrayRef<Change> Changes) {
  Reader All;
  for (const Change &Each : Changes)
    if (All.Changes.size() + 1 == MaxWatches / 2) {
      All.Changes.push_back({"the rest of the patch"});
      break;
    } else if (Each.Is == Change::Sort::Function) {
      All.addFunction(Each);
    } else if (Each.Is == Change::Sort::Pattern) {
      All.addPattern(Each);
    } else {
      All.Changes.push_back({"a table or a setting in " + Each.Name});
    }
  return All.finish();
}

} // namespace lanefuzz
