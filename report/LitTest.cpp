#include "report/LitTest.h"

#include "report/Markdown.h"
#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

/// Checks that match the instructions of \p Assembly, in order.
static std::string matchExactly(StringRef Assembly) {
  std::string Checks;
  for (const StringRef Line : split(Assembly, '\n')) {
    // Directives have been left out, and labels may differ.
    const bool IsInstruction = Line.starts_with("\t") && !Line.contains(".L") &&
                               !Line.starts_with("\t.");
    if (IsInstruction)
      Checks +=
          "; WRONG{LITERAL}: " + replaceAll(Line.trim().str(), R"(\s+)", " ") +
          "\n";
  }
  return Checks;
}

std::string renderLitTest(const Finding &Record, StringRef Reproducer) {
  static const RE2 Object(" -filetype=\\w+"),
      Definition(R"(^define [^@]*@([\w.]+)\()");
  const std::string Run = "; RUN: llc " +
                          replaceAll(optionsOf(Reproducer).str(), Object, "") +
                          " < %s | ";
  const std::string Wrong = matchExactly(Record.Code.Assembly);
  std::string Text = Run + "FileCheck %s\n";
  if (!Wrong.empty())
    Text += Run + "not FileCheck %s --check-prefix=WRONG\n";
  Text += "\n; " + replaceAll(Record.Title, R"([\r\n]+|RUN:|CHECK)", " ") +
          "\n; Once it is fixed, utils/update_llc_test_checks.py writes the "
          "full checks.\n";
  for (const StringRef Line :
       split(Reproducer.split('\n').second.rtrim(), '\n')) {
    Text += Line.str() + "\n";
    if (std::string Name; occurs(Line, Definition, Name))
      Text += "; CHECK-LABEL: " + Name + ":\n";
  }
  if (!StringRef(Text).contains("; CHECK-LABEL"))
    Text += "; CHECK: .text\n";
  return Wrong.empty()
             ? Text
             : Text + "\n; This code computes the wrong result.\n" + Wrong;
}

} // namespace lanefuzz
