#include "oracles/ResultNumber.h"

#include "codegen/Notes.h"
#include "ir/Families.h"
#include "support/Pattern.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

Diagnosis describeWrongResult(StringRef Use) {
  SmallVector<StringRef> Words;
  Use.split(Words, ' ');
  Words.resize(3);
  // Whoever uses it, the fault is in the code that picked the result.
  const std::string What = "wrong result of " + opcodeFamily(Words[1]);
  return {Verdict::ResultNumber, "result-number: " + What,
          ("Wrong result number: " + Words[0] + " uses result " + Words[2] +
           " of " + Words[1])
              .str(),
          What};
}

namespace {
/// An assertion about a type, and the names of the types that satisfy it.
struct Requirement {
  RE2 Condition;
  RE2 Satisfied;
};

struct Suspect {
  std::string Node;
  std::string Use;
};
} // namespace

static std::vector<Suspect> findSuspects(const Evidence &Facts) {
  static const Requirement Requirements[] = {
      {R"(^(\w+\.)?is(Extended)?Vector\(\) &&|Not a vector MVT)",
       R"((nx)?v\d.*)"},
      {R"(^!(\w+\.)?isVector\(\) &&)", R"([a-z]+\d+)"},
      {R"(^(\w+\.)?is(Scalar)?Integer\(\) &&)", R"(((nx)?v\d+)?i\d+)"},
      {R"(^(\w+\.)?isFloatingPoint\(\) &&|Unknown FP format)",
       R"(((nx)?v\d+)?b?f\d+)"},
      {R"(Value type is non-standard value, Other)", R"(.*\d)"},
  };
  static const RE2 Note(R"((t\d+) (.*) (\w+) (\w+))");
  std::vector<Suspect> Found;
  if (!Facts.IsAssertion)
    return Found;
  for (const Requirement &Row : Requirements) {
    if (!occurs(Facts.Message, Row.Condition))
      continue;
    for (const StringRef Text : Facts.notes(note::LaterResult)) {
      Suspect Each;
      std::string First, Used;
      if (matches(Text, Note, Each.Node, Each.Use, First, Used) &&
          matches(Used, Row.Satisfied) && !matches(First, Row.Satisfied))
        Found.push_back(std::move(Each));
    }
  }
  return Found;
}

static StringRef nodeBeingCombined(const Evidence &Facts) {
  return StringRef(Facts.Printed).rsplit("Combining: ").second.split(':').first;
}

bool needsCombinerTrace(const Evidence &Facts) {
  return Facts.note(note::Phase) == "DAG combining" &&
         nodeBeingCombined(Facts).empty() && !findSuspects(Facts).empty();
}

std::string resultBehindAssertion(const Evidence &Facts) {
  if (!Facts.note(note::WrongResult).empty())
    return Facts.note(note::WrongResult).str();
  for (const Suspect &Each : findSuspects(Facts))
    if (Each.Node == nodeBeingCombined(Facts))
      return Each.Use;
  return "";
}

} // namespace lanefuzz
