#include "oracles/Operations.h"

#include "execution/reference/Evaluator.h"
#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

#include <set>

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
      {R"(^(fadd|fsub|fmul|fdiv|fmuladd|sqrt)$)", "float arithmetic"},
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
  return isa<IntrinsicInst>(I) && familyOf(I) != "float arithmetic" ? 3 : 2;
}

/// What is unusual about the types of \p F. The reducer takes away all it can,
/// so the rest tells apart the bugs of an everyday instruction.
static std::set<std::string> traitsOf(const Function &F) {
  std::set<std::string> Traits;
  for (const Instruction &I : instructions(F))
    forEachType(I, [&](Type *Ty) {
      Type *Element = Ty->getScalarType();
      if (Element->is16bitFPTy() || Element->isFP128Ty())
        Traits.insert(nameOf(Element));
      if (Element->isIntegerTy() && bitsOf(Ty) > 1 && !hasMachineWidth(Ty))
        Traits.insert("odd widths");
      if (Ty->isVectorTy() && !isPowerOf2_32(lanesOf(Ty)))
        Traits.insert("odd lane counts");
      if (Ty->isScalableTy())
        Traits.insert("scalable vectors");
    });
  return Traits;
}

std::vector<const Instruction *> tellingOperations(const Program &P) {
  std::vector<const Instruction *> Found;
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F)) {
      if (!Found.empty() && rankOf(I) > rankOf(*Found.front()))
        Found.clear();
      if (Found.empty() || rankOf(I) == rankOf(*Found.front()))
        Found.push_back(&I);
    }
  return Found;
}

static std::string placeOf(const Program &P) {
  return " on " + backendOf(P.Config).Name.str();
}

std::string nameOperations(const Program &P, const Function *F) {
  std::array<std::set<std::string>, 4> ByRank;
  std::set<std::string> Traits;
  for (const Function &Each : P.module()) {
    if (F && &Each != F)
      continue;
    Traits.merge(traitsOf(Each));
    for (const Instruction &I : instructions(Each))
      ByRank[rankOf(I)].insert(familyOf(I));
  }
  auto Telling = ByRank.rbegin();
  while (Telling->empty() && &*Telling != ByRank.data())
    ++Telling;
  return join(*Telling, ", ") +
         (Telling == ByRank.rbegin() || Traits.empty()
              ? ""
              : " for " + join(Traits, ", ")) +
         placeOf(P);
}

bool mayReduceTo(const Program &P, const Diagnosis &Found,
                 StringRef Signature) {
  StringRef Name = Signature;
  if (!Name.consume_front(Found.Stem) || !Name.consume_back(placeOf(P)))
    return false;
  std::set<std::string> Present;
  for (const Function &F : P.module()) {
    Present.merge(traitsOf(F));
    for (const Instruction &I : instructions(F))
      Present.insert(familyOf(I));
  }
  const std::string Names = replaceAll(Name.str(), " for ", ", ");
  return all_of(split(Names, ", "),
                [&](StringRef Each) { return Present.contains(Each.str()); });
}

} // namespace lanefuzz
