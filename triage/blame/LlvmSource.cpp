#include "triage/blame/LlvmSource.h"

#include "codegen/probe/Stacks.h"
#include "support/Files.h"
#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;

namespace lanefuzz {

namespace {
struct Definition {
  /// With its class.
  std::string Name;
  StringRef File, Whole, Text;

  int64_t lineOf(const char *Place) const {
    return 1 + static_cast<int64_t>(
                   Whole.take_front(Place - Whole.data()).count('\n'));
  }
};

/// The functions of code generation, and of one backend.
class Index {
public:
  Index(const std::string &Root, StringRef Backend) {
    for (const std::string &Top :
         {std::string("lib/CodeGen"), "lib/Target/" + Backend.str()}) {
      std::error_code Problem;
      for (sys::fs::recursive_directory_iterator
               Each(Root + "/" + Top, Problem),
           End;
           !Problem && Each != End; Each.increment(Problem))
        if (sys::path::extension(Each->path()) == ".cpp")
          add(Texts.emplace_back("llvm" + Each->path().substr(Root.size())),
              readFile(Each->path()).value_or(""));
    }
  }

  /// By the name without a class.
  StringMap<std::vector<Definition>> ByName;

private:
  /// In LLVM's style a definition starts and ends in the first column.
  void add(StringRef File, std::string Contents) {
    static const RE2 Start(
        R"((?m)^(?:[A-Za-z][^;\n(){}=]*?[ *&])?((?:\w+::\s*)*[A-Za-z]\w*)\([^;{}]*(?:\{\}[^;{}]*)*\{\s*$)");
    const StringRef Whole = Texts.emplace_back(std::move(Contents));
    StringRef Rest = Whole;
    for (re2::StringPiece Name; consumeNext(Rest, Start, Name);) {
      const std::string Full =
          replaceAll(std::string(Name), compiled(R"(\s|^llvm::)"), "");
      Rest = Rest.substr(Rest.find("\n}"));
      ByName[StringRef(Full).substr(Full.rfind(':') + 1)].push_back(
          {Full, File, Whole,
           StringRef(Name.data(), Rest.data() - Name.data())});
    }
  }

  std::deque<std::string> Texts;
};

/// A part of a function, and how well it fits the step.
struct Candidate {
  const Definition *In;
  StringRef Text;
  unsigned Score = 0;
};
} // namespace

/// Whether the linked LLVM has no function of that name.
static bool isInlined(StringRef Name) {
  static const StringSet<> Names = [] {
    StringSet<> Found;
    forEachSymbol([&](StringRef Mangled, uintptr_t, uintptr_t) {
      // The last part of the name itself, which a lambda's symbol has too.
      StringRef Last;
      if (!Mangled.consume_front("_Z") || Mangled.starts_with("Z") ||
          Mangled.starts_with("T"))
        return;
      const bool IsNested = Mangled.starts_with("N");
      for (size_t Size = 0;
           !(Mangled = Mangled.ltrim("NKL")).consumeInteger(10, Size) &&
           (IsNested || Last.empty());
           Mangled = Mangled.substr(Size))
        Last = Mangled.take_front(Size);
      Found.insert(Last);
    });
    return Found;
  }();
  return !Names.contains(Name);
}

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

static Candidate findBest(const Index &Source, const Definition &Host,
                          const Blame &Fault) {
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
    StringRef Rest = Each.Text;
    for (std::string Callee;
         Depth < MaxDepth &&
         consumeNext(Rest, compiled(R"([^\w.>](\w+)\()"), Callee);)
      if (const auto Found = Source.ByName.find(Callee);
          Found != Source.ByName.end() &&
          (Fault.Function.empty() || isInlined(Callee)))
        for (const Definition &Helper : Found->second)
          if (Helper.File == Host.File && Seen.insert(&Helper).second)
            Enqueue(Helper, Depth + 1);
  }
  return Best;
}

static std::string rootOf(const std::string &Folder) {
  return sys::fs::is_directory(Folder + "/llvm/lib/CodeGen")
             ? Folder + "/llvm"
             : StringRef(Folder).rtrim('/').str();
}

absl::Status checkLlvmSource(const std::string &Folder) {
  return Folder.empty() ||
                 sys::fs::is_directory(rootOf(Folder) + "/lib/CodeGen")
             ? absl::OkStatus()
             : failure(Folder + ": is not LLVM's source, as it has no "
                                "llvm/lib/CodeGen and no lib/CodeGen");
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
  static std::map<std::pair<std::string, std::string>, Index> Indices;
  const Index &Source =
      Indices.try_emplace({Folder, Backend.str()}, rootOf(Folder), Backend)
          .first->second;
  std::optional<Candidate> Best;
  for (const StringRef Name :
       IsNameless ? std::vector<StringRef>{"PerformDAGCombine", "visit"}
                  : std::vector{StringRef(Fault.Function)
                                    .substr(Fault.Function.rfind(':') + 1)})
    if (const auto Named = Source.ByName.find(Name);
        Named != Source.ByName.end())
      for (const Definition &Host : Named->second)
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
  Fault.Evidence += IsNameless ? " It makes no node, so the function is the "
                                 "one that best fits those that it takes."
                               : " Of the functions that are inlined into " +
                                     Fault.Function +
                                     ", this one best fits the nodes.";
  Fault.Function = Best->In->Name;
}

} // namespace lanefuzz
