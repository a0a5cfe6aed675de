#include "corpus/reports/Snippets.h"

#include "support/Pattern.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace lanefuzz {

std::string bareCode(StringRef Line) {
  std::string Code;
  bool InString = false;
  for (const char C : Line) {
    if (C == ';' && !InString)
      break;
    InString ^= C == '"';
    Code += InString && C != '"' ? ' ' : C;
  }
  return Code;
}

static bool isFence(StringRef Line) {
  return Line.starts_with("```") || Line.starts_with("~~~");
}

/// The index after the entity that starts at \p Index. Mail wraps long lines,
/// so it goes on until its brackets close and, for a function, its body has
/// begun.
static size_t skipEntity(ArrayRef<ReportLine> Lines, size_t Index,
                         bool HasBody) {
  int64_t Depth = 0;
  bool SawParameters =
      !HasBody && !StringRef(Lines[Index].Text).starts_with("declare");
  const size_t Start = Index;
  do {
    const StringRef Line = Lines[Index].Text;
    if (Index > Start && (isFence(Line) || Line.starts_with("define ")))
      break;
    for (const char C : bareCode(Line)) {
      HasBody &= !(C == '{' && Depth == 0 && SawParameters);
      SawParameters |= C == ')';
      Depth += (C == '(' || C == '{' || C == '[') -
               (C == ')' || C == '}' || C == ']');
    }
  } while (++Index < Lines.size() && (Depth > 0 || HasBody || !SawParameters));
  return Index;
}

std::vector<Snippet> findSnippets(ArrayRef<ReportLine> Lines) {
  static const RE2 Function(
      R"(^(define|declare)\b[^@]*@("[^"]*"|[\w.$-]+)\s*\()", RE2::Latin1);
  static const RE2 Other(
      R"(^((target (triple|datalayout)|source_filename)\s*=|module asm "|attributes #\d+\s*=|)"
      R"([@!]("[^"]*"|[\w.$-]+) = |%("[^"]*"|[\w.$-]+) = type\b|\$\S+ = comdat))",
      RE2::Latin1);
  static const RE2 Header(
      R"(^(; ModuleID|; RUN:|source_filename|target (triple|datalayout)))");

  std::vector<Snippet> Found;
  StringSet<> Defined;
  size_t Begin = 0;
  auto Close = [&](size_t End) {
    if (!Defined.empty())
      Found.push_back({Begin, End});
    Defined.clear();
    Begin = End;
  };
  for (size_t Index = 0; Index < Lines.size();) {
    const StringRef Line = Lines[Index].Text;
    if (!Defined.empty() && occurs(Line, Header) &&
        (!Line.starts_with("; RUN") ||
         StringRef(Lines[Begin].Text).starts_with("; RUN")))
      Close(Index);
    std::string Keyword, Name;
    if (Line.empty() || Line.starts_with(";")) {
      ++Index;
    } else if (Line.starts_with("de") &&
               occurs((Line + " " +
                       (Index + 1 < Lines.size() ? Lines[Index + 1].Text : ""))
                          .str(),
                      Function, Keyword, Name)) {
      if (Keyword == "define" && Defined.contains(Name))
        Close(Index);
      if (Keyword == "define")
        Defined.insert(Name);
      Index = skipEntity(Lines, Index, Keyword == "define");
    } else if (occurs(Line, Other)) {
      Index = skipEntity(Lines, Index, false);
    } else {
      Close(Index);
      Begin = ++Index;
    }
  }
  Close(Lines.size());
  return Found;
}

} // namespace lanefuzz
