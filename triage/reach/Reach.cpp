#include "triage/reach/Reach.h"

#include "codegen/CostModel.h"
#include "corpus/reports/ClangCommand.h"
#include "corpus/reports/Commands.h"
#include "ir/IntrinsicSignature.h"
#include "ir/Retype.h"
#include "oracles/Diagnose.h"
#include "oracles/Evidence.h"
#include "oracles/Miscompile.h"
#include "oracles/Operations.h"
#include "oracles/SecondOpinion.h"
#include "support/Process.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "triage/Likeness.h"
#include "triage/reach/CSource.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"

#include "llvm/IR/AttributeMask.h"
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

/// \p P with \p Element and \p Lanes in its main type, and other vectors to
/// match.
static std::optional<Program> retyped(const Program &P, Type *Element,
                                      ElementCount Lanes) {
  Program Copy = P.clone();
  Type *Main = mainTypeOf(P);
  auto Body = [&]() -> Function & {
    return *find_if(Copy.module(),
                    [](const Function &F) { return !F.isDeclaration(); });
  };
  if (!Body().use_empty() ||
      (Element != Main->getScalarType() &&
       !changeElement(Body(), Main->getScalarType(), Element)))
    return std::nullopt;
  if (Main->isVectorTy() && !changeLanes(Body(), [&](ElementCount Old) {
        return ElementCount::get(
            std::max(1U, Old.getKnownMinValue() * Lanes.getKnownMinValue() /
                             lanesOf(Main)),
            Old.isScalable() && Lanes.isScalable());
      }))
    return std::nullopt;
  return Copy.verify().ok() &&
                 !findUnsupportedType(Body(), Machine::of(Copy.Config, &Body()))
             ? std::optional(std::move(Copy))
             : std::nullopt;
}

/// The everyday elements of the same kind as \p Element.
static SmallVector<Type *> kinOf(Type *Element) {
  LLVMContext &Context = Element->getContext();
  if (Element->isFloatingPointTy())
    return {Type::getFloatTy(Context), Type::getDoubleTy(Context),
            Type::getHalfTy(Context)};
  return {Type::getInt32Ty(Context), Type::getInt8Ty(Context),
          Type::getInt64Ty(Context), Type::getInt16Ty(Context)};
}

/// \p Small with the features and the types that C programs have, the likeliest
/// first.
static std::vector<Program> neighboursOf(const Program &Small) {
  std::vector<Program> Found;
  Program Usual = Small.clone();
  if (!Small.Config.has("mcpu"))
    Usual.Config = Usual.Config.overriddenBy(Flags::fromString(
        "-mattr=" + backendOf(Small.Config).Spelling.UsualFeatures.str()));
  Type *Main = mainTypeOf(Small);
  for (const Program *Base : {&std::as_const(Usual), &Small}) {
    Found.push_back(Base->clone());
    if (!Main->isVectorTy())
      continue;
    SmallVector<Type *> Elements = {Main->getScalarType()};
    if (Main->isIntOrIntVectorTy() &&
        !is_contained(kinOf(Elements[0]), Elements[0]))
      append_range(Elements, ArrayRef(kinOf(Elements[0])).take_front(2));
    for (Type *Element : Elements)
      for (const bool IsScalable : {Main->isScalableTy(), false})
        for (const unsigned Lanes :
             {std::max(2U, 128 / bitsOf(Element)), 4U, 16U})
          if (std::optional<Program> Other =
                  retyped(*Base, Element,
                          ElementCount::get(std::min(Lanes, 16U), IsScalable)))
            Found.push_back(std::move(*Other));
  }
  return Found;
}

static Diagnosis retry(const Program &P, const Diagnosis &Expected,
                       const Toolchain &Tools) {
  return Expected.Kind == Verdict::Miscompile
             ? judgeExecution(Tools, P)
             : compileVariant(Tools, P.toInput(), Expected);
}

/// Whether the IR that clang makes of \p File has the same bug, and clang shows
/// it.
static bool showsInClang(const CFile &File, const Diagnosis &Expected,
                         const Toolchain &Tools, const Clang &Frontend) {
  Clang Ready = Frontend.with(File.Options);
  const CompileResult Emitted = Ready.emitIr(File.Text, FullPatience);
  const absl::StatusOr<Program> P =
      Emitted.Succeeded
          ? readInput(Tools, {translateClang(File.Options), Emitted.Output})
          : failure("");
  if (!P.ok() || !retry(*P, Expected, Tools).repeats(Expected) ||
      (Expected.isNamedByInput() &&
       !mayReduceTo(*P, Expected, Expected.Signature)))
    return false;
  if (Expected.Kind == Verdict::Miscompile)
    return judgeExecution(Tools.testing(Ready), *P).isFinding();
  return Opinion{
      diagnose(Ready
                   .compileSource(File.Text,
                                  isEndless(Expected.Kind) ? 4 : FullPatience)
                   .Log)}
      .confirms(Expected);
}

static std::optional<CFile> findC(const Failure &Small, const Toolchain &Tools,
                                  const Clang &Frontend) {
  // Each run of clang costs as much as several compiles, and a hang costs far
  // more.
  int RunsLeft = Evidence(Small.Found.Log).metLimit() ? 1 : 6,
      CompilesLeft = 2 * RunsLeft;
  StringSet<> Tried;
  for (const Program &P : neighboursOf(Small.P)) {
    std::optional<bool> Fails;
    for (const CStyle Style :
         {CStyle::Vectors, CStyle::VectorArguments, CStyle::Loop}) {
      std::optional<CFile> File = writeC(P, Style);
      if (!File || !Tried.insert(File->Text).second || RunsLeft == 0 ||
          stopRequested())
        continue;
      if (!Fails)
        Fails = CompilesLeft-- > 0 &&
                retry(P, Small.Found, Tools).repeats(Small.Found);
      if (*Fails && RunsLeft-- &&
          showsInClang(*File, Small.Found, Tools, Frontend))
        return File;
    }
  }
  return std::nullopt;
}

/// Keeps the attributes that say which machine it is, and what its operations
/// mean. What fails only with hardening, say, is not an operation that is
/// missing.
static Program withPlainFunctions(const Program &P) {
  Program Plain = P.clone();
  for (Function &F : Plain.module()) {
    if (F.isDeclaration())
      continue;
    const Machine &Target = Machine::of(P.Config, &F);
    for (const Attribute Each : F.getAttributes().getFnAttrs()) {
      F.removeFnAttrs(AttributeMask().addAttribute(Each));
      if (Each.hasAttribute(Attribute::StrictFP) ||
          Each.hasAttribute(Attribute::VScaleRange) ||
          &Machine::of(P.Config, &F) != &Target)
        F.addFnAttr(Each);
    }
  }
  return Plain;
}

/// On how many everyday types \p Lone fails, if that is nearly all.
static std::string findGap(const Program &Lone, const Diagnosis &Original,
                           const Toolchain &Tools) {
  Type *Main = mainTypeOf(Lone);
  if (!Main->isVectorTy() ||
      any_of(tellingOperations(Lone),
             [](const Instruction *I) { return callsTargetIntrinsic(*I); }))
    return "";
  // The type that a conversion gives is not varied, so it must not be the
  // cause.
  for (const Instruction *I : tellingOperations(Lone))
    if (Type *Result = I->getType();
        Result->isVectorTy() && I->getNumOperands() &&
        I->getOperand(0)->getType()->isVectorTy() &&
        Result->getScalarType() != Main->getScalarType() &&
        !is_contained(kinOf(Result->getScalarType()), Result->getScalarType()))
      return "";
  unsigned Tried = 0, Failed = 0;
  SmallVector<Type *> Elements = kinOf(Main->getScalarType());
  // The elements of a conversion cannot be changed alone.
  if (is_contained(Elements, Main->getScalarType()) &&
      !retyped(Lone, Elements[Elements[0] == Main->getScalarType()],
               cast<VectorType>(Main)->getElementCount()))
    Elements = {Main->getScalarType()};
  for (Type *Element : Elements)
    for (const unsigned Bits : {128U, 256U, 512U}) {
      const std::optional<Program> Other = retyped(
          Lone, Element,
          ElementCount::get(Bits / bitsOf(Element), Main->isScalableTy()));
      if (!Other || (Bits == 512 && Elements.size() > 1))
        continue;
      ++Tried;
      Failed += compileVariant(Tools, Other->toInput(), Original).isFinding();
      if (Tried - Failed > 1)
        return "";
    }
  if (Tried < 3 || 5 * Failed < 4 * Tried ||
      (Elements.size() == 1 && Main->getScalarType()->isHalfTy()))
    return "";
  return formatv("it fails alone on {0} of {1} everyday {2} types", Failed,
                 Tried, Main->isScalableTy() ? "scalable" : "fixed");
}

static bool mayBeVectorized(const Program &P) {
  const Backend &Owner = backendOf(P.Config);
  Type *Main = mainTypeOf(P);
  // No vectorizer writes these, whatever they cost.
  auto IsForeign = [&](const Instruction *I) {
    return I->isTerminator() || isa<ConstrainedFPIntrinsic>(I) ||
           callsTargetIntrinsic(*I) ||
           (isa<CallBase>(I) && !isa<IntrinsicInst>(I)) ||
           (isa<VPIntrinsic>(I) && !Owner.LowersVpOperations);
  };
  if (!Main->isVectorTy() || !isOrdinary(Main) ||
      lanesOf(Main) < (Main->isScalableTy() ? Owner.Scalable.FewestLanes : 2) ||
      any_of(tellingOperations(P), IsForeign))
    return false;
  return waitFor(forkChild([&] {
           dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
           remove_fatal_error_handler();
           install_fatal_error_handler(
               [](void *, const char *, bool) { _exit(1); });
           forbidCoreDumps();
           alarm(10);
           return hasValidCosts(P) ? 0 : 1;
         })) == 0;
}

void findReach(Finding &Record, const Failure &Small, const Program *Lone,
               const Toolchain &Tools, const Clang *Frontend) {
  const bool IsWrong = Small.Found.Kind == Verdict::Miscompile;
  Record.CSource.clear();
  std::optional<CFile> File =
      Frontend ? findC(Small, Tools, *Frontend) : std::nullopt;
  if (const std::optional<Words> Command =
          findClangCommand(StringRef(Record.OriginalSource).split('\n').first);
      Command && Frontend && !File)
    if (CFile Given = {harmlessOptions(*Command), Record.OriginalSource};
        showsInClang(Given, Small.Found, Tools, *Frontend))
      File = std::move(Given);
  if (File) {
    Record.Reach = ReachKind::C;
    Record.CSource = File->Text;
    Record.ReachEvidence = "clang " + Frontend->identity().Version +
                           (IsWrong ? " compiles a C file to code that is wrong"
                                    : " fails on a C file in the same way");
    return;
  }
  const std::string NoC =
      Frontend ? "no C file was found" : "there was no clang to try";
  if (const std::string Gap =
          Lone && !IsWrong && !Evidence(Small.Found.Log).metLimit()
              ? findGap(withPlainFunctions(*Lone), Small.Found, Tools)
              : "";
      !Gap.empty())
    std::tie(Record.Reach, Record.ReachEvidence) =
        std::pair(ReachKind::Gap, Gap);
  else if (mayBeVectorized(Small.P))
    std::tie(Record.Reach, Record.ReachEvidence) = std::pair(
        ReachKind::Optimizer, NoC + ", but the cost model calls it valid");
  else
    std::tie(Record.Reach, Record.ReachEvidence) =
        std::pair(ReachKind::Ir, NoC + ", and no vectorizer writes it");
}

} // namespace lanefuzz
