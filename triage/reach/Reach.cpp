#include "triage/reach/Reach.h"

#include "corpus/reports/ClangCommand.h"
#include "corpus/reports/Commands.h"
#include "ir/IntrinsicSignature.h"
#include "ir/MainOperations.h"
#include "oracles/Diagnose.h"
#include "oracles/Evidence.h"
#include "oracles/Judge.h"
#include "oracles/SecondOpinion.h"
#include "support/Process.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "triage/Title.h"
#include "triage/WrongCode.h"
#include "triage/blame/Blamer.h"
#include "triage/reach/CSource.h"
#include "triage/reach/Gap.h"
#include "triage/reach/OtherTypes.h"
#include "triage/reach/Vectorized.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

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
    if (!Main->isVectorTy() || !CIntrinsics::includesFor(Small).empty())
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

static bool holdsOperationsOf(const Program &P, const Program &Small) {
  std::set<std::string> Present;
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F))
      Present.insert(signatureNameOf(I));
  return all_of(mainOperations(Small), [&](const Instruction *I) {
    return Present.contains(signatureNameOf(*I));
  });
}

/// A conversion, a shift or an index that is out of range only gives poison in
/// IR, but is undefined in C. A dead division makes it so, and changes no code.
/// False if \p M has none of those.
static bool makeRangesStrict(Module &M) {
  SmallVector<Instruction *> Risky;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<FPToSIInst, FPToUIInst, InsertElementInst, ExtractElementInst>(
              I) ||
          I.isShift())
        Risky.push_back(&I);
  for (Instruction *I : Risky) {
    IRBuilder<> B(I->getNextNode());
    Value *Divisor = nullptr;
    if (isa<InsertElementInst, ExtractElementInst>(I)) {
      Value *Index = B.CreateZExtOrTrunc(I->getOperand(I->getNumOperands() - 1),
                                         B.getInt64Ty());
      Divisor = B.CreateICmpULT(
          Index,
          B.CreateElementCount(B.getInt64Ty(),
                               cast<VectorType>(I->getOperand(0)->getType())
                                   ->getElementCount()));
    } else {
      Divisor = B.CreateOr(I, 1);
    }
    B.Insert(BinaryOperator::CreateUDiv(Divisor, Divisor));
  }
  return !Risky.empty();
}

/// The optimizer may define what C leaves undefined, as when it makes a
/// conversion saturate. So this takes the meaning from the IR before that.
static bool isRightWhereDefined(const CFile &File, const Toolchain &Tools,
                                const Clang &Frontend) {
  std::vector<std::string> Options = File.Options;
  if (Options.empty() || Options.front() != "-cc1")
    Options.emplace_back("-Xclang");
  Options.emplace_back("-disable-llvm-passes");
  const CompileResult Emitted =
      Frontend.with(Options).emitIr(File.Text, FullPatience);
  const absl::StatusOr<Program> P =
      Emitted.Succeeded
          ? readInput(Tools, {translateClang(File.Options), Emitted.Output})
          : failure("");
  Clang Whole = Frontend.with(File.Options);
  Whole.OptimizesIr = true;
  if (!P.ok() || !makeRangesStrict(P->module()))
    return false;
  const Diagnosis Strict = judgeExecution(Tools.testing(Whole), *P);
  return Strict.outcome() == Outcome::Right ||
         Strict.wasDeclinedFor(Cause::AlwaysUndefined);
}

/// The IR that clang makes of \p File, if that has the same bug and clang shows
/// it.
static std::optional<Failure>
showsInClang(const CFile &File, const Failure &Small, const Blame &Fault,
             const Toolchain &Tools, const Clang &Frontend) {
  const Diagnosis &Expected = Small.Found;
  Clang Ready = Frontend.with(File.Options);
  const CompileResult Emitted = Ready.emitIr(File.Text, FullPatience);
  const absl::StatusOr<Program> P =
      Emitted.Succeeded
          ? readInput(Tools, {translateClang(File.Options), Emitted.Output})
          : failure("");
  if (!P.ok())
    return std::nullopt;
  Failure Seen = {P->clone(), retry(*P, Expected, Tools)};
  if (!Seen.Found.repeats(Expected) ||
      (Expected.isNamedByInput() && !holdsOperationsOf(*P, Small.P)))
    return std::nullopt;
  const bool IsShown =
      Expected.Kind == Verdict::Miscompile
          ? takesStep(*P, Fault, Tools) &&
                judgeExecution(Tools.testing(Ready), *P).isFinding() &&
                !isRightWhereDefined(File, Tools, Frontend)
          : Opinion{diagnose(
                        Ready
                            .compileSource(File.Text, isEndless(Expected.Kind)
                                                          ? 4
                                                          : FullPatience)
                            .Log)}
                .confirms(Expected);
  return IsShown ? std::optional(std::move(Seen)) : std::nullopt;
}

static std::optional<CFile> findC(const Failure &Small, const Blame &Fault,
                                  const Toolchain &Tools,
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
      if (RunsLeft == 0 || stopRequested())
        return std::nullopt;
      std::optional<CFile> File =
          writeC(P, Style, [&](std::vector<std::string> Options) {
            return CIntrinsics(P, Frontend, std::move(Options), Tools);
          });
      if (!File || !Tried.insert(File->Text).second)
        continue;
      if (!Fails)
        Fails = CompilesLeft-- > 0 &&
                retry(P, Small.Found, Tools).repeats(Small.Found);
      if (const std::optional<Failure> Emitted =
              *Fails && RunsLeft--
                  ? showsInClang(*File, Small, Fault, Tools, Frontend)
                  : std::nullopt) {
        File->Text = withMain(File->Text, *Emitted, Frontend.identity().Path);
        return File;
      }
    }
  }
  return std::nullopt;
}

void findReach(Finding &Record, const Failure &Small, const Program *Lone,
               const Toolchain &Tools, const Clang *Frontend,
               StringRef Source) {
  const bool IsWrong = Small.Found.Kind == Verdict::Miscompile;
  const std::optional<CFile> File =
      Frontend ? findC(Small, Record.Fault, Tools, *Frontend) : std::nullopt;
  const std::optional<Words> Command =
      findClangCommand(Source.split('\n').first);
  if (File || (Command && Frontend &&
               showsInClang({harmlessOptions(*Command), Source.str()}, Small,
                            Record.Fault, Tools, *Frontend))) {
    const char *Which =
        File ? "a C file" : "the C file that it was reduced from";
    Record.Reach = {ReachKind::C,
                    formatv(IsWrong
                                ? "clang {0} compiles {1} to code that is wrong"
                                : "clang {0} fails on {1} in the same way",
                            Frontend->identity().Version, Which),
                    File ? File->Text : ""};
    return;
  }
  const std::string NoC =
      Frontend ? "no C file was found" : "there was no clang to try";
  if (const std::optional<Gap> Missing =
          Lone && !IsWrong && !Evidence(Small.Found.Log).metLimit()
              ? findGap(*Lone, Small.Found, Tools)
              : std::nullopt) {
    Record.Reach = {ReachKind::Gap, Missing->Evidence};
    Record.Like.Cause = backendOf(Lone->Config).Name.str() + ": " +
                        join(mainFamilies(*Lone), ", ") + " on " +
                        Missing->Extent;
  } else if (isWrittenByVectorizers(Small.P, Tools)) {
    Record.Reach = {ReachKind::Optimizer,
                    NoC + ", but the vectorizers write its operations"};
  } else {
    Record.Reach = {ReachKind::Ir, NoC + ", and no vectorizer writes it"};
  }
}

} // namespace lanefuzz
