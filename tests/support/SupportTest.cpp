#include "tests/Fixtures.h"

#include "support/Parallel.h"
#include "support/Process.h"

#include <csignal>

using namespace llvm;

namespace lanefuzz {
namespace {

TEST(Files, TextIsTheSameHoweverItWasSaved) {
  EXPECT_EQ(decodeText("\xEF\xBB\xBF"
                       "a\r\nb\r"),
            "a\nb\n");
  EXPECT_EQ(decodeText(StringRef("\xFF\xFE"
                                 "a\0\r\0\n\0",
                                 8)),
            "a\n");
}

TEST(Files, ErrorsNameThePath) {
  const TemporaryFolder Folder;
  const std::string Path = Folder.Path + "/big";
  EXPECT_THAT(messageOf(readFile(Path).status()),
              HasSubstr(Path + ": No such file"));
  ASSERT_TRUE(writeFile(Path, std::string(Megabyte + 1, 'x')).ok());
  EXPECT_THAT(messageOf(readFile(Path, 1).status()),
              HasSubstr("larger than 1 MB"));
  EXPECT_THAT(messageOf(writeFile("/dev/full", "x")), HasSubstr("No space"));
}

TEST(Process, AShellSeesAQuotedWordUnchanged) {
  const std::string Word = "a 'b' $(c) `d` \\ \"é\"";
  EXPECT_EQ(
      must(runProgram({"sh", "-c", "printf %s " + shellQuoted(Word)})).Output,
      Word);
}

TEST(Parallel, ADeathCostsOneItem) {
  std::vector<std::string> Done;
  std::vector<size_t> Died;
  const ParallelWork Work = {
      .Items = 5,
      .Jobs = 2,
      .MakeTask =
          [](const ParallelWork::Send &Send) {
            return [Send](size_t Item) {
              if (Item == 2)
                raise(SIGKILL);
              Send(std::to_string(Item));
              return absl::OkStatus();
            };
          },
      .OnMessage = [&](StringRef Text) { Done.push_back(Text.str()); },
      .OnDeath = [&](size_t Item) { Died.push_back(Item); }};
  EXPECT_TRUE(Work.run().ok());
  EXPECT_THAT(Done, testing::UnorderedElementsAre("0", "1", "3", "4"));
  EXPECT_THAT(Died, ElementsAre(2));
}

} // namespace
} // namespace lanefuzz
