#include "absl/strings/escaping.h"
#include "report/LitTest.h"
#include "report/Markdown.h"
#include "report/PublicView.h"
#include "report/Site.h"
#include "tests/Findings.h"
#include "tests/Fixtures.h"

using namespace llvm;

namespace lanefuzz {
namespace {

TEST(Report, TextStaysText) {
  Finding Record = findingOf("a");
  Record.Title = "<img src=x> [a](b) | \x01";
  const std::string Reproducer =
      "; RUN: llc -O0 < %s\n; ```\n; </pre></textarea><img src=x>\n";
  const std::string Markdown = renderReport({Record}, Reproducer);
  EXPECT_THAT(Markdown, HasSubstr("# [AArch64] img src=x> a(b) "));
  EXPECT_THAT(Markdown, HasSubstr("````llvm\n"));
  const TemporaryFolder Folder;
  ASSERT_TRUE(writeFile(Folder.Path + "/a.ll", Reproducer).ok());
  const Overview Night = {
      .Entries = {{.Record = Record, .Reproducer = Folder.Path + "/a.ll"}}};
  for (const std::string &Markup :
       {renderIndex(Night), renderJUnit(Night),
        renderFindingPage(Night.Entries[0], Night.Entries)})
    EXPECT_THAT(Markup,
                Not(testing::AnyOf(HasSubstr("<img"), HasSubstr("\x01"))));
  EXPECT_THAT(renderSummary(Night), HasSubstr(R"(\<img)"));
}

TEST(Report, LinksTheVersionThatWasTested) {
  for (const auto &[Version, Compiler] :
       {std::pair("22.1.8", "llc2210"), {"24.0.0git", "llctrunk"}}) {
    Finding Record = findingOf("a");
    Record.On.Llvm = Version;
    std::string State;
    ASSERT_TRUE(absl::WebSafeBase64Unescape(
        StringRef(compilerExplorerLink(Record, "; RUN: llc < %s\n"))
            .rsplit('/')
            .second.str(),
        &State));
    EXPECT_THAT(State, HasSubstr(Compiler));
  }
}

TEST(Report, ALitTestRejectsTheWrongCode) {
  Finding Record = findingOf("a");
  Record.Code.Assembly = "f:\n\tmov\tw0, wzr\n\tret\n";
  const std::string Test = renderLitTest(
      Record,
      "; RUN: llc -O1 -filetype=obj < %s\ndefine i32 @f() {\n  ret i32 1\n}\n");
  EXPECT_THAT(Test,
              testing::StartsWith("; RUN: llc -O1 < %s | FileCheck %s\n; RUN: "
                                  "llc -O1 -filetype=obj < %s -o /dev/null\n"));
  EXPECT_THAT(Test, HasSubstr("@f() {\n; CHECK-LABEL: f:\n"));
  EXPECT_THAT(
      Test,
      HasSubstr("; WRONG{LITERAL}: mov w0, wzr\n; WRONG-NEXT{LITERAL}: ret\n"));
  EXPECT_EQ(nameOfLitTest(Record), "crash-a-a.ll");
}

TEST(Report, ShowsNoPathAndNoInputThatIsNotReduced) {
  Entry Bug = {.Record = findingOf("a"),
               .Reproducer = "/home/me/work/original.ll"};
  Bug.Record.Log = "llc: /home/me/llvm-project/llvm/lib/IR/Value.cpp:1: in "
                   "'/home/me/x.ll'\n";
  EXPECT_EQ(publicView(Bug).Record.Log,
            "llc: llvm/lib/IR/Value.cpp:1: in 'x.ll'\n");
  Bug.Record.Origin = "mine.c";
  EXPECT_EQ(publicView(Bug).Record.Log, "");
  EXPECT_THAT(reproducerOf(publicView(Bug)), HasSubstr("may be private"));
}

TEST(Report, EveryBugIsCountedUnderOneLabel) {
  const Overview Night = {
      .Entries = {{.Record = findingOf("a"), .RegressedInLatest = true},
                  {findingOf("b")},
                  {findingOf("c"), FindingStatus::Fixed}}};
  EXPECT_EQ(Night.headline(), "1 regressed, 0 reopened, 1 new, 0 fixed. No "
                              "baseline, so regressions were not looked for.");
  EXPECT_EQ(labelOf(Night.Entries[2]), "fixed earlier");
}

} // namespace
} // namespace lanefuzz
