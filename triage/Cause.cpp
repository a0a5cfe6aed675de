#include "triage/Cause.h"

#include "ir/LoneOperation.h"
#include "oracles/Evidence.h"
#include "oracles/Miscompile.h"
#include "oracles/Operations.h"
#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "triage/Likeness.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace lanefuzz {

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
      {R"(atomic (load|store))", "atomic access"},
      {R"((llvm\.\w+\..*)\.(mask|u))", R"(\1)"},
  };
  std::string Name = displayNameOf(I);
  for (const auto &[Pattern, Family] : Families)
    if (std::string Folded;
        matches(Name, Pattern) && RE2::Extract(Name, Pattern, Family, &Folded))
      return Folded;
  return Name;
}

static std::string familyList(const Program &P) {
  static const RE2 Masked("(scattered|packing) access");
  // No backend reaches single bits in memory, whichever way it is asked to.
  const bool IsOnBits = mainTypeOf(P)->isIntOrIntVectorTy(1);
  std::set<std::string> Families;
  for (const Instruction *I : tellingOperations(P))
    Families.insert(IsOnBits ? replaceAll(familyOf(*I), Masked, "masked access")
                             : familyOf(*I));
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

/// \p P with its arguments of one lane stored and loaded before they are used,
/// if it has any. It is called with the same values as P.
static std::optional<Program> withReloadedLanes(const Program &P) {
  Program Copy = P.clone();
  bool HasAny = false;
  for (Function &F : Copy.module())
    for (Argument &Each : F.args()) {
      Type *Ty = Each.getType();
      if (Each.use_empty() || !isa<FixedVectorType>(Ty) || lanesOf(Ty) != 1)
        continue;
      IRBuilder<> B(&F.front(), F.front().begin());
      Value *Slot = B.CreateAlloca(Ty);
      LoadInst *Reloaded = B.CreateLoad(Ty, Slot, /*isVolatile=*/true);
      Each.replaceAllUsesWith(Reloaded);
      B.SetInsertPoint(Reloaded);
      B.CreateStore(&Each, Slot, /*isVolatile=*/true);
      HasAny = true;
    }
  return HasAny ? std::optional(std::move(Copy)) : std::nullopt;
}

/// An argument that arrives wrong makes every operation on it wrong. The others
/// stay, since they decide which registers or slots it gets.
static std::optional<Program> findWrongArgument(const Program &P,
                                                const Toolchain &Tools) {
  constexpr unsigned MaxTried = 3;
  const Function &Wrong = *firstBodyOf(P);
  unsigned Tried = 0;
  for (const Argument &Each : Wrong.args()) {
    if (Each.use_empty() || !Each.getType()->isVectorTy() || ++Tried > MaxTried)
      continue;
    Program Probe = P.emptySibling();
    Function *F = Function::Create(
        FunctionType::get(Each.getType(), Wrong.getFunctionType()->params(),
                          Wrong.isVarArg()),
        Function::ExternalLinkage, "f", Probe.module());
    F->setCallingConv(Wrong.getCallingConv());
    F->setAttributes(Wrong.getAttributes().removeAttributesAtIndex(
        P.context(), AttributeList::ReturnIndex));
    IRBuilder<>(BasicBlock::Create(P.context(), "", F))
        .CreateRet(F->getArg(Each.getArgNo()));
    if (!Probe.verify().ok())
      continue;
    // A lane can come back right by staying in its registers.
    const std::optional<Program> Reloaded = withReloadedLanes(Probe);
    if (judgeExecution(Tools, Probe).isFinding() ||
        (Reloaded && judgeExecution(Tools, *Reloaded).isFinding()))
      return Probe;
  }
  return std::nullopt;
}

std::optional<Program> findLoneFailure(const Failure &Small,
                                       const Toolchain &Tools) {
  constexpr size_t MaxTried = 6;
  if (Small.Found.Kind == Verdict::Miscompile)
    for (const auto Find : {findWrongStore, findWrongArgument})
      if (std::optional<Program> Simpler = Find(Small.P, Tools))
        return Simpler;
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

/// Such a cast goes through memory. It often cannot be run alone, since no
/// function can take or give its mask.
static bool castsScalableMask(const Program &P) {
  return any_of(P.module(), [](const Function &F) {
    return any_of(instructions(F), [](const Instruction &I) {
      return isa<BitCastInst>(I) && I.getType()->isScalableTy() &&
             (bitsOf(I.getType()) == 1) !=
                 (bitsOf(I.getOperand(0)->getType()) == 1);
    });
  });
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
  if (castsScalableMask(P))
    return "wrong bitcast of a scalable mask in " +
           backendOf(P.Config).Name.str();
  if (any_of(Telling, roundsOneWay))
    return "wrong direction of rounding on " + classOf(Main->getScalarType());
  const bool Converts = Telling.size() == 1 &&
                        matches(displayNameOf(*Telling.front()), FromInteger);
  const std::string Families = "wrong " + (Converts ? "itofp" : familyList(P));
  if (Converts || any_of(Telling, IsaPred<IntrinsicInst>))
    return Families + " on " +
           replaceAll(classOf(Main->getScalarType()), Integer, "integer");
  return Families + " on " + classOf(Main) +
         (isPacked(Main) ? "" : " in " + backendOf(P.Config).Name.str());
}

/// A lane that arrives in a wider register, and is then taken at that width,
/// makes each of dozens of operations wrong.
static bool needsLaneAsArgument(const Program &Wrong, const Toolchain &Tools) {
  const std::optional<Program> Reloaded = withReloadedLanes(Wrong);
  if (!Reloaded)
    return false;
  const Diagnosis Found = judgeExecution(Tools, *Reloaded);
  return !Found.isFinding() && Found.Skipped.empty() && !Found.Interrupted;
}

std::string findCause(const Program &P, Verdict Kind, const Toolchain &Tools) {
  Type *Main = mainTypeOf(P);
  std::string What;
  if (Kind != Verdict::Miscompile)
    What = familiesOf(P) + lanesClassOf(Main) + " on " + classOf(Main) +
           (Machine::of(P.Config).isStreaming() ? " streaming" : "");
  else if (needsLaneAsArgument(P, Tools))
    What = "wrong argument of one lane in " + backendOf(P.Config).Name.str();
  else
    What = causeOfWrongCode(P);
  return What + selectorOf(P.Config).str() +
         (P.Config.triple().isLittleEndian() ? "" : " big-endian");
}

} // namespace lanefuzz
