#include "corpus/reports/Patch.h"

#include "support/Pattern.h"
#include "support/Status.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <map>

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<Patch> Patch::parse(StringRef Text) {
  static const RE2 Header(R"(\+\+\+ (?:b/)?(\S+).*)", RE2::Latin1),
      Hunk(R"(@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@(.*))", RE2::Latin1);
  Patch Result;
  // The lines of the hunk that are yet to come.
  int64_t Old = 0, New = 0;
  unsigned Number = 0;
  for (const StringRef Line : split(Text, '\n')) {
    std::string Path, OldCount, NewCount, Heading;
    if (Old > 0 || New > 0) {
      const char Mark = Line.empty() ? ' ' : Line.front();
      File &Current = Result.Files.back();
      Old -= Mark == ' ' || Mark == '-';
      New -= Mark == ' ' || Mark == '+';

      // A guard that is removed names its operation too.
      if (Mark == ' ' || Mark == '+' || (Mark == '-' && !Current.isTest()))
        Current.Lines.push_back(
            {Number += Mark != '-', Line.substr(1).trim().str()});
    } else if (matches(Line, Header, Path)) {
      Result.Files.push_back({Path});
    } else if (!Result.Files.empty() &&
               matches(Line, Hunk, OldCount, Number, NewCount, Heading)) {
      Old = New = 1;
      to_integer(OldCount, Old);
      to_integer(NewCount, New);
      Result.Files.back().Lines.push_back({Number--, "@@" + Heading});
    }
  }
  if (Result.Files.empty())
    return failure(
        "is not a unified diff: it has no line that starts with +++");
  return Result;
}

/// What the name of an operation and the name of its node have in common.
static std::string essenceOf(StringRef Name) {
  static const RE2 Noise(
      R"(^llvm\.|experimental[._]|^vector_|vector\.|^vec|[._])");
  return replaceAll(replaceAll(Name.lower(), R"(constrained\.)", "strict"),
                    Noise, "");
}

std::vector<std::string> Patch::operations(ArrayRef<StringRef> Known) const {
  static const RE2 Mention(
      R"((?:\b\w*ISD::|\bG_|\bvisit|\b[lL]ower|\bperform|\bcombine|(?:Res|Op)_)([A-Z][A-Z0-9_]+)(?:\b|Combine)|Intrinsic::(\w+))",
      RE2::Latin1);
  static const std::multimap<StringRef, StringRef> Renamed = {
      {"setcc", "icmp"},
      {"setcc", "fcmp"},
      {"vselect", "select"},
      {"srl", "lshr"},
      {"sra", "ashr"},
      {"truncate", "trunc"},
      {"signextend", "sext"},
      {"zeroextend", "zext"},
      {"shuffle", "shufflevector"},
      {"fptosint", "fptosi"},
      {"fptouint", "fptoui"},
      {"sinttofp", "sitofp"},
      {"uinttofp", "uitofp"},
      {"fpround", "fptrunc"},
      {"fpextend", "fpext"},
      {"fptosintsat", "fptosisat"},
      {"fptouintsat", "fptouisat"},
      {"mload", "maskedload"},
      {"mstore", "maskedstore"},
      {"mgather", "maskedgather"},
      {"mscatter", "maskedscatter"},
      {"insertvectorelt", "insertelement"},
      {"extractvectorelt", "extractelement"},
      {"insertsubvector", "insert"},
      {"extractsubvector", "extract"}};
  StringSet<> Spoken;
  for (const File &Each : Files)
    for (const ReportLine &Line :
         Each.isTest() ? ArrayRef<ReportLine>() : ArrayRef(Each.Lines)) {
      StringRef Rest = Line.Text;
      for (std::string Node, Intrinsic;
           consumeNext(Rest, Mention, Node, Intrinsic);) {
        const std::string Essence = essenceOf(Node + Intrinsic);
        Spoken.insert(Essence);
        for (const auto &[Own, Other] :
             make_range(Renamed.equal_range(Essence)))
          Spoken.insert(Other);
      }
    }
  std::vector<std::string> Found;
  // The node of llvm.sqrt is FSQRT.
  for (const StringRef Name : Known)
    if (const std::string Essence = essenceOf(Name);
        Spoken.contains(Essence) ||
        (Name.starts_with("llvm.") && Spoken.contains("f" + Essence)))
      Found.push_back(Name.str());
  return Found;
}

} // namespace lanefuzz
