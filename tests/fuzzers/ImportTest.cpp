#include "tests/Fixtures.h"

#include "fuzzers/import/Importer.h"
#include "support/Shared.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "report/Markdown.h"
#include "support/Pattern.h"
#include "llvm/Support/Compression.h"

using namespace llvm;

namespace lanefuzz {
namespace {

class ImportTest : public testing::Test {
protected:
  std::vector<Imported> import(const std::string &Text,
                               const std::string &Name = "report.md") {
    Results.clear();
    EXPECT_TRUE(writeFile(Folder.Path + "/" + Name, Text).ok());
    EXPECT_TRUE(Importing.importFile(Folder.Path + "/" + Name).ok());
    return Results;
  }

  /// The path of the one seed in \p Text, which names its flags and its IR.
  std::string seedOf(const std::string &Text,
                     const std::string &Name = "report.md") {
    import(Text, Name);
    EXPECT_EQ(Results.size(), 1U) << Text;
    EXPECT_EQ(Results.at(0).Kind, Verdict::Ok) << Results[0].Reason << "\n"
                                               << Text;
    return Results[0].Path;
  }

  std::string flagsOf(const std::string &Text) {
    return join(map_range(import(Text), std::mem_fn(&Imported::Flags)), " | ");
  }

  const TemporaryFolder Folder;
  const Ledger Store{must(WorkDirectory::claim(Folder.Path + "/work"))};
  /// LLVM's caches make the same function take other edges the second time.
  const ImportOptions Options = {.Signals = {.Dag = true}};
  const Shared<FeatureSet> Covered;
  std::vector<Imported> Results;
  Importer Importing{Store, Options, *Covered,
                     [this](const Imported &Each) { Results.push_back(Each); }};
};

const std::string Plain =
    "define <4 x i32> @f(<4 x i32> %a) {\n  ret <4 x i32> %a\n}\n";

TEST_F(ImportTest, ReadsEveryFormOfGitHubsAnswers) {
  const std::string Issue = formatv(
      "{0}",
      json::Value(json::Object{{"url", "https://api.example.org/1"},
                               {"html_url", "https://example.org/1"},
                               {"title", "[RISCV] a ]\"[ b"},
                               {"body", "On RV32.\n```\n" + Plain + "```"}}));
  const std::string Search = "{\n\"items\": [" + Issue + "]\n}";
  for (const std::string &Text :
       {Search + Search, "[" + Issue + "][" + Issue + "]",
        "[[" + Issue + "],[" + Issue + "]]", "[" + Search + "," + Search + "]",
        Issue + "\r\n" + Issue}) {
    ASSERT_EQ(import(Text, "saved.json").size(), 2U) << Text;
    EXPECT_EQ(Results[1].Report, "https://example.org/1");
    EXPECT_THAT(Results[1].Flags, HasSubstr("riscv32"));
  }
}

TEST_F(ImportTest, GivesEachPaneOfALinkItsOwnSourceAndCompiler) {
  auto Session = [](const std::string &Source, const char *Compiler,
                    const char *Options) {
    return json::Object{
        {"source", Source},
        {"compilers",
         json::Array{json::Object{{"id", "gsnapshot"}},
                     json::Object{{"id", Compiler}, {"options", Options}}}}};
  };
  std::string State = formatv(
      "{0}",
      json::Value(json::Object{
          {"sessions", json::Array{Session(Plain, "rv32-clang", "-O1"),
                                   Session(replaceAll(Plain, "i32", "i16"),
                                           "llctrunk", "-mtriple=aarch64")}}}));
  if (SmallVector<uint8_t> Packed; compression::zlib::isAvailable()) {
    compression::zlib::compress(arrayRefFromStringRef(State), Packed);
    State = toStringRef(Packed);
  }
  EXPECT_EQ(flagsOf("https://godbolt.org/clientstate/" +
                    absl::WebSafeBase64Escape(State)),
            "-mtriple=riscv32-linux-gnu -O1 | -mtriple=aarch64");
  EXPECT_EQ(flagsOf("https://godbolt.org/"
                    "#g:!((g:!((h:codeEditor,i:(j:1,source:'nothing'),l:'5'),"
                    "(h:codeEditor,i:(j:2,selection:(a:1),source:'define+void+@"
                    "f()+%7B%0Aret+void%0A%7D'),l:'5'),"
                    "(h:compiler,i:(compiler:rv64-clang,filters:(b:'0'),"
                    "options:'-O3',source:2),l:'5'))))"),
            "-mtriple=riscv64-linux-gnu -O3");
}

TEST_F(ImportTest, EveryFormGivesTheSeedOfTheCleanOne) {
  const std::string Forms = LANEFUZZ_TESTS "/data/reports";
  const std::string Clean =
      seedOf(must(readFile(Forms + "/clean.ll")), "clean.ll");
  for (const std::string &Path : listDirectory(Forms)) {
    const std::string Text = must(readFile(Path)),
                      Name = StringRef(Path).rsplit('/').second.str();
    EXPECT_EQ(seedOf(Text, Name), Clean) << Name;
    EXPECT_EQ(
        seedOf("\xEF\xBB\xBF" + absl::StrReplaceAll(Text, {{"\n", "\r\n"}}),
               Name),
        Clean)
        << Name;
    EXPECT_EQ(seedOf(absl::StrReplaceAll(Text, {{"\n", "  \n"}}), Name), Clean)
        << Name;
    EXPECT_EQ(Results[0].Status, ImportStatus::Duplicate);
  }
}

TEST_F(ImportTest, FindsFlagsWhereverTheyStand) {
  const std::pair<std::string, std::string> Rows[] = {
      {"; llc -mtriple=aarch64 -O0\n" + Plain, "-mtriple=aarch64 -O0"},
      {Plain + "\nI ran llc -mtriple=riscv64 -mattr=+v, and it didn't end.",
       "-mtriple=riscv64 -mattr=+v"},
      {Plain + "\nllc fails with `-mtriple=aarch64 -mcpu=a64fx`.",
       "-mtriple=aarch64 -mcpu=a64fx"},
      {Plain + "0.\tProgram arguments: /opt/bin/llc -o /app/out.s "
               "-x86-asm-syntax=intel -filetype=obj -march=aarch64 <source>",
       "-mtriple=aarch64"},
      {"llc -mtriple=aarch64 -mattr=+sve,+long-gone "
       "-riscv-v-vector-bits-min=256 $(touch x)\n" +
           Plain,
       "-mtriple=aarch64 -mattr=+sve"},
      {"# [RISC-V] It crashes\n" + Plain, "-mtriple=riscv64"},
      {"$ clang --target=aarch64-linux-gnu -march=armv8.2-a+fp16 -O1 a.c\n" +
           Plain,
       "-mtriple=aarch64-linux-gnu -mattr=+v8.2a,+fullfp16 -O1"},
      {"clang-19 -cc1 -triple riscv64 -target-feature +v -target-abi lp64d\n" +
           Plain,
       "-mtriple=riscv64 -mattr=+v -target-abi=lp64d"},
      {"define void @f() \"target-features\"=\"+sve2\" { ret void }",
       "-mtriple=aarch64"},
      {Plain, std::string(Neon) + " | " + Sve + " | " + Rvv},
      {"define void @f(<vscale x 2 x i64> %a) { ret void }",
       std::string(Sve) + " | " + Rvv},
      {Plain + "llc -mtriple=aarch64\n" + Plain + "llc -mtriple=riscv64\n",
       "-mtriple=aarch64 | -mtriple=riscv64"},
  };
  for (const auto &[Text, Expected] : Rows)
    EXPECT_EQ(flagsOf(Text), Expected) << Text;
  EXPECT_THAT(flagsOf("clang -march=rv64gcv\n" + Plain),
              testing::ContainsRegex("^-mtriple=riscv64 -mattr=.*\\+v,"));
}

TEST_F(ImportTest, RepairsWhatHasOneMeaning) {
  const std::array<const char *, 3> Rows[] = {
      {"define void @f(ptr %p) { call void @g(ptr %p)\n ret void }\ndeclare "
       "void @g(ptr)",
       "define void @f(ptr %p) { call void @g(ptr %p)\n ret void }",
       "declared @g"},
      {"define void @f() { ret void }", "define void @f() #0 { ret void }",
       "group #0"},
      {"define i8 @f(ptr %p) {\n%r = load i8, ptr %p\nret i8 %r }",
       "define i8 @f(i8* %p) {\n%r = load i8, i8* %p, !tbaa !3\nret i8 %r }",
       "typed pointers"},
      {"define i8 @f(<2 x i8> %a) {\n%r = call i8 "
       "@llvm.vector.reduce.add.v2i8(<2 x i8> %a)\nret i8 %r }",
       "define i8 @f(<2 x i8> %a) {\n%r = call i8 "
       "@llvm.experimental.vector.reduce.add.v2i8(<2 x i8> %a)\nret i8 %r }",
       "renamed"},
      {"define i8 @f() {\nentry:\n%expression.0 = icmp eq ptr @f, "
       "null\n%expression.1 = zext i1 %expression.0 to i8\nret i8 "
       "%expression.1\n}",
       "define i8 @f() {\nentry:\nret i8 zext (i1 icmp eq (ptr @f, ptr null) "
       "to i8)\n}",
       "constant expressions"},
  };
  for (const auto &[Clean, Broken, Repair] : Rows) {
    const std::string Expected = seedOf(std::string("[AArch64]\n") + Clean);
    EXPECT_EQ(seedOf(std::string("[AArch64]\n") + Broken), Expected) << Broken;
    EXPECT_THAT(join(Results[0].Repairs, ";"), HasSubstr(Repair));
  }
}

TEST_F(ImportTest, SaysWhyThereIsNoSeed) {
  EXPECT_EQ(
      import("We define a vector as @here (see the link).\n```\nf(0);\n```")
          .at(0)
          .Status,
      ImportStatus::NoIr);
  EXPECT_EQ(import("Title\n\n\n\n```\ndefine void @f() {\n  oops\n}\n```")
                .at(0)
                .Reason,
            "line 7: expected instruction opcode");
  EXPECT_THAT(import("target triple = \"x86_64\"\n" + Plain).at(0).Reason,
              HasSubstr("another target"));
  EXPECT_THAT(import("@g = global " + std::string(100000, '[') + "\n" + Plain)
                  .at(0)
                  .Reason,
              HasSubstr("nests deeper"));
  EXPECT_THAT(import("[{\"body\": ").at(0).Reason, HasSubstr("broken JSON"));
  EXPECT_THAT(import("```json\n{\"body\": \"\"}\n```").at(0).Reason,
              HasSubstr("a fence"));
}

TEST_F(ImportTest, ATestGivesTheVectorFunctionsThatAddCoverage) {
  const std::string Test =
      R"(; RUN: llc -mtriple=riscv32 -mattr=+v < %s | FileCheck %s
; RUN: llc -mtriple=riscv64 -mattr=+v < %s | FileCheck %s
define i32 @scalar(i32 %a) { ret i32 %a }
define <2 x i64> @first(<2 x i64> %a) {
  %r = mul <2 x i64> %a, %a
  ret <2 x i64> %r
}
define <2 x i64> @again(<2 x i64> %a) {
  %r = mul <2 x i64> %a, %a
  ret <2 x i64> %r
})";
  EXPECT_THAT(must(readFile(seedOf(Test, "mul.ll"))),
              testing::AllOf(HasSubstr("riscv64"), HasSubstr("@first")));
  EXPECT_EQ(must(loadInput(Store.directory().corpusFiles().at(0))).Origin,
            "mul.ll @first");
  EXPECT_EQ(import(Test, "mul.ll").at(0).Status, ImportStatus::Duplicate);
}

TEST_F(ImportTest, ProseAndLaterCommandsCount) {
  const std::pair<std::string, const char *> Reports[] = {
      {"This fails on aarch64_be only.\n\n" + Plain, "-mtriple=aarch64_be"},
      {"# [AArch64][GlobalISel] Crash\n\n" + Plain, "-global-isel"},
      {Plain + "\nOn riscv64, with `-riscv-v-vector-bits-min=256`.\n",
       "-riscv-v-vector-bits-min=256"},
      {Plain + "\nllc -mtriple=aarch64 -O0 is fine, but\nllc -mtriple=aarch64 "
               "-O3 is not.\n",
       "-O3"},
      {Plain +
           "\nllc -mtriple=riscv64 -march=rv99 -M no-aliases -verify-each\n",
       "-mtriple=riscv64"},
  };
  for (const auto &[Text, Wanted] : Reports)
    EXPECT_THAT(flagsOf(Text), HasSubstr(Wanted)) << Text;
}

TEST_F(ImportTest, SaysWhatAReportHasInPlaceOfIr) {
  for (const auto &[Text, Reason] :
       {std::pair<std::string, const char *>(
            "--- |\n" + Plain + "...\n---\nname: f\nbody: |\n  bb.0:\n",
            "is MIR"),
        {"See https://godbolt.org/z/abcdefgh", "link to Compiler Explorer"}}) {
    EXPECT_EQ(import(Text).at(0).Status, ImportStatus::NoIr) << Text;
    EXPECT_THAT(Results[0].Reason, HasSubstr(Reason));
  }
}

TEST_F(ImportTest, ALongLinkHoldsItsSource) {
  const std::string Seed = seedOf(Plain + "llc -mtriple=aarch64 -O1\n");
  EXPECT_EQ(seedOf("See " +
                   compilerExplorerLink(
                       {}, "; RUN: llc -mtriple=aarch64 -O1 < %s\n" + Plain)),
            Seed);
  EXPECT_EQ(seedOf("https://godbolt.org/"
                   "#g:!((h:codeEditor,i:(j:1,source:'define+%3C4+x+i32%3E+@f(%"
                   "3C4+x+i32%3E+%25a)+%7B%0A++ret+%3C4+x+i32%3E+%25a%0A%7D')),"
                   "(h:compiler,i:(compiler:llctrunk,options:'-mtriple%"
                   "3Daarch64+-O1',source:1)))"),
            Seed);
  EXPECT_EQ(
      seedOf(
          "https://godbolt.org/"
          "#z:"
          "OYLghAFBCWIQzgewK4CcDGBTEByAJpgGbQB2mA1AKQDMAwgCzkAe501ATDQKLkAChEGg"
          "2asO3KuwCsAQwCUVAOwAhSgAYAgqkwAXKnUYs2naj0pTpa9ZQUARHLNkAaGHHSIAtgAd"
          "oAG0yoQHx90bVRkEgBrR0RPbWhEEnhcAFp3UOhPPxobaWkMAAsANkZkgHkARnsHIA"),
      Seed);
}

} // namespace
} // namespace lanefuzz
