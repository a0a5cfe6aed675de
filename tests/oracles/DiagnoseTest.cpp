// Each file in logs/ is a verdict, a signature and a title, an empty line, and
// a log. `lanefuzz-tests --update` rewrites the three lines.

#include "tests/Fixtures.h"

#include "oracles/Diagnose.h"

using namespace llvm;

namespace lanefuzz {
namespace {

TEST(Diagnose, SavedLogs) {
  const std::vector<std::string> Paths =
      listDirectory(LANEFUZZ_TESTS "/oracles/logs");
  ASSERT_THAT(Paths, Not(IsEmpty()));
  for (const std::string &Path : Paths) {
    const std::string Text = must(readFile(Path));
    const auto [Expected, Log] = StringRef(Text).split("\n\n");
    const Diagnosis Found = diagnose(Log);
    const std::string Header =
        formatv("VERDICT: {0}\nSIGNATURE: {1}\nTITLE: {2}", nameOf(Found.Kind),
                Found.Signature, Found.Title);
    if (updatesExpectations())
      EXPECT_TRUE(writeFile(Path, Header + "\n\n" + Log.str()).ok());
    else
      EXPECT_EQ(Header, Expected.str()) << Path;
  }
}

std::string signatureOf(const std::string &Message, const std::string &Step) {
  return diagnose("LLVM ERROR: " + Message +
                  "\nlanefuzz: ended: fatal\nlanefuzz: legalizing: " + Step +
                  "\n")
      .Signature;
}

TEST(Diagnose, AnOpcodeIsPartOfTheBugAndATypeIsNot) {
  const std::string Message =
      "Do not know how to split this operator's operand!";
  EXPECT_EQ(signatureOf(Message, "SplitVectorOperand vecreduce_add v8i64"),
            signatureOf(Message, "SplitVectorOperand vecreduce_xor nxv32i8"));
  EXPECT_NE(signatureOf(Message, "SplitVectorOperand vecreduce_add v8i64"),
            signatureOf(Message, "SplitVectorOperand histogram v8i64"));
}

std::string signatureOfAssertion(const std::string &Function,
                                 const std::string &Text) {
  return diagnose("llc: Header.h:1: " + Function + ": Assertion `Holds && \"" +
                  Text +
                  "\"' failed.\nlanefuzz: ended: signal ABRT\n"
                  "lanefuzz: frame: cast\nlanefuzz: frame: lowerShuffle\n")
      .Signature;
}

TEST(Diagnose, AGenericAssertionIsNamedAfterItsCaller) {
  for (const char *Function :
       {"decltype(auto) llvm::cast(From *) [To = A, From = B]",
        "decltype(auto) llvm::dyn_cast(From*) [with To = A; From = B]",
        "decltype(f(x->y) < 1) llvm::cast<A, (B)1>(C const&)",
        "const T &llvm::ArrayRef<int>::operator[](size_t) const [T = int]"})
    EXPECT_EQ(signatureOfAssertion(Function, "wrong"),
              "assertion: wrong in lowerShuffle")
        << Function;
}

TEST(Diagnose, TheKindOfAnExtensionIsNoPartOfAnAssertion) {
  const std::string Function = "SDValue llvm::SelectionDAG::getNode(unsigned)";
  EXPECT_EQ(signatureOfAssertion(Function, "Invalid SIGN_EXTEND!"),
            signatureOfAssertion(Function, "Invalid ZERO_EXTEND!"));
}

} // namespace
} // namespace lanefuzz
