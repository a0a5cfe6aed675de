#include "compat/Spelling.h"

#include "support/Pattern.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

namespace lanefuzz::compat {

namespace {
/// A spelling that LLVM has had since some version, and the one before it.
struct Change {
  unsigned Since;
  RE2 New;
  const char *Old;
};
} // namespace

/// Calls a function named \p Name in place of \p Call's own.
static void redirect(CallInst &Call, const std::string &Name,
                     ArrayRef<Value *> Arguments) {
  SmallVector<Type *> Types;
  for (const Value *Argument : Arguments)
    Types.push_back(Argument->getType());
  Module &M = *Call.getModule();
  // The prefix keeps this LLVM from taking it for one of its own intrinsics.
  const FunctionCallee Callee = M.getOrInsertFunction(
      "respelt." + Name, FunctionType::get(Call.getType(), Types, false));
  CallInst *New = CallInst::Create(Callee, Arguments, "", Call.getIterator());
  New->copyIRFlags(&Call);
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

/// Before 22, masked accesses took their alignment as an operand, lifetime
/// markers a size, and one splice intrinsic took a signed offset.
static void restoreOperands(CallInst &Call) {
  static const RE2 Masked(R"(llvm\.masked\.(load|store|gather|scatter)\..*)");
  static const RE2 Splice(R"(llvm\.vector\.splice\.(left|right)(\..*))");
  const std::string Name = Call.getCalledFunction()->getName().str();
  SmallVector<Value *> Arguments(Call.args());
  Type *Int32 = Type::getInt32Ty(Call.getContext());
  if (matches(Name, Masked) && Arguments.size() == 3) {
    const unsigned Pointer = Call.getType()->isVoidTy();
    Arguments.insert(
        Arguments.begin() + Pointer + 1,
        ConstantInt::get(Int32,
                         Call.getParamAlign(Pointer).valueOrOne().value()));
    redirect(Call, Name, Arguments);
  } else if (Call.isLifetimeStartOrEnd() && Arguments.size() == 1) {
    constexpr int64_t WholeObject = -1;
    redirect(Call, Name,
             {ConstantInt::getSigned(Type::getInt64Ty(Call.getContext()),
                                     WholeObject),
              Arguments[0]});
  } else if (std::string Side, Types; matches(Name, Splice, Side, Types) &&
                                      isa<ConstantInt>(Arguments[2])) {
    const int64_t Offset = cast<ConstantInt>(Arguments[2])->getSExtValue();
    if (Side == "right" && Offset == 0)
      Arguments[0] = Arguments[1];
    Arguments[2] =
        ConstantInt::getSigned(Int32, Side == "left" ? Offset : -Offset);
    redirect(Call, "llvm.vector.splice" + Types, Arguments);
  }
}

/// The keyword `splat` came in 18. Instructions build the same DAG.
static void spellOutSplats(Instruction &I) {
  for (Use &Operand : I.operands()) {
    auto *Vector = dyn_cast<Constant>(Operand);
    if (!Vector || !Vector->getType()->isVectorTy() || Vector->isNullValue() ||
        isa<UndefValue>(Vector) || !Vector->getSplatValue())
      continue;
    BasicBlock &Entry = I.getFunction()->getEntryBlock();
    Operand.set(IRBuilder<NoFolder>(&Entry, Entry.getFirstInsertionPt())
                    .CreateVectorSplat(
                        cast<VectorType>(Vector->getType())->getElementCount(),
                        Vector->getSplatValue()));
  }
}

/// Before 23, a float was a double in hex, or its own bits after a letter.
static std::string oldSpellingOf(StringRef Literal, StringRef TypeName) {
  const fltSemantics &Format = *StringSwitch<const fltSemantics *>(TypeName)
                                    .Case("half", &APFloat::IEEEhalf())
                                    .Case("bfloat", &APFloat::BFloat())
                                    .Case("float", &APFloat::IEEEsingle())
                                    .Case("fp128", &APFloat::IEEEquad())
                                    .Default(&APFloat::IEEEdouble());
  static const RE2 NaN(R"(([-+])([qs]?)nan(?:\(0x(\w+)\))?)");
  APFloat Value(Format);
  if (std::string Sign, Kind, Digits;
      matches(Literal, NaN, Sign, Kind, Digits)) {
    const APInt Payload(128, "0" + Digits, 16);
    Value = (Kind == "s" ? APFloat::getSNaN
                         : APFloat::getQNaN)(Format, Sign == "-", &Payload);
  } else if (Literal.consume_front("f0x")) {
    Value = APFloat(Format, APInt(APFloat::getSizeInBits(Format), Literal, 16));
  } else {
    Value = APFloat(Format,
                    Literal.ends_with("inf") ? Literal.ltrim('+') : Literal);
  }
  APInt Bits = Value.bitcastToAPInt();
  if (TypeName == "float") {
    const bool WasSignaling = Value.isSignaling();
    bool Inexact = false;
    Value.convert(APFloat::IEEEdouble(), RoundingMode::NearestTiesToEven,
                  &Inexact);
    Bits = Value.bitcastToAPInt();
    if (WasSignaling)
      Bits.clearBit(51);
  }
  if (TypeName == "fp128")
    Bits = Bits.rotl(64);
  const std::string Hex = toString(Bits, 16, false);
  return StringSwitch<const char *>(TypeName)
             .Case("half", "0xH")
             .Case("bfloat", "0xR")
             .Case("fp128", "0xL")
             .Default("0x") +
         std::string(Bits.getBitWidth() / 4 - Hex.size(), '0') + Hex;
}

/// A literal has the type that was named last before it.
static std::string restoreFloatLiterals(StringRef Text) {
  static const RE2 Token(
      R"re(((?s:.*?))("[^"]*"|[%@!][\w.$-]+|\b(?:half|bfloat|float|double|fp128)\b|)re"
      R"re(\bf0x\w+|[-+](?:inf|[qs]nan|nan)\b(?:\(0x\w+\))?|-?\b\d+\.\d+e[-+]\d+))re",
      RE2::Latin1);
  std::string Result, TypeName;
  for (std::string Before, Word; consumeNext(Text, Token, Before, Word);) {
    if (is_contained({"half", "bfloat", "float", "double", "fp128"}, Word))
      TypeName = Word;
    else if (!StringRef("\"%@!").contains(Word.front()))
      Word = oldSpellingOf(Word, TypeName);
    Result += Before + Word;
  }
  return Result + Text.str();
}

/// Before 23, each line of a module's assembly had the keywords before it.
static std::string restoreModuleAssembly(StringRef Text) {
  std::string Result;
  bool IsInside = false;
  for (const StringRef Line : split(Text, '\n')) {
    const bool Opens =
        Line.starts_with("module asm") && !Line.starts_with("module asm \"");
    IsInside = Opens || (IsInside && Line.ltrim().starts_with("\""));
    if (!Opens)
      Result +=
          (IsInside ? "module asm " + Line.ltrim() + "\n" : Line + "\n").str();
  }
  Result.pop_back();
  return Result;
}

std::string respell(Module &M, unsigned Major,
                    function_ref<std::string()> Print) {
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (Major < 18)
        spellOutSplats(I);
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getCalledFunction() && Major < 22)
        restoreOperands(*Call);
    }
  }
  // Each LLVM supplies the attributes of its own intrinsics.
  for (Function &F : make_early_inc_range(M)) {
    if (F.isIntrinsic() && F.use_empty())
      F.eraseFromParent();
    else if (F.isIntrinsic())
      F.setAttributes({});
  }

  static const Change Changes[] = {
      {UINT_MAX, R"(@respelt\.)", "@"},
      {23, R"(\b([su]itofp)( (fast|nnan|ninf|nsz|arcp|contract|afn|reassoc))+)",
       R"(\1)"},
      {22, R"(@llvm\.vector\.partial\.reduce)",
       "@llvm.experimental.vector.partial.reduce"},
      {22,
       R"( (nocreateundeforpoison|denormal_fpenv\([^)]*\))|, target_mem\d: \w+)",
       ""},
      {21, R"( captures\(none\))", " nocapture"},
      {21, R"( (captures\([^)]*\)|dead_on_return)|, errnomem: \w+)", ""},
      {20, R"(@llvm\.stepvector)", "@llvm.experimental.stepvector"},
      {20, R"(icmp samesign)", "icmp"},
      {20,
       R"(\b(fpext|fptrunc)( (fast|nnan|ninf|nsz|arcp|contract|afn|reassoc))+)",
       R"(\1)"},
      {19, R"(@llvm\.vector\.(reverse|splice|interleave2|deinterleave2))",
       R"(@llvm.experimental.vector.\1)"},
      {19,
       R"(\b(trunc|uitofp|getelementptr(?: inbounds)?)( (nuw|nsw|nusw|nneg))+)",
       R"(\1)"},
      {19, R"( (range\(i\d+ [^)]*\)|initializes\(\(.*?\)\)))", ""},
      {18, R"(\b(or|zext) (disjoint|nneg))", R"(\1)"},
      {18, R"( (writable|dead_on_unwind)\b)", ""},
      {17, R"( nofpclass\([^)]*\))", ""},
      {16, R"( memory\([^)]*\))", ""},
      {15, R"(@llvm\.vector\.(insert|extract))",
       R"(@llvm.experimental.vector.\1)"},
      {UINT_MAX, R"((?m)^(attributes #\d+ = \{) \})", R"(\1 "respelt" })"},
  };
  std::string Text = Print();
  if (Major < 23 && LLVM_VERSION_MAJOR >= 23)
    Text = restoreModuleAssembly(restoreFloatLiterals(Text));
  for (const auto &[Since, New, Old] : Changes)
    if (Major < Since)
      Text = replaceAll(std::move(Text), New, Old);
  return Text;
}

} // namespace lanefuzz::compat
