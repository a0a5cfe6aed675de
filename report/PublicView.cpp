#include "report/PublicView.h"

#include "support/Pattern.h"

using namespace llvm;

namespace lanefuzz {

static bool isPublic(const Finding &Record) {
  static const RE2 OfOurOwn("(built-in seed |the vectorizers|LLVM's test "
                            ").*|lanefuzz's source [a-z-]+|");
  return Record.isReduced() || matches(Record.Origin, OfOurOwn);
}

static void dropPaths(std::string &Text) {
  static const RE2 InLlvm(
      R"((?:\.*/[\w.+@~-]+)+/((?:lib|include/llvm)/[A-Z]))"),
      Other(R"((?m)(^|[\s"'=(`])(?:/[^\s/"']+)+/)");
  Text = replaceAll(replaceAll(Text, InLlvm, R"(llvm/\1)"), Other, R"(\1)");
}

static void redact(Finding &Record) {
  if (!isPublic(Record)) {
    Record.Log = Record.LlcOutput = Record.Fault.Node = Record.Fault.Before =
        Record.Fault.After = "";
    Record.Code = {};
    Record.Extent = {};
    Record.Reach.CSource.clear();
  }
  Record.Origin = Record.On.Llc = "";
  for (std::string *Text :
       {&Record.Log, &Record.Title, &Record.Signature, &Record.LlcOutput,
        &Record.Fault.File, &Record.Reach.Evidence})
    dropPaths(*Text);
  for_each(Record.Versions, dropPaths);
}

Entry publicView(Entry Bug) {
  if (!isPublic(Bug.Record))
    Bug.Reproducer.clear();
  redact(Bug.Record);
  for (const auto &[Member, Path] : zip(Bug.Members, Bug.Variants)) {
    if (!isPublic(Member))
      Path.clear();
    redact(Member);
  }
  return Bug;
}

std::string reproducerOf(const Entry &View) {
  if (View.Reproducer.empty())
    return "; Its input is not reduced yet, and may be private. It is in the "
           "work directory.\n";
  static const RE2 FileName(R"((?m)^(source_filename|; ModuleID) = .*\n)");
  std::string Text = replaceAll(
      readFile(View.Reproducer).value_or("; The reproducer is missing.\n"),
      FileName, "");
  return replaceAll(Text, compiled(R"re((filename|directory): "[^"]*")re"),
                    R"(\1: "bug")");
}

bool isShown(StringRef Reproducer) {
  return Reproducer.substr(1).starts_with(" RUN: ");
}

} // namespace lanefuzz
