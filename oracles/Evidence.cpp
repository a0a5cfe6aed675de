#include "oracles/Evidence.h"

#include "codegen/Notes.h"
#include "sandbox/Backtrace.h"
#include "sandbox/Channel.h"
#include "support/Pattern.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace lanefuzz {

Evidence::Evidence(StringRef Log) {
  for (const StringRef Line : split(Log, '\n')) {
    // The C library starts a failed assertion with the program's name too.
    const auto [Key, Text] = Line.substr(note::Prefix.size()).split(": ");
    if (Line.starts_with(note::Prefix) && !Key.contains(':')) {
      Notes.emplace_back(Key, Text);
    } else {
      Printed.append(Line).push_back('\n');
    }
  }
  Ending = note(note::Ended).split(' ').first;

  static const RE2 Assertion(
      R"((?m)^.*?:\d+: (.*): Assertion [`'](.*)' failed\.$)");
  static const RE2 Unreachable(R"((?m)(?:^(.*)\n)?^UNREACHABLE executed)");
  static const RE2 Fatal(R"((?m)LLVM ERROR: (.*)$)");
  static const RE2 Error(
      R"((?m)\berror: (?:<unknown>:0:0: in function .*\): )?(.*)$)");
  static const RE2 RunningPass(
      R"re(Running pass '(.*)' on function '@"?(.*?)"?')re");
  if (occurs(Printed, Assertion, AssertingFunction, Message)) {
    IsAssertion = true;
    AssertingFunction = shortFunctionName(AssertingFunction);
  } else if (occurs(Printed, Unreachable, Message)) {
    IsAssertion = true;
    Message = Message.empty() ? "unreachable" : Message;
  } else if (!occurs(Printed, Fatal, Message)) {
    occurs(Printed, Error, Message);
  }
  static const RE2 Mentioned(R"(in function:? '?([\w.$]+))");
  if (!occurs(Printed, RunningPass, Pass, Function))
    occurs(Printed, Mentioned, Function);
}

std::vector<StringRef> Evidence::notes(StringRef Key) const {
  std::vector<StringRef> Found;
  for (const auto &[Name, Text] : Notes)
    if (Name == Key)
      Found.emplace_back(Text);
  return Found;
}

StringRef Evidence::note(StringRef Key) const {
  const std::vector<StringRef> Found = notes(Key);
  return Found.empty() ? "" : Found.front();
}

bool isHelperFunction(StringRef Function) {
  static const RE2 Helper(
      // Reporting the failure.
      "report\\w*([Ee]rror|Request)\\w*|report_fatal_error|llvm_unreachable_"
      "internal|_.*|"
      // Containers, casts, numbers and types.
      "std::.*|(dyn_)?cast\\w*|isa\\w*|CastInfo.*|CastIsPossible.*|safe_\\w+|"
      "operator|hashing::.*|"
      "details?::.*|(Small|Dense|Folding|Bump|Allocator|Mutable|Recycl|ilist|"
      "iplist|Pointer)\\w*::.*|"
      "(ArrayRef|StringRef|Twine|AP\\w+|KnownBits|BitVector|Align|TypeSize|"
      "ElementCount|EVT|MVT|LLT|"
      "DataLayout|\\w*Type|Use|User|Value|Constant\\w*|IRBuilder\\w*|\\w+Inst|"
      "Instruction)::.*|"
      // Building and inspecting nodes and instructions.
      "(SDValue|SDUse|SDLoc|\\w*SDNode|MachineOperand|MachineInstr\\w*|"
      "MachineRegisterInfo|"
      "MachineIRBuilder|CSEMIRBuilder|Register)::.*|AddNodeID\\w+|[vV]erify\\w*"
      "Node|"
      "SelectionDAG::(get\\w+|Get\\w+|Unroll\\w+|Split\\w+|Fold\\w+|fold\\w+|"
      "Extract\\w+|InsertNode|"
      "Create\\w+|createOperands|FindNode\\w+|ReplaceAllUses\\w+|"
      "UpdateNodeOperands|verifyNode)|"
      "TargetLoweringBase::.*|DAGTypeLegalizer::(Get\\w+|Set\\w+|getTableId|"
      "ReplaceValueWith|"
      "RemapId|Analyze\\w+|[SZ]ExtPromotedInteger)");
  return matches(Function, Helper);
}

/// How often each function is on the stack, in the order of their names.
static std::map<StringRef, unsigned> countFrames(const Evidence &Facts) {
  std::map<StringRef, unsigned> Counts;
  for (const StringRef Frame : Facts.notes(note::Frame))
    ++Counts[Frame];
  return Counts;
}

constexpr unsigned RunawayDepth = 25;

bool Evidence::metLimit() const {
  return Ending == note::CpuLimit || Ending == note::MemoryLimit;
}

bool Evidence::overflowedStack() const {
  return any_of(countFrames(*this),
                [](const auto &Entry) { return Entry.second >= RunawayDepth; });
}

std::string Evidence::culprit() const {
  // Where a stack runs out is chance, but the cycle that filled it is not.
  for (const bool AllowHelper : {false, true})
    for (const auto &[Frame, Count] : countFrames(*this))
      if (Count >= RunawayDepth && (AllowHelper || !isHelperFunction(Frame)))
        return Frame.str();
  for (const StringRef Frame : notes(note::Frame))
    if (!isHelperFunction(Frame))
      return Frame.str();
  return "";
}

std::string withoutSpecifics(StringRef Message) {
  static const std::pair<RE2, const char *> Specifics[] = {
      {R"(\(in function: .*\)| in function '.*'|^<unknown>:0:0: )", ""},
      {R"([%@]("[^"]*"|[\w.$-]+))", "%x"},
      {R"(<(vscale x )?\d+ x [^<>]+>|\b(nx)?v\d+[a-z]+\d+\b)", "T"},
      {R"(\b(0x[0-9a-fA-F]+|t?\d+)\b)", "N"},
      {R"(\s+)", " "},
      {R"(^ | $)", ""},
  };
  std::string Text = Message.str();
  for (const auto &[Pattern, Replacement] : Specifics)
    Text = replaceAll(Text, Pattern, Replacement);
  return Text;
}

std::string trimLog(StringRef Log) {
  constexpr unsigned MaxLines = 24, MaxFrames = 14, MaxWidth = 400;
  // The machine verifier first prints the whole function.
  if (const size_t Start = Log.find("*** Bad machine code");
      Start != StringRef::npos)
    Log = Log.substr(Start);
  // An assertion starts with the program's name and the path of LLVM's source.
  static const RE2 AssertionPlace(
      R"((?m)^[^:\n]*: /[^:\n]*/((?:lib|include)/[^:\n]*:\d+: ))");
  static const RE2 UnreachablePlace(
      R"((UNREACHABLE executed at )/[^:\n]*/((?:lib|include)/))");
  // What llc adds to a crash holds its own path, and no news.
  static const RE2 Epilogue(
      R"((?m)^(PLEASE submit|Stack dump|\d+\.\tProgram arguments|\d+ +\S+ +0x| *#\d+ 0x).*\n)");
  const std::string Portable =
      replaceAll(replaceAll(replaceAll(Log.str(), AssertionPlace, R"(\1)"),
                            UnreachablePlace, R"(\1\2)"),
                 Epilogue, "");
  std::string Kept;
  unsigned Lines = 0, Frames = 0;
  for (const StringRef Line : split(StringRef(Portable).trim(), '\n')) {
    const bool IsNote = Line.starts_with(note::Prefix);
    const StringRef Key =
        IsNote ? Line.drop_front(note::Prefix.size()).split(':').first : "";
    if (IsNote ? Key != note::LaterResult && Key != note::Opaque &&
                     (Key != note::Frame || ++Frames <= MaxFrames)
               : ++Lines <= MaxLines)
      Kept.append(Line.take_front(MaxWidth)).push_back('\n');
  }
  return Kept;
}

} // namespace lanefuzz
