// LLVM's parser refuses the constant expressions that it has dropped, so these
// are rewritten as text.

#include "corpus/reports/Repair.h"

#include "corpus/reports/Snippets.h"
#include "support/Pattern.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

/// The first place in \p Text with one of \p Marks outside all brackets.
static size_t findOutside(StringRef Text, StringRef Marks) {
  int Depth = 0;
  for (const auto &[Index, C] : enumerate(Text)) {
    if (Depth == 0 && Marks.contains(C))
      return Index;
    Depth += StringRef("([{<").contains(C) - StringRef(")]}>").contains(C);
  }
  return StringRef::npos;
}

/// An instruction with two operands of one type names that type only once.
static std::string instructionFor(StringRef Operation, StringRef Operands) {
  static const RE2 Binary(
      R"((f?(add|sub|mul)|[suf](div|rem)|shl|[la]shr|and|or|xor|[if]cmp)\b.*)");
  const size_t Comma = findOutside(Operands, ",");
  if (!matches(Operation, Binary) || Comma == StringRef::npos)
    return (Operation + " " + Operands).str();
  const StringRef Second = Operands.substr(Comma + 1).ltrim();
  return (Operation + " " + Operands.take_front(Comma) + "," +
          Second.substr(findOutside(Second, " ")))
      .str();
}

/// Replaces each expression in \p Line by a value, inner ones first, and adds
/// its definition to \p Definitions.
static std::string hoistLine(StringRef Line, std::string &Definitions,
                             unsigned &Count) {
  static const RE2 Opener(
      R"((?:^|[\s\[(,])((?:[if]cmp \w+|f?(?:add|sub|mul|neg)|[suf](?:div|rem)|shl|[la]shr|and|or|xor|select|)"
      R"(trunc|[sz]ext|fptrunc|fpext|fpto[su]i|[su]itofp|ptrtoint|inttoptr|bitcast|getelementptr|)"
      R"((?:extract|insert)(?:element|value)|shufflevector)(?: (?:nsw|nuw|exact|inbounds))*) ?$)");
  constexpr size_t LongestOpener = 40;
  std::string Result;
  SmallVector<size_t> Open;
  for (const char C : Line) {
    if (C == '(')
      Open.push_back(Result.size());
    Result += C;
    if (C != ')' || Open.empty())
      continue;
    const size_t Start = Open.pop_back_val();
    const StringRef Before = StringRef(Result).take_front(Start);
    std::string Operation;
    if (!occurs(Before.take_back(LongestOpener), Opener, Operation))
      continue;
    const std::string Name = "%expression." + std::to_string(Count++);
    Definitions +=
        " " + Name + " = " +
        instructionFor(Operation,
                       StringRef(Result).slice(Start + 1, Result.size() - 1));
    Result.resize(Before.rtrim().size() - Operation.size());
    Result += Name;
  }
  return Result;
}

bool hoistConstantExpressions(std::string &Text) {
  static const RE2 Dropped(
      R"([\s\[(,]([if]cmp \w+|fadd|fsub|f?mul|fneg|[suf](div|rem)|shl|[la]shr|and|or|select|[sz]ext|)"
      R"(fptrunc|fpext|fpto[su]i|[su]itofp|(extract|insert)value)( (nsw|nuw|exact))* ?\()");
  static const RE2 Label(R"(\s*("[^"]*"|[\w.$-]+):\s*)");
  std::vector<std::string> Lines;
  // The line after which the first instruction of the current function stands.
  std::optional<size_t> Head;
  bool HasBegun = false;
  unsigned Count = 0;
  for (const StringRef Line : split(Text, '\n')) {
    const std::string Code = StringRef(bareCode(Line)).trim().str();
    Lines.push_back(Line.take_front(bareCode(Line).size()).str());
    if (Code.ends_with("{") || (Head && !HasBegun && matches(Code, Label))) {
      Head = Lines.size() - 1;
      HasBegun = !Code.ends_with("{");
    } else if (Code == "}") {
      Head.reset();
    } else if (!Code.empty()) {
      HasBegun = true;
      if (Head && occurs(Code, Dropped))
        Lines.back() =
            hoistLine(std::string(Lines.back()), Lines[*Head], Count);
    }
  }
  if (Count > 0)
    Text = join(Lines, "\n");
  return Count > 0;
}

} // namespace lanefuzz
