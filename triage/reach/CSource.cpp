#include "triage/reach/CSource.h"

#include "compat/Ir.h"
#include "execution/reference/Evaluator.h"
#include "ir/IntrinsicSignature.h"
#include "ir/MainOperations.h"
#include "store/Fields.h"
#include "support/Process.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "triage/Title.h"
#include "triage/reach/CForms.h"
#include "triage/reach/CIntrinsics.h"
#include "triage/reach/CTraits.h"
#include "triage/reach/CTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"

#include <absl/strings/str_replace.h>

using namespace llvm;

namespace lanefuzz {

namespace {

class Writer {
public:
  /// \p Calls is null if there are no target intrinsics.
  Writer(const Program &P, const Function &F, CStyle Style,
         const CIntrinsics *Calls)
      : P(P), F(F), Style(Style), Calls(Calls),
        Types(backendOf(P.Config), Calls != nullptr) {}

  /// Empty if it cannot be written.
  std::string write();

private:
  /// In a loop, a vector stands for one of its lanes.
  Type *held(Type *Ty) const {
    return Style == CStyle::Loop ? Ty->getScalarType() : Ty;
  }
  std::string type(Type *Ty, bool IsSigned = false) {
    return Types.name(held(Ty), IsSigned);
  }
  std::string convert(const std::string &Text, Type *To,
                      bool IsSigned = false) {
    return held(To)->isVectorTy()
               ? "__builtin_convertvector(" + Text + ", " + type(To, IsSigned) +
                     ")"
               : "(" + type(To, IsSigned) + ")(" + Text + ")";
  }
  /// The memory at \p Pointer, as a \p Ty or as this lane of one.
  std::string place(const Value *Pointer, Type *Ty) {
    const bool IsIndexed = Style == CStyle::Loop && Ty->isVectorTy() &&
                           !Pointer->getType()->isVectorTy();
    return "(*((" + type(Ty) + " *)" + value(Pointer) +
           (IsIndexed ? " + i))" : "))");
  }

  std::string value(const Value *V, bool IsSigned = false);

  std::string expression(const Instruction &I);
  std::string onVectors(const Instruction &I, StringRef Name);
  std::string inLoop(const Instruction &I, StringRef Name);
  void declareParameter(const Argument &Each);

  const Program &P;
  const Function &F;
  const CStyle Style;
  const CIntrinsics *const Calls;
  CTypes Types;
  DenseMap<const Value *, std::string> Names;
  std::vector<std::string> Parameters;
  /// Prototypes, and the statements before the loop, in it or in the body, and
  /// after.
  std::string Declared, Before, Body, After;
};

} // namespace

std::string Writer::value(const Value *V, bool IsSigned) {
  std::string Text = Names.lookup(V);
  if (const auto *C = dyn_cast<Constant>(V)) {
    if (held(C->getType()) != C->getType())
      C = isa<UndefValue>(C) ? Constant::getNullValue(held(C->getType()))
                             : C->getSplatValue();
    Text = C ? Types.literal(*C) : "";
  }
  if (Text.empty())
    return Types.fail();
  if (!IsSigned || !V->getType()->isIntOrIntVectorTy())
    return Text;
  // True is 1 in C, and -1 as a signed bit.
  return bitsOf(V->getType()) == 1
             ? "(-" + convert(Text, V->getType()->getWithNewBitWidth(8), true) +
                   ")"
             : convert(Text, V->getType(), true);
}

std::string Writer::onVectors(const Instruction &I, StringRef Name) {
  auto Operand = [&](unsigned Index) { return value(I.getOperand(Index)); };
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return "__builtin_shufflevector(" + Operand(0) + ", " + Operand(1) + ", " +
           join(map_range(Shuffle->getShuffleMask(),
                          [](int Lane) { return std::to_string(Lane); }),
                ", ") +
           ")";
  if (isa<ExtractElementInst>(I))
    return Operand(0) + "[" + Operand(1) + "]";
  if (isa<InsertElementInst>(I))
    return Operand(0) + ";\n  " + Names[&I] + "[" + Operand(2) +
           "] = " + Operand(1);
  if (isa<VPIntrinsic>(I))
    return Types.fail();
  if (Name.consume_front("reduce.") && !Name.ends_with("fadd") &&
      !Name.ends_with("fmul"))
    return "__builtin_reduce_" + Name.ltrim("suf").str() + "(" +
           value(I.getOperand(0), Name.starts_with("s")) + ")";
  const std::string Builtin =
      StringSwitch<std::string>(Name)
          .Case("masked.load", "load")
          .Case("masked.store", "store")
          .Case("masked.expandload", "expand_load")
          .Case("masked.compressstore", "compress_store")
          .Default("");
  if (Builtin.empty())
    return Types.fail();
  const unsigned Count = cast<CallBase>(I).arg_size();
  const bool Stores = I.getType()->isVoidTy();
  // In C the lanes of a mask would be bytes.
  if (bitsOf((Stores ? I.getOperand(0) : &I)->getType()) == 1)
    return Types.fail();
  const std::string Pointer =
      "(" +
      Types.name((Stores ? I.getOperand(0) : &I)->getType()->getScalarType()) +
      " *)" + Operand(Stores);
  return "__builtin_masked_" + Builtin + "(" +
         (Stores ? Operand(Count - 1) + ", " + Operand(0) + ", " + Pointer
                 : Operand(Count - 2) + ", " + Pointer + ", " +
                       Operand(Count - 1)) +
         ")";
}

std::string Writer::inLoop(const Instruction &I, StringRef Name) {
  auto Operand = [&](unsigned Index) { return value(I.getOperand(Index)); };
  // A splat is its scalar.
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
      Shuffle && Shuffle->isZeroEltSplat())
    return Operand(0);
  if (isa<InsertElementInst>(I) && isa<UndefValue>(I.getOperand(0)))
    return Operand(1);
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return Types.fail();
  const unsigned Count = Call->arg_size();
  const bool IsVp = isa<VPIntrinsic>(I);
  Name.consume_front("masked.");
  if (Name == "load" || Name == "gather")
    return Operand(Count - 2) + " ? " + place(I.getOperand(0), I.getType()) +
           " : " + (IsVp ? "0" : Operand(Count - 1));
  if (Name == "store" || Name == "scatter")
    return "if (" + Operand(Count - 1 - IsVp) + ")\n    " +
           place(I.getOperand(1), I.getOperand(0)->getType()) + " = " +
           Operand(0);
  if (Name == "vector.partial.reduce.add")
    return Operand(1);

  // What is left is carried from one round to the next, and is the result.
  const bool HasStart = !I.getOperand(0)->getType()->isVectorTy();
  const StringRef Kind =
      Name.starts_with("reduce.") ? Name.rsplit('.').second : "";
  const std::string Step =
      Kind.starts_with("fm") && Kind != "fmul"
          ? Kind.drop_front().str() + (Kind.size() == 4 ? "num" : "")
          : Kind.str();
  const std::optional<Form> How =
      laneWiseForm(Step, I.getType()->isFloatingPointTy());
  if (!isa<ReturnInst>(I.getNextNode()) ||
      !(How || Name == "vector.extract.last.active"))
    return Types.fail();
  const std::string Total = type(I.getType(), How && How->IsSigned);
  Before += "  " + Total + " total = *out;\n";
  After += "  *out = total;\n";
  return "total = " +
         (How ? How->apply(Step, {"total",
                                  value(I.getOperand(HasStart), How->IsSigned)})
              : Operand(1) + " ? " + Operand(0) + " : total");
}

std::string Writer::expression(const Instruction &I) {
  const std::string Name = operationName(I);
  const auto *Call = dyn_cast<CallBase>(&I);
  auto Operands = [&](bool IsSigned) {
    std::vector<std::string> Texts;
    for (const Value *Each : Call ? Call->args() : I.operands())
      if (!isa<MetadataAsValue>(Each))
        Texts.push_back(value(Each, IsSigned));
    return Texts;
  };
  if (callsTargetIntrinsic(I))
    return Calls ? Calls->write(*Call, Types,
                                [&](const Value *V) { return value(V); })
                 : Types.fail();
  if (isa<LoadInst>(I))
    return place(I.getOperand(0), I.getType());
  if (isa<StoreInst>(I))
    return place(I.getOperand(1), I.getOperand(0)->getType()) + " = " +
           value(I.getOperand(0));
  if (const auto *Address = dyn_cast<GetElementPtrInst>(&I);
      Address && Address->getNumIndices() == 1)
    return "(char *)((" + Types.name(Address->getSourceElementType()) + " *)" +
           value(I.getOperand(0)) + " + " + value(I.getOperand(1), true) + ")";
  if (isa<BitCastInst>(I))
    return "__builtin_bit_cast(" + type(I.getType()) + ", " +
           value(I.getOperand(0)) + ")";
  if (Name == "select" || Name == "merge") {
    Type *Condition = held(I.getOperand(0)->getType());
    return (Condition->isVectorTy() ? "(-" +
                                          convert(value(I.getOperand(0)),
                                                  Condition->getWithNewBitWidth(
                                                      bitsOf(I.getType())),
                                                  true) +
                                          ")"
                                    : value(I.getOperand(0))) +
           " ? " + value(I.getOperand(1)) + " : " + value(I.getOperand(2));
  }
  if (Name == "icmp" || Name == "fcmp") {
    const Form How = comparisonForm(compat::predicateOf(I));
    return convert(How.apply("", Operands(How.IsSigned)), I.getType());
  }
  if (Name == "scmp" || Name == "ucmp")
    return convert(Form{held(I.getType())->isVectorTy()
                            ? "($0 < $1) - ($0 > $1)"
                            : "($0 > $1) - ($0 < $1)"}
                       .apply("", Operands(Name == "scmp")),
                   I.getType());
  if (const std::optional<Form> How =
          laneWiseForm(Name, I.getType()->isFPOrFPVectorTy())) {
    std::string Text = How->apply(Name, Operands(How->IsSigned));
    if (Name == "fptosi")
      Text = convert(Text, I.getType(), true);
    // Conversions are all that a bare operand needs.
    const bool Converts = How->IsSigned || StringRef(How->Pattern) == "$0";
    return Converts ? convert(Name == "trunc" && bitsOf(I.getType()) == 1
                                  ? Text + " & 1"
                                  : Text,
                              I.getType())
                    : Text;
  }
  if (Call && Call->getCalledFunction() && !isa<IntrinsicInst>(I) &&
      Style != CStyle::Loop) {
    const std::string Callee = "callee" + std::to_string(Names.size());
    Declared += CTraits(P.Config, *Call->getCalledFunction())
                    .decorate(type(I.getType()) + " " + Callee + "(" +
                              join(map_range(Call->args(),
                                             [&](const Value *Each) {
                                               return type(Each->getType());
                                             }),
                                   ", ") +
                              ")") +
                ";\n";
    return Callee + "(" + join(Operands(false), ", ") + ")";
  }
  return Style == CStyle::Loop ? inLoop(I, Name) : onVectors(I, Name);
}

/// A mask is kept in memory as bytes, as most programs have it.
static Type *inMemory(Type *Ty) {
  return isa<FixedVectorType>(Ty) && bitsOf(Ty) == 1 ? Ty->getWithNewBitWidth(8)
                                                     : Ty;
}

void Writer::declareParameter(const Argument &Each) {
  Type *Ty = Each.getType();
  const std::string Name = "a" + std::to_string(Each.getArgNo());
  Names[&Each] = Name;
  if (!Ty->isVectorTy() || Style == CStyle::VectorArguments) {
    Parameters.push_back(
        type(Ty) +
        (Ty->isPointerTy() && Style == CStyle::Loop ? "restrict " : " ") +
        Name);
    return;
  }
  Parameters.push_back(type(inMemory(Ty)) + " *restrict " + Name);
  Names[&Each] = Style == CStyle::Loop ? Name + "[i]" : "(*" + Name + ")";
  if (inMemory(Ty) != Ty)
    Names[&Each] = convert(Names[&Each], Ty);
}

std::string Writer::write() {
  for_each(F.args(), [&](const Argument &Each) { declareParameter(Each); });
  const bool ReturnsValue =
      Style == CStyle::VectorArguments && !F.getReturnType()->isStructTy();
  for (const Instruction &I : instructions(F)) {
    if (const auto *Return = dyn_cast<ReturnInst>(&I)) {
      const Value *Result = Return->getReturnValue();
      if (!Result)
        continue;
      Type *Stored = inMemory(Result->getType());
      if (!ReturnsValue)
        Parameters.push_back(type(Stored) + " *restrict out");
      if (After.empty())
        Body += (ReturnsValue            ? "  return "
                 : Style == CStyle::Loop ? "  out[i] = "
                                         : "  *out = ") +
                (ReturnsValue || Stored == Result->getType()
                     ? value(Result)
                     : convert(value(Result), Stored)) +
                ";\n";
      continue;
    }
    const std::string Name = Names[&I] = "v" + std::to_string(Names.size());
    const std::string Text = expression(I);
    Body += "  " +
            (I.getType()->isVoidTy() || !After.empty()
                 ? ""
                 : type(I.getType()) + " " + Name + " = ") +
            Text + ";\n";
  }

  Type *Main = mainTypeOf(P);
  if (Style == CStyle::Loop) {
    if (!Main->isVectorTy())
      return "";
    Parameters.emplace_back("int n");
    Body = formatv("#pragma clang loop vectorize_width({0}, {1})\n  for (int i "
                   "= 0; i < n; ++i) {{\n  {2}}\n",
                   lanesOf(Main), Main->isScalableTy() ? "scalable" : "fixed",
                   absl::StrReplaceAll(Body, {{"\n", "\n  "}}));
  }
  const std::string Head =
      CTraits(P.Config, F)
          .decorate((ReturnsValue ? type(F.getReturnType()) : "void") + " f(" +
                    (Parameters.empty() ? "void" : join(Parameters, ", ")) +
                    ")") +
      " ";
  if (Types.hasFailed())
    return "";
  return (F.hasFnAttribute(Attribute::StrictFP)
              ? "#pragma STDC FENV_ACCESS ON\n"
              : "") +
         Types.definitions() + Declared + "\n" + Head + "{\n" + Before + Body +
         After + "}\n";
}

static std::optional<std::vector<std::string>> optionsFor(const Flags &Config,
                                                          const Function &F) {
  const Backend &Owner = backendOf(Config);
  std::optional<std::vector<std::string>> Options =
      Owner.Spelling.ClangOptionsFor(CTraits(Config, F).Rest);
  if (!Options || !findRareOption(Config).empty())
    return std::nullopt;
  append_range(*Options, CTraits(Config, F).Options);
  Options->insert(Options->begin(), "--target=" + Config.triple().str());
  Options->push_back("-O" + (Config.has("O")  ? Config.get("O").str()
                             : F.hasMinSize() ? "z"
                             : F.hasOptSize() ? "s"
                                              : "2"));
  if (Config.has("global-isel"))
    Options->emplace_back(Config.isOn("global-isel") ? "-fglobal-isel"
                                                     : "-fno-global-isel");
  std::string Bits =
      Config.get(Owner.Scalable.LengthOption.str() + "min").str();
  if (const Attribute Range = F.getFnAttribute(Attribute::VScaleRange);
      Range.isValid())
    Bits =
        std::to_string(Range.getVScaleRangeMin() * Owner.Scalable.GranuleBits);
  if (!Bits.empty())
    Options->push_back("-" + Owner.Spelling.ClangLengthOption.str() + "=" +
                       Bits);
  return Options;
}

std::optional<CFile>
writeC(const Program &P, CStyle Style,
       function_ref<CIntrinsics(std::vector<std::string>)> AskClang) {
  const auto Bodies = make_filter_range(
      P.module(), [](const Function &F) { return !F.isDeclaration(); });
  if (!hasSingleElement(Bodies) || Bodies.begin()->size() != 1)
    return std::nullopt;
  const std::optional<std::vector<std::string>> Options =
      optionsFor(P.Config, *Bodies.begin());
  const std::string Includes = CIntrinsics::includesFor(P);
  if (!Options)
    return std::nullopt;
  std::optional<CIntrinsics> Calls;
  if (!Includes.empty() && AskClang && Style == CStyle::VectorArguments)
    Calls = AskClang(*Options);
  const std::string Text =
      Writer(P, *Bodies.begin(), Style, Calls ? &*Calls : nullptr).write();
  if (Text.empty())
    return std::nullopt;
  return CFile{*Options, "// RUN: clang " +
                             join(map_range(*Options, shellQuoted), " ") +
                             " -c %s\n" + Includes + Text};
}

} // namespace lanefuzz
