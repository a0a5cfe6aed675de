#include "triage/Likeness.h"

#include "ir/LoneOperation.h"
#include "ir/OperationNames.h"
#include "oracles/Evidence.h"
#include "oracles/Miscompile.h"
#include "oracles/Operations.h"
#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace lanefuzz {

/// How far the elements of \p Ty are from what every backend handles well.
static unsigned oddityOf(Type *Ty) {
  Type *Element = Ty->getScalarType();
  if (Element->isPointerTy() || Element->isIntegerTy(1))
    return Ty->isVectorTy() ? 1 + Element->isIntegerTy() : 0;
  return (Ty->isVectorTy() ? 8 : 2) +
         (Element->isFloatingPointTy()
              ? (bitsOf(Ty) == 32 || bitsOf(Ty) == 64 ? 1 : 3)
          : hasMachineWidth(Ty) ? 0
                                : 2);
}

Type *mainTypeOf(const Program &P) {
  Type *Main = Type::getVoidTy(P.context());
  auto Rank = [](Type *Ty) {
    return std::tuple(!Ty->isVoidTy(), Ty->isVectorTy(), oddityOf(Ty),
                      Ty->isScalableTy());
  };
  auto Consider = [&](Type *Whole) {
    for (Type *Ty :
         Whole->isAggregateType() ? Whole->subtypes() : ArrayRef(Whole))
      if (Ty->isSingleValueType() && Rank(Ty) > Rank(Main))
        Main = Ty;
  };
  for (const Instruction *I : tellingOperations(P)) {
    forEachType(*I, Consider);
    if (const auto *Address = dyn_cast<GetElementPtrInst>(I))
      Consider(Address->getSourceElementType());
    if (I->isTerminator())
      for_each(I->getFunction()->getFunctionType()->params(), Consider);
  }
  return Main;
}

static std::string nameOf(const Instruction &I) {
  return I.isTerminator() && !I.getFunction()->arg_empty()
             ? "an argument"
             : fullNameOf(I).str();
}

std::string describeSubject(const Program &P) {
  constexpr size_t MaxNamed = 3;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>> Names;
  for (const Instruction *I : tellingOperations(P))
    Names.insert(nameOf(*I));
  Type *Main = mainTypeOf(P);
  return join(Names.getArrayRef().take_front(MaxNamed), ", ") +
         (Names.size() > MaxNamed ? " and more" : "") +
         (Main->isVoidTy() ? "" : " on " + nameOf(Main)) + " (" +
         backendOf(P.Config).Name.str() +
         (P.Config.triple().isLittleEndian() ? "" : ", big-endian") +
         (P.Config.isOn("global-isel") ? ", GlobalISel" : "") + ")";
}

std::string findRareOption(const Flags &Config) {
  for (const auto &[Option, Word] : zip(Config.options(), Config.arguments()))
    if (!is_contained({"mtriple", "mcpu", "mattr", "O", "target-abi",
                       "relocation-model", "filetype", "verify-machineinstrs",
                       "global-isel", "global-isel-abort"},
                      Option.Name) &&
        !isMachineOption(Option.Name))
      return Word;
  const Backend *Owner = findBackend(Config.triple());
  return Owner && Owner->IsRareWithoutFloats &&
                 is_contained(Config.features(), Owner->NoFloatFeatures)
             ? "-mattr=" + Owner->NoFloatFeatures.str()
             : "";
}

std::string titleOf(const Failure &Small) {
  const Diagnosis &Found = Small.Found;
  StringRef Headline = Found.Title;
  // Such a title already ends in operations, though in vaguer words.
  const bool IsNamed =
      Found.isNamedByInput() &&
      Headline.consume_back(
          StringRef(Found.Signature).drop_front(Found.Stem.size()));
  const std::string Rare = findRareOption(Small.P.Config);
  return Headline.str() + (IsNamed ? "" : ": ") + describeSubject(Small.P) +
         (Rare.empty() ? "" : " with " + Rare);
}

static std::string classOf(Type *Ty) {
  Type *Element = Ty->getScalarType();
  std::string Class =
      Element->isFloatTy() || Element->isDoubleTy() ? "float" : nameOf(Element);
  if (Element->isIntegerTy() && bitsOf(Ty) > 1)
    Class = hasMachineWidth(Ty) ? "integer" : "odd integer";
  return Ty->isScalableTy() ? "scalable " + Class : Class;
}

static std::string lanesClassOf(Type *Ty) {
  if (!Ty->isVectorTy())
    return "";
  return lanesOf(Ty) == 1             ? " in one lane"
         : isPowerOf2_32(lanesOf(Ty)) ? ""
                                      : " in odd lanes";
}

static StringRef selectorOf(const Flags &Config) {
  return Config.isOn("global-isel") ||
                 (!Config.has("global-isel") && Config.get("O") == "0" &&
                  backendOf(Config).UsesGlobalIselAtO0)
             ? " GlobalISel"
             : "";
}

std::string varietyOf(const Program &P) {
  Type *Main = mainTypeOf(P);
  return join_items(
      ' ', classOf(Main) + lanesClassOf(Main) + selectorOf(P.Config).str(),
      P.Config.triple().getArchName(), P.Config.get("O") == "0" ? "-O0" : "",
      P.Config.get("mattr"), findRareOption(P.Config));
}

static std::string familyOf(const Instruction &I) {
  static const std::pair<RE2, const char *> Families[] = {
      {R"(.*\.(masked|vp)\.(load|store|load\.ff)$)", "masked access"},
      {R"(.*\.(masked|vp)\.(gather|scatter|strided.*))", "scattered access"},
      {R"(.*(expandload|compressstore))", "packing access"},
      {R"(.*constrained\.(fpto|[su]itofp|fpext|fptrunc|l?l(rint|round)).*)",
       "strict conversion"},
      {R"(.*constrained\.fcmp.*)", "strict comparison"},
      {R"(.*constrained\..*)", "strict arithmetic"},
      {R"(.*\.vp\.reduce.*)", "VP reduction"},
      {R"(.*\.vp\.(splice|reverse|cttz\.elts|merge|select))", R"(vp.\1)"},
      {R"(.*\.vp\..*)", "VP lane-wise operation"},
      {R"(.*vector\.reduce.*)", "reduction"},
      {R"(.*(interleave|histogram|partial\.reduce|splice|loop\.dependence|\.with\.overflow|div\.fix|mul\.fix).*)",
       R"(\1)"},
      {R"(llvm\.(a?(sin|cos|tan)[h2]?|exp(2|10)?|log(2|10)?|powi?|sincos.*|modf))",
       "library function"},
      {R"(llvm\.(floor|ceil|trunc|rint|nearbyint|round.*))", "float rounding"},
      {R"(llvm\.m(in|ax)(num|imum|imumnum))", "float minimum or maximum"},
      {R"((llvm\.)?fpto[su]i(\.sat)?)", R"(float to integer\2)"},
      {R"((llvm\.(?:masked\.)?)?[su](itofp|cmp|div|rem|min|max|ext|mulh))",
       R"(\1\2)"},
      {R"(llvm\.[su](add|sub|shl)\.sat)", "saturating arithmetic"},
      {R"(llvm\.l?l(rint|round))", "rounding to an integer"},
      {R"(llvm\.fsh[lr])", "funnel shift"},
      {R"(load|store)", "plain access"},
      {R"((llvm\.\w+\..*)\.(mask|u))", R"(\1)"},
  };
  std::string Name = nameOf(I);
  for (const auto &[Pattern, Family] : Families)
    if (std::string Folded;
        matches(Name, Pattern) && RE2::Extract(Name, Pattern, Family, &Folded))
      return Folded;
  return Name;
}

static std::string familyList(const Program &P) {
  std::set<std::string> Families;
  for (const Instruction *I : tellingOperations(P))
    Families.insert(familyOf(*I));
  return join(Families, ", ");
}

std::string familiesOf(const Program &P) {
  return backendOf(P.Config).Name.str() + ": " + familyList(P);
}

static bool isPacked(Type *Ty) {
  return Ty->isVectorTy() && Ty->isIntOrIntVectorTy() &&
         (bitsOf(Ty) < 8 || !isPowerOf2_32(bitsOf(Ty)));
}

/// Packed lanes are stored on the way to much else, so a store that is wrong
/// explains it.
static std::optional<Program> findWrongStore(const Program &P,
                                             const Toolchain &Tools) {
  SmallSetVector<Type *, 4> Packed;
  const Function *Owner = nullptr;
  for (const Instruction *I : tellingOperations(P)) {
    Owner = I->getFunction();
    forEachType(*I, [&](Type *Ty) {
      if (isPacked(Ty))
        Packed.insert(
            withLanes(cast<VectorType>(Ty), std::min(lanesOf(Ty), 16U)));
    });
  }
  for (Type *Ty : Packed.getArrayRef().take_front(2)) {
    const absl::StatusOr<Program> Probe = Program::parse(
        {P.Config, formatv("define void @f({0} %a, ptr %p) {1} {{\nstore {0} "
                           "%a, ptr %p\nret void\n}",
                           nameOf(Ty),
                           Owner->getAttributes().getFnAttrs().getAsString())},
        &P);
    if (Probe.ok() && judgeExecution(Tools, *Probe).isFinding())
      return Probe->clone();
  }
  return std::nullopt;
}

std::optional<Program> findLoneFailure(const Failure &Small,
                                       const Toolchain &Tools) {
  constexpr size_t MaxTried = 6;
  if (Small.Found.Kind == Verdict::Miscompile)
    if (std::optional<Program> Store = findWrongStore(Small.P, Tools))
      return Store;
  if (countInstructions(Small.P.module()) <= 2)
    return countInstructions(Small.P.module()) == 2
               ? std::optional(Small.P.clone())
               : std::nullopt;
  const std::vector<const Instruction *> Suspects = tellingOperations(Small.P);
  for (const Instruction *I : ArrayRef(Suspects).take_front(MaxTried))
    if (std::optional<Program> Lone =
            isolate(Small.P, *I, KeptConstants::All)) {
      const Diagnosis Found =
          Small.Found.Kind == Verdict::Miscompile
              ? judgeExecution(Tools, *Lone)
              : compileVariant(Tools, Lone->toInput(), Small.Found);
      if (Found.isFinding() && !Evidence(Found.Log).metLimit())
        return Lone;
    }
  return std::nullopt;
}

static bool onlyTakesAggregate(const Instruction *I) {
  return isa<ExtractValueInst, ReturnInst>(I) &&
         any_of(I->getFunction()->getFunctionType()->params(),
                std::mem_fn(&Type::isAggregateType));
}

static bool roundsOneWay(const Instruction *I) {
  using enum RoundingMode;
  const auto *Strict = dyn_cast<ConstrainedFPIntrinsic>(I);
  return Strict && is_contained({TowardZero, TowardPositive, TowardNegative},
                                Strict->getRoundingMode().value_or(Dynamic));
}

/// Wrong code is rare enough that one family on one kind of element has one
/// cause. The backends share the code for packed lanes, and for the intrinsics
/// that they lack.
static std::string causeOfWrongCode(const Program &P) {
  static const RE2 FromInteger(".*itofp"), Integer("(odd )?integer|i1");
  const std::vector<const Instruction *> Telling = tellingOperations(P);
  Type *Main = mainTypeOf(P);
  if (all_of(Telling, onlyTakesAggregate))
    return "wrong aggregate argument in " + backendOf(P.Config).Name.str();
  if (any_of(Telling, roundsOneWay))
    return "wrong direction of rounding on " + classOf(Main->getScalarType());
  const bool Converts =
      Telling.size() == 1 && matches(nameOf(*Telling.front()), FromInteger);
  const std::string Families = "wrong " + (Converts ? "itofp" : familyList(P));
  if (Converts || any_of(Telling, IsaPred<IntrinsicInst>))
    return Families + " on " +
           replaceAll(classOf(Main->getScalarType()), Integer, "integer");
  return Families + " on " + classOf(Main) +
         (isPacked(Main) ? "" : " in " + backendOf(P.Config).Name.str());
}

std::string causeOf(const Program &P, Verdict Kind) {
  Type *Main = mainTypeOf(P);
  const std::string What =
      Kind == Verdict::Miscompile
          ? causeOfWrongCode(P)
          : familiesOf(P) + lanesClassOf(Main) + " on " + classOf(Main) +
                (Machine::of(P.Config).isStreaming() ? " streaming" : "");
  return What + selectorOf(P.Config).str() +
         (P.Config.triple().isLittleEndian() ? "" : " big-endian");
}

} // namespace lanefuzz
