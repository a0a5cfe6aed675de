#include "fuzzers/aim/Patterns.h"

#include "support/Pattern.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include <map>

using namespace llvm;

namespace lanefuzz {

bool TableStatement::isDeclaration() const {
  static const RE2 Kind(
      R"(^\s*def\s+\w+\s*:\s*(\w*SDNode\w*|SDTypeProfile|\w*Predicate|GINodeEquiv|SubtargetFeature|AsmOperandClass)\b|^\s*def\s*:\s*(GINodeEquiv|\w*Alias)\b)");
  return occurs(Text, Kind);
}

std::string TableStatement::summary() const {
  constexpr size_t MaxLength = 64;
  const std::string Line =
      replaceAll(Text.trim().str(), compiled(R"((\s|//.*)+)"), " ");
  return Line.size() > MaxLength ? Line.substr(0, MaxLength) + "..." : Line;
}

std::vector<TableStatement> statementsOf(StringRef Text) {
  static const RE2 Start(R"((?m)^(?:( *)(defm?|class|multiclass)\b *(\w*)|\}))",
                         RE2::Latin1),
      End(R"((?m)[;{] *(//.*)?$)", RE2::Latin1);
  std::vector<TableStatement> Found;
  StringRef Owner;
  for (re2::StringPiece Indent, Keyword, Name;
       consumeNext(Text, Start, Indent, Keyword, Name);) {
    if (Indent.empty())
      Owner = "";
    if (Keyword.empty())
      continue;
    StringRef Rest = Text;
    consumeNext(Rest, End);
    TableStatement Own = {
        {Keyword.data(), Keyword.size()},
        {Name.data(), Name.size()},
        StringRef(Keyword.data(), Rest.data() - Keyword.data()),
        Owner};
    // The body of a class or a def has fields, and no statements.
    if (Own.Keyword != "multiclass" &&
        Own.Text.split("//").first.rtrim().ends_with("{") && Indent.empty())
      Own.Text =
          StringRef(Keyword.data(),
                    Rest.substr(Rest.find("\n}")).data() - Keyword.data());
    if (Own.Keyword.ends_with("class"))
      Own.Owner = Owner = Own.Name;
    Found.push_back(Own);
  }
  return Found;
}

/// Names, and the texts of strings.
static std::vector<StringRef> wordsIn(StringRef Text) {
  static const RE2 Word(R"(//.*|\$\w+|\b([A-Za-z]\w*(?:::\w+)?))", RE2::Latin1);
  std::vector<StringRef> Words;
  for (re2::StringPiece Each; consumeNext(Text, Word, Each);)
    if (!Each.empty())
      Words.emplace_back(Each.data(), Each.size());
  return Words;
}

namespace {
using NameSet =
    SetVector<std::string, std::vector<std::string>, std::set<std::string>>;

class Tables {
public:
  explicit Tables(ArrayRef<StringRef> Texts) {
    for (const StringRef Text : Texts)
      append_range(All, statementsOf(Text));
    for (const TableStatement &Each : All) {
      if (!Each.Owner.empty() || Each.Keyword == "def")
        Definitions[Each.Owner.empty() ? Each.Name : Each.Owner].push_back(
            &Each);
      for (const StringRef Word : wordsIn(Each.Text))
        if (Word != Each.Owner && Word != Each.Name)
          Users[Word].push_back(&Each);
    }
  }

  /// The nodes that \p Word stands for, as a node or a fragment.
  void addNodes(StringRef Word, NameSet &Nodes, bool OnlyRoots,
                unsigned Depth = 4) const;

  std::vector<TableStatement> All;
  StringMap<std::vector<const TableStatement *>> Definitions, Users;
};
} // namespace

static std::string guessNode(StringRef Word) {
  static const RE2 Target(R"((?:AArch64|riscv_)(\w+))"),
      Generic("add|sub|mul|and|or|xor|shl|sr[al]|[su](div|min|max)|f(add|sub|"
              "mul|div|ma|neg|abs|sqrt)|v?select|setcc|abs|ct(pop|lz|tz)|bswap|"
              "rot[lr]|load|store|\\w+_(vector|subvector)s?");
  if (std::string Name; matches(Word, Target, Name))
    return "TargetISD::" + StringRef(Name).upper();
  return matches(Word, Generic) ? "ISD::" + Word.upper()
                                : StringSwitch<const char *>(Word)
                                      .Case("sext", "ISD::SIGN_EXTEND")
                                      .Case("zext", "ISD::ZERO_EXTEND")
                                      .Case("trunc", "ISD::TRUNCATE")
                                      .Case("bitconvert", "ISD::BITCAST")
                                      .Default("");
}

void Tables::addNodes(StringRef Word, NameSet &Nodes, bool OnlyRoots,
                      unsigned Depth) const {
  static const RE2 Node(R"re((\w*)SDNode\w*<\s*"(\w*::)?(\w+)")re"),
      Fragment(R"(:\s*\w*Pat(Frags?|Leaf)\b|:\s*\w*(Frag|PatFrags)\w*<)"),
      Outermost(R"((?:\),\s*\[?|\[)\s*\((?:(?:nx)?v?\d*b?[if]\d+ \()?(\w+))");
  if (Word.starts_with("int_")) {
    Nodes.insert("Intrinsic::" + Word.drop_front(4).str());
    return;
  }
  if (All.empty()) {
    if (const std::string Guess = guessNode(Word); !Guess.empty())
      Nodes.insert(Guess);
    return;
  }
  for (const TableStatement *Each : Definitions.lookup(Word)) {
    if (std::string Maker, Space, Name;
        occurs(Each->Text, Node, Maker, Space, Name))
      if (Name != "CONDCODE" && !StringRef(Name).contains("Constant") &&
          Name != "VALUETYPE")
        Nodes.insert((Space.empty() ? "TargetISD::" : Space) + Name);
    if (Depth == 0 || !occurs(Each->Text, Fragment))
      continue;
    StringRef Rest = Each->Text;
    for (std::string Inner; OnlyRoots && consumeNext(Rest, Outermost, Inner);)
      addNodes(Inner, Nodes, OnlyRoots, Depth - 1);
    for (const StringRef Inner :
         OnlyRoots ? std::vector<StringRef>() : wordsIn(Each->Text))
      if (Inner != Word)
        addNodes(Inner, Nodes, OnlyRoots, Depth - 1);
  }
}

/// \p Statement, the classes that it instantiates, and the statements that
/// instantiate it.
static SmallSetVector<const TableStatement *, 16>
kinOf(const TableStatement &Statement, const Tables &Known) {
  constexpr size_t MaxKin = 120;
  SmallSetVector<const TableStatement *, 16> Kin;
  auto Close = [&](function_ref<void(const TableStatement &)> Follow) {
    SmallSetVector<const TableStatement *, 16> Earlier = std::exchange(Kin, {});
    Kin.insert(&Statement);
    for (size_t Next = 0; Next < Kin.size() && Kin.size() < MaxKin; ++Next)
      Follow(*Kin[Next]);
    Kin.insert(Earlier.begin(), Earlier.end());
  };
  Close([&](const TableStatement &Each) {
    for (const TableStatement *User : Known.Users.lookup(
             !Each.Owner.empty() ? Each.Owner
             : Each.Text.contains("Frag") || Each.Text.contains("Pattern<")
                 ? Each.Name
                 : ""))
      Kin.insert(User);
  });
  Close([&](const TableStatement &Each) {
    for (const StringRef Word : wordsIn(Each.Text))
      for (const TableStatement *Part : Known.Definitions.lookup(Word))
        if (!Part->Owner.empty() && Word != Each.Owner)
          Kin.insert(Part);
  });
  return Kin;
}

/// Reads one operand from \p Text: a bracketed term, a number, or a class and a
/// name.
static Sketch::Term readTerm(StringRef &Text, const Tables &Known) {
  static const RE2 Head(
      R"(^\s*(\()?\s*(-?[\w.]*)(?:<[^<>]*>)?(?::\$(\w+))?\s*)"),
      TypeName(R"((?:(?:nx)?v\d+)?(i|f|bf)\d+)"), Immediate("(?i).*imm.*");
  std::string Opens, Word;
  Sketch::Term Term;
  consumeNext(Text, Head, Opens, Word, Term.Argument);
  while (!Opens.empty() && !Text.empty() && !Text.consume_front(")")) {
    const size_t Before = Text.size();
    Term.Operands.push_back(readTerm(Text, Known));
    Text = Text.substr(Text.size() == Before).ltrim(", \n");
  }
  if (Word == "XLenVT" || StringRef(Word).starts_with("GPR"))
    Word = StringRef(Word).contains("32") ? "i32" : "i64";
  if (matches(Word, TypeName)) {
    Term = Term.Operands.empty() ? Term : Sketch::Term(Term.Operands.front());
    Term.Type = Word;
    return Term;
  }
  if (int64_t Number = 0; to_integer(Word, Number))
    Term.Number = Number;
  Term.IsConstant = Term.Number || matches(Word, Immediate);
  NameSet Nodes;
  Known.addNodes(Word, Nodes, /*OnlyRoots=*/true);
  Term.Names = Nodes.takeVector();
  if (Word == "not" || Word == "vnot") {
    Term.Names = {"ISD::XOR"};
    Term.Operands.push_back({.IsConstant = true, .Number = -1});
  }
  return Term;
}

Selection selectionOf(const TableStatement &Statement,
                      ArrayRef<StringRef> Texts,
                      function_ref<bool(StringRef)> IsInstruction) {
  static std::map<const char *, Tables> Read;
  const Tables &Known =
      Read.try_emplace(Texts.empty() ? nullptr : Texts.front().data(), Texts)
          .first->second;
  // These move values between the classes of registers in all sorts of
  // patterns.
  static const RE2 Filler("IMPLICIT_DEF|(INSERT|EXTRACT)_SUBREG|SUBREG_TO_REG|"
                          "COPY.*|REG_SEQUENCE|NAME|Pseudo.?|.{0,2}|[a-z].*");
  NameSet Instructions, Nodes, Roots, Needed;
  for (const TableStatement *Each : kinOf(Statement, Known))
    for (const StringRef Word : wordsIn(Each->Text)) {
      Known.addNodes(Word, Nodes, /*OnlyRoots=*/false);
      // Inside a multiclass, a name is only the end of one.
      if (!matches(Word, Filler) &&
          (Word != Each->Name || Each->Owner.empty()) && IsInstruction(Word))
        Instructions.insert(Word.str());
    }
  static const RE2 Plain(R"(^def\s*:\s*Pat\s*<\s*\()"), Operator(R"(\((\w+))");
  std::optional<Sketch::Term> Shape;
  if (occurs(Statement.Text, Plain)) {
    StringRef Rest = Statement.Text.substr(Statement.Text.find('('));
    StringRef Source = Rest;
    Shape = readTerm(Source, Known);
    int Open = 0;
    Rest = Rest.take_while(
        [&](char Each) { return (Open += (Each == '(') - (Each == ')')) > 0; });
    for (std::string Word; consumeNext(Rest, Operator, Word);) {
      NameSet Own;
      Known.addNodes(Word, Own, /*OnlyRoots=*/true);
      if (Own.size() == 1 && !Roots.empty() &&
          !StringRef(Own.front()).contains("BITCAST"))
        Needed.insert(Own.front());
      // A parameter of the multiclass may be any of the nodes.
      if (Roots.empty() && Statement.Owner.empty())
        Roots = Own;
    }
  }
  std::vector<std::string> Matchable = Nodes.takeVector();
  return {Instructions.takeVector(), Matchable,
          Roots.empty() ? Matchable : Roots.takeVector(), Needed.takeVector(),
          Shape};
}

} // namespace lanefuzz
