#include "oracles/Vocabulary.h"

#include "support/Pattern.h"

#include <array>

using namespace llvm;

namespace lanefuzz {

namespace {
struct Rewrite {
  RE2 Pattern;
  const char *Replacement;
};
} // namespace

std::string opcodeFamily(StringRef Opcode) {
  // The first row that matches the whole opcode counts.
  static const Rewrite Families[] = {
      {R"(vecreduce_seq_.*)", "ordered reduction"},
      {R"(vecreduce_.*)", "reduction"},
      {R"(vp_reduce_.*)", "VP reduction"},
      {R"(partial_reduce_.*)", "partial reduction"},
      {R"((experimental_)?vp_(strided_)?(load|store|gather|scatter)(_ff)?)",
       "VP memory access"},
      {R"(vp_cttz_elts.*)", "vp_cttz_elts"},
      {R"(vp_.*)", "VP lane-wise operation"},
      {R"(strict_fsetccs?)", "strict comparison"},
      {R"(strict_(fp_to_.int|.int_to_fp|fp_round|fp_extend))",
       "strict conversion"},
      {R"(strict_.*)", "strict arithmetic"},
      {R"([su](mul|div)fix(sat)?)", "fixed-point arithmetic"},
      {R"([su](add|sub|mul)o)", "arithmetic with overflow"},
      {R"([su](add|sub|shl)sat)", "saturating arithmetic"},
      {R"(l?l(rint|round))", "rounding to an integer"},
      {R"(f(sincos(pi)?|modf|frexp))", "float operation with two results"},
      {R"(f(a?(sin|cos|tan)[h2]?|exp(2|10)?|log(2|10)?|pow))",
       "library function"},
      {R"(f(floor|ceil|trunc|rint|nearbyint|round|roundeven))",
       "float rounding"},
      {R"(fm(in|ax)(num(_ieee)?|imum(num)?))", "float minimum or maximum"},
      {R"(fp_to_[su]int(_sat)?)", R"(fp_to_int\1)"},
      {R"([su]int_to_fp)", "int_to_fp"},
      {R"((any|sign|zero)_extend(_vector_inreg)?)", R"(extend\2)"},
      {R"([su](cmp|div|rem))", R"(\1)"},
      {R"(vector_(de)?interleave)", "vector_(de)interleave"},
      {R"(vector_splice.*)", "vector_splice"},
      {R"(loop_dep.*)", "loop dependence mask"},
      {R"((clmul|ctlz|cttz).*)", R"(\1)"},
      {R"(masked_(gather|scatter))", "masked gather or scatter"},
      {R"(RISCVISD::(STRICT_)?VFCVT_(RM|RTZ)_XU?_F_VL)",
       R"(RISCVISD::\1VFCVT_\2_X_F_VL)"},
      {R"(RISCVISD::(STRICT_)?[SU]INT_TO_FP_VL)",
       R"(RISCVISD::\1INT_TO_FP_VL)"},
      {R"(AArch64ISD::(FCVTZ|UNPK|)[SU](INT_TO_FP|UNPK)?(LO|HI)?(_MERGE_PASSTHRU)?)",
       R"(AArch64ISD::\1\2\4)"},
      {R"(llvm\.experimental\.vector\.histogram.*)", "histogram"},
      {R"(<<.*)", "unnamed node"},
  };
  std::array<re2::StringPiece, 5> Groups;
  std::string Family;
  for (const auto &[Pattern, Replacement] : Families)
    if (Pattern.Match({Opcode.data(), Opcode.size()}, 0, Opcode.size(),
                      RE2::ANCHOR_BOTH, Groups.data(), Groups.size()) &&
        Pattern.Rewrite(&Family, Replacement, Groups.data(), Groups.size()))
      return Family;
  return Opcode.str();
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

std::string withoutSpecifics(StringRef Message) {
  static const Rewrite Specifics[] = {
      {R"(\(in function: .*\))", ""},
      {R"([%@]("[^"]*"|[\w.$-]+))", "%x"},
      {R"(<(vscale x )?\d+ x [^<>]+>|\b(nx)?v\d+[a-z]+\d+\b)", "T"},
      {R"(\b(0x[0-9a-fA-F]+|t?\d+)\b)", "N"},
      {R"(\s+)", " "},
      {R"(^ | $)", ""},
  };
  std::string Text = Message.str();
  for (const auto &[Pattern, Replacement] : Specifics)
    Text = replaceAll(Text, Pattern, Replacement);
  return Text;
}

} // namespace lanefuzz
