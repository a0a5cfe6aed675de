#include "oracles/Miscompile.h"

#include "codegen/Machine.h"
#include "mutators/Targets.h"
#include "support/Pattern.h"
#include "support/Status.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

/// One name for the operations that LLVM lowers in the same place.
static std::string familyOf(const Instruction &I) {
  static const std::pair<RE2, const char *> Families[] = {
      {R"([su](add|sub|mul)\.with\.overflow)", "arithmetic with overflow"},
      {R"(^[su](add|sub)\.sat)", "saturating arithmetic"},
      {R"(^[su](shl\.sat|mul\.fix|cmp|div|rem|min|max).*)", R"(\1)"},
      {R"(^[su]itofp)", "integer to float"},
      {R"(^fpto[su]i)", "float to integer"},
      {R"(^l?l(rint|round))", "rounding to an integer"},
      {R"(^(floor|ceil|rint|nearbyint|round.*))", "float rounding"},
      {R"(^reduce\.f(min|max)(imum)?)", R"(reduce.fmin\2/fmax\2)"},
      {R"(^reduce\.[su](min|max))", "reduce.min/max"},
      {R"(^(min|max)(num|imum|imumnum)$)", R"(min\2/max\2)"},
      {R"(^fsh[lr])", "funnel shift"},
      {R"(^vector\.splice.*)", "vector.splice"},
      {R"(^[sz]ext)", "extend"},
  };
  std::string Name = operationName(I);
  for (const auto &[Pattern, Family] : Families)
    if (RE2::Replace(&Name, Pattern, Family))
      break;
  return Name;
}

/// How much an operation says about a bug. A bug in an intrinsic shows through
/// whichever instructions happen to carry its result away.
static unsigned rankOf(const Instruction &I) {
  if (I.isTerminator())
    return 0;
  if (isa<LoadInst, StoreInst, ExtractValueInst, InsertValueInst,
          GetElementPtrInst, AllocaInst, PHINode>(I))
    return 1;
  return isa<IntrinsicInst>(I) ? 3 : 2;
}

static std::string backendOf(const Program &P) {
  return P.Config.triple().isRISCV() ? " on RISC-V" : " on AArch64";
}

Diagnosis
diagnoseExecution(const Program &P,
                  const absl::StatusOr<std::optional<Mismatch>> &Result) {
  if (!Result.ok() || !*Result)
    return {.Declined = messageOf(Result.status())};
  const Mismatch &Found = **Result;
  std::array<std::set<std::string>, 4> ByRank;
  for (const Instruction &I :
       instructions(*P.module().getFunction(Found.Function)))
    ByRank[rankOf(I)].insert(familyOf(I));
  const auto Telling =
      find_if_not(reverse(ByRank), std::mem_fn(&std::set<std::string>::empty));
  const std::string What = join(*Telling, ", ") + backendOf(P);
  std::string Title =
      Found.Symptom +
      (Found.Symptom == "wrong result" ? " of " : " in the code for ") + What;
  Title.front() = toUpper(Title.front());
  return {.Kind = Verdict::Miscompile,
          .Signature = "miscompile: " + What,
          .Title = Title,
          .Log = Found.Details,
          .Demo = Found.Demo};
}

bool mayBeMiscompile(const Program &P, StringRef Signature) {
  if (!Signature.consume_front("miscompile: ") ||
      !Signature.consume_back(backendOf(P)))
    return false;
  std::set<std::string> Present;
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F))
      Present.insert(familyOf(I));
  return all_of(split(Signature, ", "),
                [&](StringRef Name) { return Present.contains(Name.str()); });
}

} // namespace lanefuzz
