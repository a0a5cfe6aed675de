#include "ir/OperationNames.h"

#include "support/Pattern.h"
#include "support/Shared.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

StringRef fullNameOf(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call ? Intrinsic::getBaseName(Call->getIntrinsicID())
              : I.getOpcodeName();
}

std::string operationName(const Instruction &I) {
  StringRef Name = fullNameOf(I);
  for (const char *Prefix : {"llvm.", "experimental.", "vp.", "constrained."})
    Name.consume_front(Prefix);
  if (Name.starts_with("vector.reduce."))
    Name.consume_front("vector.");
  if (Name.starts_with("masked.") &&
      (Name.ends_with("div") || Name.ends_with("rem")))
    Name.consume_front("masked.");
  if (Name.contains("interleave") || Name == "fcmps")
    Name = Name.drop_back();
  return Name.str();
}

std::string displayNameOf(const Instruction &I) {
  if (I.isTerminator() && !I.getFunction()->arg_empty())
    return "an argument";
  return (isa<LoadInst, StoreInst>(I) && I.isAtomic() ? "atomic " : "") +
         fullNameOf(I).str();
}

std::string signatureNameOf(const Instruction &I) {
  // Files of known bugs hold these names.
  static const std::pair<RE2, const char *> Twins[] = {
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
  static StringMap<std::string> Known;
  const auto [Entry, IsNew] = Known.try_emplace(fullNameOf(I));
  std::string &Name = Entry->second;
  if (IsNew) {
    Name = operationName(I);
    for (const auto &[Pattern, Shared] : Twins)
      if (RE2::Replace(&Name, Pattern, Shared))
        break;
  }
  return Name;
}

std::vector<StringRef> allOperationNames() {
  std::vector<StringRef> Names;
  for (unsigned Opcode = Instruction::TermOpsBegin;
       Opcode < Instruction::OtherOpsEnd; ++Opcode)
    Names.emplace_back(Instruction::getOpcodeName(Opcode));
  for (unsigned Id = 1; Id < Intrinsic::num_intrinsics; ++Id)
    Names.push_back(Intrinsic::getBaseName(Id));
  return Names;
}

} // namespace lanefuzz
