#include "fuzzers/aim/Mentions.h"

#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct Origin {
  /// A pattern for the stem of a node.
  const char *Nodes;
  /// The stems of the operations that it comes from.
  const char *Operations;
};
} // namespace

/// The nodes that are not named as their operations are.
constexpr Origin Origins[] = {
    {"setcc|f?cm(eq|ne|g[et]|l[et]|h[is])z?|[sa]..s|fcmp", "icmp fcmp"},
    {"v?select(cc)?|cs(el|inc|inv|neg)|vmerge|czero.*",
     "select compareandselect"},
    {"br(cond|cc)?|[ct]bn?z", "icmp"},
    {"srl|vlshr", "lshr"},
    {"sra|vashr", "ashr"},
    {"vshl", "shl"},
    {"vadd", "add vpadd"},
    {"partialreduce.*", "partialreduceadd dotproduct"},
    {"vmerge", "vpmerge vpselect"},
    {"rot[lr]", "fshl fshr shiftpair"},
    {"truncate.*|uzp1", "trunc"},
    {"uzp1|.*shrn.*|vnsr[la]", "narrowing"},
    {".*xtn|vnclipu?|truncate.sat.?", "saturate"},
    {"isextopcode", "sext zext"},
    {"isbitwiselogicop", "and or xor"},
    {"is(non|.)?(ext|normal)load", "load"},
    {"signextend|vsext|sunpk..", "sext"},
    {"(zero|any)extend|vzext|uunpk..", "zext"},
    {"signextendinreg", "shiftpair"},
    {"shuffle(vector)?|(uzp|zip|trn)[12]|ext|rev\\d+|vslide.*|vrgather.*",
     "shufflevector"},
    {"fptosint", "fptosi"},
    {"fptouint", "fptoui"},
    {"sinttofp", "sitofp"},
    {"uinttofp", "uitofp"},
    {"fpround", "fptrunc"},
    {"fpextend", "fpext"},
    {"fptosintsat", "fptosisat"},
    {"fptouintsat", "fptouisat"},
    {"fminnum.*", "minnum"},
    {"fmaxnum.*", "maxnum"},
    {"mload", "maskedload"},
    {"mstore", "maskedstore"},
    {"mgather|maskedgatherscatter", "maskedgather indexedaccess"},
    {"mscatter|maskedgatherscatter", "maskedscatter indexedaccess"},
    {"insertvectorelt|scalartovector", "insertelement"},
    {"extractvectorelt", "extractelement"},
    {"insertsubvector", "insert concatenate"},
    {"extractsubvector", "extract half"},
    {"concatvectors", "concatenate"},
    {"splatvector|dup(lane\\d+)?|vf?mv[vs][xf]", "splat"},
    {"nvcast|reinterpretcast", "bitcast"},
    {"saddo", "saddwithoverflow"},
    {"uaddo(carry)?|adcs?", "uaddwithoverflow"},
    {"ssubo", "ssubwithoverflow"},
    {"usubo(carry)?|sbcs?", "usubwithoverflow"},
    {"smulo", "smulwithoverflow"},
    {"umulo", "umulwithoverflow"},
    {"abd[su]", "absolutedifference"},
    {"avg.*", "average"},
    {"mulh[su]|[su]mullohi", "highmultiply"},
    {"[sup]mull|vw(add|sub|mul|macc|sll).*", "widening"},
    {"[su]dot", "dotproduct"},
    {"[su]addl?v", "reduceadd"},
    {"bsp", "bitselect"},
    {"fma|vfw?n?m(add|sub)", "fma multiplyadd"},
};

/// What the name of an operation and the name of its node have in common.
static std::string stemOf(StringRef Name) {
  static const RE2 Noise(
      R"(^llvm\.|experimental[._]|^vector_|vector\.|^vec|[._-])");
  return replaceAll(replaceAll(Name.lower(), R"(constrained\.)", "strict"),
                    Noise, "");
}

std::vector<std::string> operationsIn(StringRef Code,
                                      ArrayRef<StringRef> Known) {
  static const RE2 Mention(
      R"((?:\b\w*ISD::|\bG_|\bvisit|\b[lL]ower|\bperform|\bcombine|(?:Res|Op)_))"
      R"(([A-Z][A-Z0-9_]+)(?:\b|Combine)|(?:Intrinsic|Instruction|ISD)::(\w+)|\b(\w+)SDNode\b)",
      RE2::Latin1);
  static const RE2 Predicated("_(VL|PRED|MERGE_(PASSTHRU|ZERO))$");
  StringSet<> Nodes;
  StringRef Whole = Code;
  for (std::string Node, Named, Class;
       consumeNext(Code, Mention, Node, Named, Class);)
    Nodes.insert(stemOf(replaceAll(Node, Predicated, "") + Named + Class));
  // Many instructions are named as their intrinsics are.
  static const RE2 Instruction(
      R"((?:\bPseudo|\b(?:RISCV|AArch64)::(?:Pseudo)?)(VF?MV_[A-Z]_[A-Z]|[A-Z][A-Z\d]+?)(?:[_vWX]\w*?)??(_MASK)?\b)",
      RE2::Latin1);
  for (std::string Name, Masked; consumeNext(Whole, Instruction, Name, Masked);)
    for (const char *Space : {"", "riscv", "aarch64sve", "aarch64neon"})
      Nodes.insert(Space + stemOf(*Space ? Name + Masked : Name));
  StringSet<> Spoken = Nodes;
  for (const Origin &Row : Origins)
    if (const RE2 Pattern(Row.Nodes); any_of(Nodes.keys(), [&](StringRef Node) {
          return matches(Node, Pattern);
        }))
      for (const StringRef Operation : split(Row.Operations, ' '))
        Spoken.insert(Operation);
  std::vector<std::string> Found;
  // The node of llvm.sqrt is FSQRT.
  for (const StringRef Name : Known)
    if (const std::string Stem = stemOf(Name);
        (Spoken.contains(Stem) && Name != "llvm.trunc") ||
        (Name.starts_with("llvm.") && Spoken.contains("f" + Stem)))
      Found.push_back(Name.str());
  return Found;
}

} // namespace lanefuzz
