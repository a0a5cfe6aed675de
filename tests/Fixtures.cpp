#include "tests/Fixtures.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {

static bool Updates = false;

bool updatesExpectations() { return Updates; }

Program programOf(const std::string &Ir, const std::string &Options) {
  Program Parsed = must(Program::parse(inputOf(Ir, Options)));
  EXPECT_EQ(messageOf(Parsed.verify()), "");
  return Parsed;
}

TemporaryFolder::TemporaryFolder() {
  SmallString<128> Made;
  EXPECT_FALSE(sys::fs::createUniqueDirectory("lanefuzz-test", Made));
  Path = Made.str();
}

TemporaryFolder::~TemporaryFolder() {
  std::ignore = sys::fs::remove_directories(Path);
}

} // namespace lanefuzz

int main(int Argc, char **Argv) {
  testing::InitGoogleMock(&Argc, Argv);
  lanefuzz::Updates = Argc > 1 && StringRef(Argv[1]) == "--update";
  return RUN_ALL_TESTS();
}
