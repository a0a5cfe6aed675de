#include "fuzzers/aim/Changes.h"

#include "fuzzers/aim/PatchAim.h"
#include "fuzzers/aim/Patterns.h"
#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static size_t indentOf(StringRef Line) { return Line.find_first_not_of(' '); }

/// Those of the innermost case around line \p Index.
static std::string labelsAround(ArrayRef<StringRef> Lines, size_t Index) {
  std::string Labels;
  size_t Indent =
      indentOf(Lines[Index]) + Lines[Index].ltrim().starts_with("case ");
  for (const StringRef Line : reverse(Lines.take_front(Index + 1))) {
    if (Line.trim().empty() || Line.ltrim().starts_with("//"))
      continue;
    if (Line.ltrim().starts_with("case ") && indentOf(Line) < Indent)
      Labels += Line.str() + "\n";
    else if (!Labels.empty() || indentOf(Line) == 0)
      break;
    else
      Indent = std::min(Indent, indentOf(Line));
  }
  return Labels;
}

namespace {
/// Finds what holds each changed line of one text, which is a file or a hunk.
class Divider {
public:
  Divider(StringRef Path, StringRef Text, const LlvmTree *Source,
          std::vector<Change> &Changes)
      : Path(Path), Source(Source), Changes(Changes) {
    Text.split(Lines, '\n');
    if (Path.ends_with(".td"))
      Statements = statementsOf(Text);
    else
      Functions = definitionsOf(Path, Text);
  }

  void add(size_t Index) {
    const StringRef Line = Lines[Index].split("//").first.rtrim();
    if (Line.trim(" {}").empty())
      return;
    auto Holds = [&](StringRef Text) {
      return Line.end() > Text.begin() && Line.begin() < Text.end();
    };
    for (const Definition &Each : Functions)
      if (Holds(Each.Text)) {
        Change &Own = note(Change::Sort::Function, Each.Name, Each.Text, Line);
        Own.Labels += labelsAround(Lines, Index);
        Own.Before = commentAbove(Each);
        for (const Definition &Kept :
             Source ? Source->named(Each.lastName()) : ArrayRef<Definition>())
          if (Kept.Text.data() == Each.Text.data())
            Own.Defined = &Kept;
        return;
      }
    for (const TableStatement &Each : Statements)
      if (Holds(Each.Text)) {
        if (!Each.isDeclaration()) {
          Change &Own =
              note(Change::Sort::Pattern, Each.summary(), Each.Text, Line);
          Own.Owner = Each.Owner;
          Own.Before = lastBefore(Index, "Predicates =");
          StringRef Rest = Each.Text;
          for (std::string Name;
               consumeNext(Rest, compiled(R"(\(([a-z]\w*) )"), Name);)
            Own.Before += lastBefore(Index, "defvar " + Name + " =");
        }
        return;
      }
    // Includes, declarations, a function's type and the lines that open a scope
    // have no effect of their own.
    static const RE2 Idle(
        R"(\s*(#.*|using .*|namespace .*|(let|foreach) .*|[^={]*\)[\w ]*;|[\w:<>*& ]+|[^={]*[ *&]\w+[,;]))",
        RE2::Latin1);
    if (!matches(Line, Idle))
      note(Change::Sort::Other, sys::path::filename(Path).str(), "", Line);
  }

private:
  /// The nearest line above \p Index that holds \p Part, with the next if it
  /// goes on there.
  std::string lastBefore(size_t Index, StringRef Part) const {
    for (size_t Place = Index; Place-- > 0;)
      if (Lines[Place].contains(Part))
        return (Lines[Place] +
                (Lines[Place].ends_with(";") || Lines[Place].ends_with("{")
                     ? ""
                     : Lines[Place + 1]) +
                "\n")
            .str();
    return "";
  }

  static StringRef commentAbove(const Definition &Own) {
    const StringRef Above =
        Own.Whole.take_front(Own.Text.data() - Own.Whole.data());
    return Above.rsplit("\n\n").second;
  }

  Change &note(Change::Sort Is, const std::string &Name, StringRef Text,
               StringRef Line) {
    auto Own = find_if(Changes, [&](const Change &Old) {
      return Old.Name == Name && Old.Path == Path &&
             (Is != Change::Sort::Pattern || Old.Text == Text);
    });
    if (Own == Changes.end())
      Own = Changes.insert(
          Own, {.Is = Is, .Name = Name, .Source = Source, .Path = Path.str()});
    if (!StringRef(Own->Text).contains(Text))
      Own->Text += Text;
    Own->IsWhole |= Line.begin() <= Text.begin() && Text.begin() < Line.end() &&
                    Own->Changed.empty();
    Own->Changed += Line.str() + "\n";
    return *Own;
  }

  StringRef Path;
  const LlvmTree *Source;
  std::vector<Change> &Changes;
  SmallVector<StringRef, 0> Lines;
  std::vector<Definition> Functions;
  std::vector<TableStatement> Statements;
};
} // namespace

/// A hunk that starts inside a function gets the heading of that.
static void addHunk(const Patch::File &File, const Patch::Hunk &Part,
                    std::vector<Change> &Changes) {
  static const RE2 Heading(R"(((?:\w+::)*\w+)\()", RE2::Latin1);
  std::string Name;
  const bool IsInside = !File.Path.ends_with(".td") &&
                        occurs(Part.Heading, Heading, Name) &&
                        StringRef(Part.Text).ltrim('\n').starts_with(" ");
  const std::string Text =
      (IsInside ? Name + "() {" : "") + "\n" + Part.Text + "}\n";
  Divider Parts(File.Path, Text, nullptr, Changes);
  for (const unsigned Index :
       concat<const unsigned>(Part.Added, Part.AfterCuts))
    Parts.add(Index + 1);
}

std::vector<Change> changesOf(const Patch &Diff,
                              const std::string &SourceFolder) {
  std::vector<Change> Changes;
  for (const Patch::File &File :
       make_filter_range(Diff.Files, std::mem_fn(&Patch::File::isCode))) {
    const Backend *Owner = backendOfFile(File.Path);
    const LlvmTree *Source =
        SourceFolder.empty()
            ? nullptr
            : &LlvmTree::of(SourceFolder,
                            (Owner ? Owner : backends().front())->Folder);
    const StringRef Text = Source ? Source->textOf(File.Path) : "";
    std::vector<StringRef> Trimmed;
    for (const StringRef Line : split(Text, '\n'))
      Trimmed.push_back(Line.trim());
    const std::vector<unsigned> Numbers =
        Text.empty() ? std::vector<unsigned>() : File.changesIn(Trimmed);
    Divider Parts(File.Path, Text, Source, Changes);
    for (const unsigned Number : Numbers)
      Parts.add(Number - 1);
    if (Numbers.empty())
      for (const Patch::Hunk &Part : File.Hunks)
        addHunk(File, Part, Changes);
  }
  return Changes;
}

} // namespace lanefuzz
