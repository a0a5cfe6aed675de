#include "corpus/reports/ClangCommand.h"

#include "ir/RunLine.h"
#include "support/Pattern.h"
#include "targets/Flags.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static bool standsAlone(StringRef Word) {
  static const RE2 Harmless(
      R"(-O([0-3szg]|fast)?|-[DU]\w.*|-std=[\w+:]+|--target=[\w.-]+|-xc(\+\+)?|)"
      R"(-m(arch|cpu|tune|abi|cmodel|code-model|[\w-]+-vector-bits|vscale(-streaming)?-m(in|ax)|frame-pointer|branch-protection)=[\w.+,-]+|)"
      R"(-f(no-)?lto(=(full|thin))?|-m(no-)?(speculative-load-hardening|branch-target-enforce|fix-cortex-a53-835769)|)"
      R"(-m(harden-sls|sign-return-address|stack-protector-guard(-\w+)?|tls-dialect|tp)=[\w,+-]+|)"
      R"(-f(no-)?(ptrauth-[\w-]+|plt|semantic-interposition|delete-null-pointer-checks|optimize-sibling-calls|(asynchronous-)?unwind-tables|emulated-tls)|)"
      R"(-f(zero-call-used-regs|cf-protection|patchable-function-entry|strict-flex-arrays|tls-model)(=[\w,-]+)?|-fsanitize=(shadow-call-stack|kcfi)|)"
      R"(-m(no-)?((scalar-|vector-)?strict-align|unaligned-access|relax|outline(-atomics)?|implicit-float|save-restore|)"
      R"(omit-leaf-frame-pointer|big-endian|little-endian|general-regs-only|enable-experimental-extensions|)"
      R"(enable-no-(nans|infs)|reassociate|constructor-aliases)|)"
      R"(-f(no-)?(fast-math|unsafe-math-optimizations|finite-math-only|signed-zeros|(associative|reciprocal|trapping|rounding)-math|)"
      R"(approx-func|math-errno|honor-(nans|infinities)|(tree-|slp-|tree-slp-)?vectorize|unroll-loops|inline(-functions)?|)"
      R"(strict-(aliasing|overflow)|wrapv(-pointer)?|(un)?signed-char|PI[CE]|pi[ce]|builtin(-\w+)?|freestanding|common|)"
      R"(omit-frame-pointer|(cxx-)?exceptions|rtti|global-isel|stack-protector(-all|-strong)?|stack-clash-protection|)"
      R"(enable-matrix|fixed-point|fixed-[a-z]\d+|ms-extensions|declspec|gnu89-inline|short-(enums|wchar)|jump-tables|)"
      R"(deprecated-macro|sized-deallocation|experimental-strict-floating-point|openmp-simd|native-half-type)|)"
      R"(-f(fp-(contract|model|exception-behavior)|denormal-fp-math|veclib|gnuc-version|lax-vector-conversions|)"
      R"(unwind-tables|visibility|(float16-|bfloat16-)?excess-precision|complex-range|trivial-auto-var-init)=[\w.,-]+)");
  return matches(Word, Harmless);
}

/// \p Value is the word after \p Word.
static bool takesValue(StringRef Word, StringRef Value) {
  static const RE2 Plain(R"([+-]?\w[\w.+-]*)"),
      Language(R"(c|c\+\+|(c\+\+-)?cpp-output)"), Macro(R"(\w.*)");
  if (Word == "-mllvm")
    return Value.starts_with("-") && Flags::parse({Value.str()}).ok();
  if (Word == "-x" || Word == "-D" || Word == "-U")
    return matches(Value, Word == "-x" ? Language : Macro);
  return is_contained({"-target", "--target", "-triple", "-target-cpu",
                       "-tune-cpu", "-target-feature", "-target-abi",
                       "-mrelocation-model", "-pic-level", "-stack-protector"},
                      Word) &&
         matches(Value, Plain);
}

Words harmlessOptions(ArrayRef<std::string> Arguments, Words *Dropped) {
  static const RE2 Idle(
      R"(-([cSwv]|[oWgR].*|emit-.*|pedantic.*|pipe|Xclang)?|[^-@].*)");
  const bool IsInner = is_contained(Arguments, "-cc1");
  Words Given = Arguments, Kept(IsInner, "-cc1");
  erase(Given, "-Xclang");
  for (size_t Index = 0; Index < Given.size(); ++Index) {
    const std::string &Word = Given[Index];
    const size_t Start = Index;
    const bool IsOnlyInner = is_contained(
        {"-vectorize-loops", "-vectorize-slp", "-relaxed-aliasing",
         "-pic-is-pie", "-disable-O0-optnone", "-disable-llvm-passes"},
        Word);
    if (Index + 1 < Given.size() && takesValue(Word, Given[Index + 1])) {
      ++Index;
    } else if (!standsAlone(Word) && !IsOnlyInner) {
      if (Dropped && !IsInner && !matches(Word, Idle))
        Dropped->push_back(Word);
      continue;
    }
    if (Word == "-target" || Word == "--target") {
      Kept.push_back("--target=" + Given[Index]);
      continue;
    }
    const bool NeedsPrefix =
        !IsInner &&
        (IsOnlyInner || (Index > Start && Word.size() > 2 && Word != "-mllvm"));
    for (const std::string &Each :
         ArrayRef(Given).slice(Start, Index + 1 - Start)) {
      Kept.insert(Kept.end(), NeedsPrefix, "-Xclang");
      Kept.push_back(Each);
    }
  }
  return Kept;
}

std::string describeDoubt(Words Dropped) {
  static const RE2 Aside(
      R"(-(M\w*|[lLBI].*|static.*|shared|nostd.*|save-temps.*|-?sysroot.*|-gcc-.*|i(system|quote|dirafter).*|)"
      R"(f(no-)?(diagnostics|color|caret|message|crash|time|save-opt|stack-usage|use-ld|syntax-only|)"
      R"(function-sections|data-sections|debug|ident|addrsig|verbose-asm|integrated-as).*))");
  erase_if(Dropped, [](StringRef Word) { return matches(Word, Aside); });
  return Dropped.empty() ? "" : "it was compiled without " + join(Dropped, " ");
}

std::optional<Words> findClangCommand(StringRef Line) {
  static const RE2 Command(
      R"((?:^|[\s`'"(/\\$%:])clang(\+\+|xx|_cc1)?(?:-[\d.]+|\.exe)?"?\s+((?:[^`]*\s)?"?-[^`]*))",
      RE2::Latin1);
  std::string Kind, Rest;
  if (!occurs(Line, Command, Kind, Rest))
    return std::nullopt;
  Words Arguments = splitCommand(Rest);
  if (Kind == "_cc1")
    Arguments.insert(Arguments.begin(), "-cc1");
  else if (!Kind.empty())
    Arguments.insert(Arguments.begin(), {"-x", "c++"});
  return Arguments;
}

} // namespace lanefuzz
