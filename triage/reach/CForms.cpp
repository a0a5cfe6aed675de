#include "triage/reach/CForms.h"

#include <absl/strings/str_replace.h>
#include <map>

using namespace llvm;

namespace lanefuzz {

std::string Form::apply(StringRef Name, ArrayRef<std::string> Operands) const {
  std::string Text = absl::StrReplaceAll(
      Pattern, {{"@", "__builtin_elementwise_"}, {"#", Name.str()}});
  for (const auto &[Index, Each] : enumerate(Operands))
    absl::StrReplaceAll({{"$" + std::to_string(Index), Each}}, &Text);
  return Text;
}

// clang-format off
std::optional<Form> laneWiseForm(StringRef Name, bool OnFloats) {
  static const std::map<StringRef, Form> Forms = {
    {"add", {"$0 + $1"}}, {"sub", {"$0 - $1"}}, {"mul", {"$0 * $1"}}, {"and", {"$0 & $1"}},
    {"or", {"$0 | $1"}}, {"xor", {"$0 ^ $1"}}, {"shl", {"$0 << $1"}}, {"lshr", {"$0 >> $1"}},
    {"udiv", {"$0 / $1"}}, {"urem", {"$0 % $1"}}, {"ashr", {"$0 >> $1", true}},
    {"sdiv", {"$0 / $1", true}}, {"srem", {"$0 % $1", true}},
    {"fadd", {"$0 + $1"}}, {"fsub", {"$0 - $1"}}, {"fmul", {"$0 * $1"}}, {"fdiv", {"$0 / $1"}},
    {"fneg", {"-$0"}}, {"fmuladd", {"$0 * $1 + $2"}}, {"freeze", {"$0"}},
    {"zext", {"$0"}}, {"trunc", {"$0"}}, {"fpext", {"$0"}}, {"fptrunc", {"$0"}}, {"uitofp", {"$0"}},
    {"fptoui", {"$0"}}, {"fptosi", {"$0"}}, {"sext", {"$0", true}}, {"sitofp", {"$0", true}},
    {"frem", {"@fmod($0, $1)"}}, {"fabs", {"@abs($0)"}}, {"abs", {"@abs($0)", true}},
    {"minnum", {"@min($0, $1)"}}, {"maxnum", {"@max($0, $1)"}},
    {"umin", {"@min($0, $1)"}}, {"umax", {"@max($0, $1)"}},
    {"smin", {"@min($0, $1)", true}}, {"smax", {"@max($0, $1)", true}},
    {"uadd.sat", {"@add_sat($0, $1)"}}, {"usub.sat", {"@sub_sat($0, $1)"}},
    {"sadd.sat", {"@add_sat($0, $1)", true}}, {"ssub.sat", {"@sub_sat($0, $1)", true}},
    {"ctpop", {"@popcount($0)"}}, {"ctlz", {"@clzg($0)"}}, {"cttz", {"@ctzg($0)"}},
    {"bitreverse", {"@bitreverse($0)"}}, {"fshl", {"@fshl($0, $1, $2)"}},
    {"fshr", {"@fshr($0, $1, $2)"}}, {"fma", {"@fma($0, $1, $2)"}}, {"ldexp", {"@ldexp($0, $1)", true}},
  };
  // These have a built-in of their own name.
  if (OnFloats && is_contained({"sqrt", "floor", "ceil", "trunc", "rint", "nearbyint", "round",
                                "roundeven", "canonicalize", "sin", "cos", "tan", "asin", "acos", "atan",
                                "sinh", "cosh", "tanh", "exp", "exp2", "exp10", "log", "log2", "log10"}, Name))
    return Form{"@#($0)"};
  if (is_contained({"pow", "atan2", "copysign", "minimum", "maximum", "minimumnum", "maximumnum"}, Name))
    return Form{"@#($0, $1)"};
  const auto Found = Forms.find(Name);
  return Found == Forms.end() ? std::nullopt : std::optional(Found->second);
}

Form comparisonForm(CmpInst::Predicate Predicate) {
  static constexpr std::array Floats = {"$0 != $0 & $0 == $0", "$0 == $1", "$0 > $1", "$0 >= $1", "$0 < $1",
    "$0 <= $1", "($0 < $1) | ($0 > $1)", "($0 == $0) & ($1 == $1)", "($0 != $0) | ($1 != $1)",
    "(($0 < $1) | ($0 > $1)) == 0", "($0 <= $1) == 0", "($0 < $1) == 0", "($0 >= $1) == 0",
    "($0 > $1) == 0", "$0 != $1", "$0 != $0 | $0 == $0"};
  static constexpr std::array Integers = {"$0 == $1", "$0 != $1", "$0 > $1", "$0 >= $1", "$0 < $1",
    "$0 <= $1", "$0 > $1", "$0 >= $1", "$0 < $1", "$0 <= $1"};
  if (CmpInst::isFPPredicate(Predicate))
    return {Floats[Predicate]};
  return {Integers[Predicate - CmpInst::FIRST_ICMP_PREDICATE], CmpInst::isSigned(Predicate)};
}
// clang-format on

} // namespace lanefuzz
