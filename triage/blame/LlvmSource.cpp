#include "triage/blame/LlvmSource.h"

#include "codegen/probe/Stacks.h"
#include "support/Pattern.h"
#include "triage/blame/CallOrder.h"
#include "llvm/ADT/StringExtras.h"
#include <deque>

using namespace llvm;

namespace lanefuzz {

namespace {
/// A part of a function, and how well it fits the step.
struct Candidate {
  const Definition *In;
  StringRef Text;
  unsigned Score = 0;
};
} // namespace

/// The last place where \p Text names the node \p Node, or builds one. Null if
/// it does neither.
static const char *mentionOf(StringRef Text, StringRef Node) {
  const std::string Word = replaceAll(Node.substr(Node.rfind(':') + 1).str(),
                                      compiled("[^A-Za-z0-9]"), "_?");
  const RE2 &Mention = compiled(
      formatv(
          R"((?i)(\w::{0}\b|\b(?:get|build)(?:Trunc|Ext|Splat)?{0}(?:Vector)?\(|\b{0}SDNode|\bG_{0}\b|\bm_{0}\())",
          Word)
          .str());
  const char *Last = nullptr;
  for (re2::StringPiece Found; consumeNext(Text, Mention, Found);)
    Last = Found.data();
  return Last;
}

/// The cases of \p Text for the node \p Node, or all of it if it has none.
static std::vector<StringRef> sectionsFor(StringRef Text, StringRef Node) {
  const RE2 &Label =
      compiled(formatv(R"((?mi)^( *case \w+::{0}:))",
                       RE2::QuoteMeta(Node.substr(Node.rfind(':') + 1).str()))
                   .str());
  std::vector<StringRef> Sections;
  StringRef Rest = Text;
  for (re2::StringPiece Found; consumeNext(Rest, Label, Found);) {
    const std::string Next =
        "\n" + std::string(Found.substr(0, Found.find('c'))) + "case ";
    while (Rest.starts_with(Next) &&
           !Rest.drop_front().split('\n').first.rtrim(" {").ends_with(";"))
      Rest = Rest.substr(Rest.find(':', Rest.find("::") + 2) + 1);
    Sections.push_back(Rest.take_front(Rest.find(Next)));
  }
  return Sections.empty() ? std::vector{Text} : Sections;
}

static Candidate findBest(const LlvmTree &Source, const Definition &Host,
                          const Blame &Fault) {
  if (const Definition *Editor =
          Fault.EditedAt ? findByCalls(Source, Host, Fault.EditedAt) : nullptr)
    return {Editor, Editor->Text, 1};
  const StringRef Old =
      Fault.Matched.empty() ? StringRef() : Fault.Matched.front();
  std::deque<std::pair<Candidate, unsigned>> Left;
  auto Enqueue = [&](const Definition &In, unsigned Depth) {
    for (const StringRef Section : sectionsFor(In.Text, Old))
      Left.push_back({{&In, Section}, Depth});
  };
  Enqueue(Host, 0);
  Candidate Best = {&Host, Host.Text};
  SmallPtrSet<const Definition *, 16> Seen;
  for (constexpr unsigned MaxDepth = 3; !Left.empty(); Left.pop_front()) {
    auto [Each, Depth] = Left.front();
    for (const std::string &Node : Fault.Made)
      Each.Score +=
          mentionOf(Each.Text, Node) ? (&Node == Fault.Made.data() ? 4 : 2) : 0;
    for (const std::string &Node :
         ArrayRef(Fault.Matched).drop_front(!Old.empty()))
      Each.Score += mentionOf(Each.Text, Node) ? 2 : 0;
    Each.Score += !Old.empty() && Depth > 0 &&
                  StringRef(Each.In->Name)
                      .contains_insensitive(Old.substr(Old.rfind(':') + 1)) &&
                  Each.Score;
    // A function that only picks an opcode does not make the step.
    if (!occurs(Each.Text, compiled("DAG\\b|[bB]uild")))
      Each.Score = 0;
    if (Each.Score > Best.Score || (Each.Score && Each.Score == Best.Score &&
                                    Each.Text.size() < Best.Text.size()))
      Best = Each;
    for (const StringRef Callee : calleesIn(Each.Text))
      if (Depth < MaxDepth &&
          (Fault.Function.empty() || functionsNamed(Callee).empty()))
        for (const Definition &Helper : Source.named(Callee))
          if (Helper.File == Host.File && Seen.insert(&Helper).second)
            Enqueue(Helper, Depth + 1);
  }
  return Best;
}

const Definition *helperBehind(const SeenStep &Step, const Definition &Host,
                               const LlvmTree &Source) {
  if (Step.Made.empty())
    return findByCalls(Source, Host, Step.Site);
  return findBest(Source, Host,
                  {.Function = Host.Name,
                   .Made = Step.Made,
                   .Matched = Step.Matched})
      .In;
}

void locateInSource(Blame &Fault, const std::string &Folder,
                    StringRef Backend) {
  // A combine that makes no node leaves no stack.
  const bool IsNameless = Fault.Function.empty() &&
                          Fault.In == Stage::Combine &&
                          Fault.Matched.size() > 1;
  if (Folder.empty() || (Fault.Function.empty() && !IsNameless) ||
      !Fault.File.empty())
    return;
  const LlvmTree &Source = LlvmTree::of(Folder, Backend);
  std::optional<Candidate> Best;
  for (const StringRef Name :
       IsNameless ? std::vector<StringRef>{"PerformDAGCombine", "visit"}
                  : std::vector{StringRef(Fault.Function)
                                    .substr(Fault.Function.rfind(':') + 1)})
    for (const Definition &Host : Source.named(Name))
      if (Host.Name == Fault.Function ||
          (IsNameless &&
           Host.File.contains(Name == "visit" ? "DAGCombiner" : "Target/")))
        if (const Candidate Own = findBest(Source, Host, Fault);
            Best ? Own.Score > Best->Score : Own.Score || !IsNameless)
          Best = Own;
  if (!Best)
    return;
  const char *Place =
      Fault.Made.empty() ? nullptr : mentionOf(Best->Text, Fault.Made.front());
  Fault.File = Best->In->File;
  Fault.Line = Best->In->lineOf(Place ? Place : Best->Text.data());
  if (Best->In->Name == Fault.Function)
    return;
  if (!IsNameless)
    Fault.Callers.insert(Fault.Callers.begin(), Fault.Function);
  Fault.Evidence += IsNameless
                        ? " It makes no node, so the function is the "
                          "one that best fits those that it takes."
                        : " Of the functions that are inlined into " +
                              Fault.Function + ", this one fits the step best.";
  Fault.Function = Best->In->Name;
}

} // namespace lanefuzz
