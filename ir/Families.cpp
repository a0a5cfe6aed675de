#include "ir/Families.h"

#include "ir/OperationNames.h"
#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Backend.h"

using namespace llvm;

namespace lanefuzz {

namespace {
/// The patterns match whole names, and the family may quote their groups.
struct Family {
  const char *Name;
  /// Of an instruction, or of an intrinsic less `llvm.` and `experimental.`.
  StringRef Operations;
  StringRef Opcodes;
};
} // namespace

// The first row that matches counts. Signatures hold the names of the rows that
// have opcodes, so those must not change.
// clang-format off
constexpr Family Families[] = {
    {"ordered reduction", "", "vecreduce_seq_.*"},
    {"reduction", R"(vector\.reduce.*)", "vecreduce_.*"},
    {"VP reduction", R"(vp\.reduce.*)", "vp_reduce_.*"},
    {"partial reduction", R"(.*partial\.reduce.*)", "partial_reduce_.*"},
    {"VP memory access", R"(vp\.(strided.*|load.*|store|gather|scatter))",
     "(experimental_)?vp_(strided_)?(load|store|gather|scatter)(_ff)?"},
    {"vp_cttz_elts", R"(vp\.cttz\.elts)", "vp_cttz_elts.*"},
    {R"(vp.\1)", R"(vp\.(splice|reverse|merge|select))", ""},
    {"VP lane-wise operation", R"(vp\..*)", "vp_.*"},
    {"strict comparison", R"(constrained\.fcmp.*)", "strict_fsetccs?"},
    {"strict conversion", R"(constrained\.(fpto|[su]itofp|fpext|fptrunc).*)",
     "strict_(fp_to_.int|.int_to_fp|fp_round|fp_extend)"},
    {"strict arithmetic", R"(constrained\..*)", "strict_.*"},
    {"fixed-point arithmetic", R"([su](mul|div)\.fix.*)", "[su](mul|div)fix(sat)?"},
    {"arithmetic with overflow", R"(.*\.with\.overflow)", "[su](add|sub|mul)o"},
    {"saturating arithmetic", R"([su](add|sub|shl)\.sat)", "[su](add|sub|shl)sat"},
    {"rounding to an integer", "l?l(rint|round)", "l?l(rint|round)"},
    {"float operation with two results", "sincos(pi)?|modf|frexp", "f(sincos(pi)?|modf|frexp)"},
    {"library function", "a?(sin|cos|tan)[h2]?|exp(2|10)?|log(2|10)?|pow",
     "f(a?(sin|cos|tan)[h2]?|exp(2|10)?|log(2|10)?|pow)"},
    {"float rounding", "floor|ceil|ftrunc|rint|nearbyint|round|roundeven",
     "f(floor|ceil|trunc|rint|nearbyint|round|roundeven)"},
    {"float minimum or maximum", "m(in|ax)(num|imum|imumnum)", "fm(in|ax)(num(_ieee)?|imum(num)?)"},
    {"fp_to_int", "fpto[su]i", "fp_to_[su]int"},
    {"fp_to_int_sat", R"(fpto[su]i\.sat)", "fp_to_[su]int_sat"},
    {"int_to_fp", "[su]itofp", "[su]int_to_fp"},
    {R"(extend\1)", "[sz]ext()", "(?:any|sign|zero)_extend(_vector_inreg)?"},
    {R"(\1)", R"((?:masked\.)?[su](cmp|div|rem|min|max|mulh))", "[su](cmp|div|rem)"},
    {"vector_(de)interleave", R"(vector\.(de)?interleave\d)", "vector_(de)?interleave"},
    {"vector_splice", R"(vector\.splice.*)", "vector_splice.*"},
    {"loop dependence mask", R"(loop\.dependence.*)", "loop_dep.*"},
    {R"(\1)", "(clmul).*", "(clmul|ctlz|cttz).*"},
    {"masked gather or scatter", R"(masked\.(gather|scatter))", "masked_(gather|scatter)"},
    {"histogram", R"(vector\.histogram.*)", R"(llvm\.experimental\.vector\.histogram.*)"},
    {"masked access", R"(masked\.(load|store))", ""},
    {"packing access", R"(masked\.(expandload|compressstore))", ""},
    {"funnel shift", "fsh[lr]", ""},
    {"plain access", "load|store", ""},
    {"atomic access", "atomic (load|store)", ""},
    {R"(\1)", R"((\w+\..*)\.(?:mask|u))", ""},
    {"unnamed node", "", "<<.*"},
};
// clang-format on

/// Nothing unless \p Pattern matches all of \p Name.
static std::optional<std::string> rewritten(StringRef Name, StringRef Pattern,
                                            StringRef Replacement) {
  std::array<re2::StringPiece, 6> Groups;
  std::string Result;
  if (const RE2 &Compiled = compiled(Pattern);
      Compiled.Match({Name.data(), Name.size()}, 0, Name.size(),
                     RE2::ANCHOR_BOTH, Groups.data(), Groups.size()) &&
      Compiled.Rewrite(&Result, {Replacement.data(), Replacement.size()},
                       Groups.data(), Groups.size()))
    return Result;
  return std::nullopt;
}

static std::string findFamily(StringRef Name, StringRef Family::*Column) {
  for (const Family &Row : Families)
    if (std::optional<std::string> Found =
            rewritten(Name, Row.*Column, Row.Name))
      return std::move(*Found);
  return Name.str();
}

std::string familyOf(const Instruction &I) {
  const std::string Whole = displayNameOf(I);
  static StringMap<std::string> Known;
  const auto [Entry, IsNew] = Known.try_emplace(Whole);
  if (IsNew) {
    StringRef Name = Whole == "llvm.trunc" ? StringRef("ftrunc") : Whole;
    Name.consume_front("llvm.");
    Name.consume_front("experimental.");
    Entry->second = findFamily(Name, &Family::Operations);
  }
  return Entry->second;
}

std::string opcodeFamily(StringRef Opcode) {
  for (const Backend *Each : allBackends())
    for (const auto &[Pattern, Name] : Each->Nodes.Families)
      if (std::optional<std::string> Found = rewritten(Opcode, Pattern, Name))
        return std::move(*Found);
  return findFamily(Opcode, &Family::Opcodes);
}

std::string classOf(Type *Ty) {
  Type *Element = Ty->getScalarType();
  std::string Class =
      Element->isFloatTy() || Element->isDoubleTy() ? "float" : nameOf(Element);
  if (Element->isIntegerTy() && bitsOf(Ty) > 1)
    Class = hasMachineWidth(Ty) ? "integer" : "odd integer";
  return Ty->isScalableTy() ? "scalable " + Class : Class;
}

std::string lanesClassOf(Type *Ty) {
  if (!Ty->isVectorTy())
    return "";
  return lanesOf(Ty) == 1             ? " in one lane"
         : isPowerOf2_32(lanesOf(Ty)) ? ""
                                      : " in odd lanes";
}

std::string typeFamily(StringRef Type) {
  static const RE2 Parts(R"((nxv|v)?\d*([a-z]+\d+))");
  std::string Shape, Element;
  if (!matches(Type, Parts, Shape, Element))
    return Type.str();
  if (Element == "i1")
    Element = "mask";
  else if (Element.front() == 'i')
    Element = "integer";
  else if (Element == "f32" || Element == "f64")
    Element = "float";
  return Shape.empty()
             ? Element
             : (Shape == "nxv" ? "scalable " : "") + Element + " vector";
}

} // namespace lanefuzz
