#include "report/LitTest.h"

#include "report/Markdown.h"
#include "support/Pattern.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

/// Checks that match the instructions of \p Assembly, one after the other.
static std::string matchExactly(StringRef Assembly) {
  std::string Checks;
  for (const StringRef Line : split(Assembly, '\n'))
    if (matches(Line, compiled(R"(\t[a-z].*)")))
      Checks +=
          (Checks.empty() ? "; WRONG{LITERAL}: " : "; WRONG-NEXT{LITERAL}: ") +
          replaceAll(Line.trim().str(), R"(\s+)", " ") + "\n";
  return Checks;
}

std::string nameOfLitTest(const Finding &Record) {
  static const RE2 Filler(
      R"(^\S+ |wrong result of |llvm\.(experimental\.)?| with -.*| x |do not know how to )");
  constexpr size_t MaxLength = 60;
  const std::string Words = replaceAll(
      replaceAll(StringRef(trackerTitle(Record)).lower(), Filler, " "),
      compiled("[^a-z0-9]+"), "-");
  // It ends with a whole word.
  return StringRef(Words)
             .take_front(Words.size() > MaxLength
                             ? std::min(Words.rfind('-', MaxLength), MaxLength)
                             : MaxLength)
             .trim('-')
             .str() +
         "-" + replaceAll(Record.Id.substr(0, 4), compiled(R"(\W)"), "") +
         ".ll";
}

std::string renderLitTest(const Finding &Record, StringRef Reproducer) {
  static const RE2 FileType(" -filetype=\\w+"),
      Definition(R"(^define [^@]*@([\w.]+)\()");
  // A test of MIR fails when llc does.
  if (Reproducer.starts_with("#"))
    return Reproducer.str();
  const std::string Given = optionsOf(Reproducer).str(),
                    Run = "; RUN: llc " + replaceAll(Given, FileType, "");
  const std::string Wrong = matchExactly(Record.Code.Assembly);
  std::string Text = Run + " < %s | FileCheck %s\n";
  if (occurs(Given, FileType))
    Text += "; RUN: llc " + Given + " < %s -o /dev/null\n";
  // Only the very same instructions are known to be wrong.
  if (!Wrong.empty())
    Text += Run +
            " -asm-verbose=0 < %s | grep '^[[:space:]][a-z]' | not FileCheck "
            "%s --check-prefix=WRONG" +
            (Record.Code.Assembly.ends_with("...\n")
                 ? "\n"
                 : " --implicit-check-not='{{[!-~]}}'\n");
  Text +=
      "\n; " +
      replaceAll(trackerTitle(Record),
                 R"(RUN:|CHECK|WRONG|REQUIRES:|XFAIL:|UNSUPPORTED:|END\.)",
                 " ") +
      "\n; Once it is fixed, " +
      (Wrong.empty() ? "" : "drop the lines that match the old code, and ") +
      "run utils/update_llc_test_checks.py.\n";
  for (const StringRef Line :
       split(Reproducer.split('\n').second.rtrim(), '\n')) {
    Text += Line.str() + "\n";
    if (std::string Name; occurs(Line, Definition, Name))
      Text += "; CHECK-LABEL: " + Name + ":\n";
  }
  if (!StringRef(Text).contains("; CHECK-LABEL"))
    Text += "; CHECK: {{.}}\n";
  return Wrong.empty()
             ? Text
             : Text + "\n; This code computes the wrong result.\n" + Wrong;
}

} // namespace lanefuzz
