#include "triage/list/Priority.h"

#include "support/VectorTypes.h"

#include "contract/Attested.h"
#include "execution/Mismatch.h"
#include "ir/IntrinsicSignature.h"
#include "ir/MainOperations.h"
#include "targets/Machine.h"
#include "triage/Title.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

static Type *findType(const Program &P, function_ref<bool(Type *)> Fits) {
  Type *Found = nullptr;
  auto Check = [&](Type *Ty) {
    for (Type *Part : Ty->isStructTy() ? Ty->subtypes() : ArrayRef(Ty))
      Found = !Found && Fits(Part) ? Part : Found;
  };
  for (const Function &F : P.module()) {
    for_each(F.getFunctionType()->params(), Check);
    for (const Instruction &I : instructions(F))
      forEachType(I, Check);
  }
  return Found;
}

/// Why few programs are like \p P, or nothing.
static std::string findOddity(const Program &P) {
  const unsigned FewestLanes = backendOf(P.Config).Scalable.FewestLanes;
  if (const Type *Odd = findType(P, [&](Type *Ty) {
        return isa<ScalableVectorType>(Ty) &&
               (!isPowerOf2_32(lanesOf(Ty)) || lanesOf(Ty) < FewestLanes);
      }))
    return "an odd scalable lane count, " + nameOf(Odd);
  if (const Type *Odd = findType(P, [](Type *Ty) {
        return !isOrdinary(Ty->isVectorTy() ? withLanes(cast<VectorType>(Ty), 1)
                                            : Ty);
      }))
    return "an odd element width, " + nameOf(Odd);
  if (any_of(P.module(), [](const Function &F) {
        return !is_contained({CallingConv::C, CallingConv::Fast},
                             F.getCallingConv());
      }))
    return "an uncommon calling convention";
  if (!P.Config.triple().isOSBinFormatELF() &&
      findType(P, [](Type *Ty) { return Ty->getScalarType()->isFP128Ty(); }))
    return "fp128, which C lacks on this platform";
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F))
      if (callsTargetIntrinsic(I) && !hasAttestedTypes(cast<CallBase>(I)))
        return "a form of " + fullNameOf(I).str() +
               " that no test of LLVM's has";
  return "";
}

/// What \p I loads or stores, with a mask or without; or null.
static const Value *movedBy(const Instruction &I) {
  if (!isa<LoadInst, StoreInst, IntrinsicInst>(I) ||
      !any_of(I.operand_values(), [](const Value *Each) {
        return Each->getType()->isPtrOrPtrVectorTy();
      }))
    return nullptr;
  return I.getType()->isVoidTy() ? I.getOperand(0)
         : I.mayReadFromMemory() ? &I
                                 : nullptr;
}

static bool isUndefined(const Value &V, const Program &P) {
  const auto *I = dyn_cast<Instruction>(&V);
  return isa_and_nonnull<UndefValue>(
      I ? simplifyInstruction(const_cast<Instruction *>(I),
                              P.module().getDataLayout())
        : &V);
}

/// Why a maintainer would not put \p Record first, whoever can reach it; or
/// nothing.
static std::string findLesserConcern(const Finding &Record, const Program &P) {
  if (StringRef(Record.Log).contains(OnlyNaNBits))
    return "only in the bits of a NaN";
  if (!P.Config.triple().isLittleEndian())
    return "that needs a big-endian triple";
  if (usesGlobalIsel(P.Config) &&
      (P.Config.get("O") != "0" || !backendOf(P.Config).UsesGlobalIselAtO0))
    return "that needs GlobalISel where it is not the default";
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F)) {
      const Value *Moved = movedBy(I);
      if (Moved && Moved->getType()->isVectorTy() &&
          bitsOf(Moved->getType()) == 1)
        return "that needs a mask in memory";
      if (Moved && isUndefined(*Moved, P))
        return "that needs a store of an undefined value";
      if ((isa<LoadInst, SelectInst, PHINode, FreezeInst>(I) &&
           I.getType()->isAggregateType()) ||
          (isa<StoreInst>(I) &&
           I.getOperand(0)->getType()->isAggregateType()) ||
          any_of(F.args(), [](const Argument &Each) {
            return Each.getType()->isAggregateType();
          }))
        return "that needs an aggregate";
    }
  return "";
}

static std::pair<PriorityLevel, std::string> assess(const Finding &Record,
                                                    const Program &P) {
  using enum PriorityLevel;
  const bool IsWrong = Record.Kind == Verdict::Miscompile;
  const std::string What = IsWrong                  ? "wrong code"
                           : isEndless(Record.Kind) ? "the compiler never ends"
                                                    : "a failure";
  if (const std::string Rare = findRareOption(P.Config); !Rare.empty())
    return {IsWrong ? Medium : Low, What + " that needs " + Rare};
  if (const std::string Lesser = findLesserConcern(Record, P);
      !Lesser.empty() && Record.Reach.Kind != ReachKind::Gap)
    return {IsWrong || Record.Reach.Kind == ReachKind::C ? Medium : Low,
            What + " " + Lesser};
  if (Record.Reach.Kind == ReachKind::C)
    return {High, What + " from C"};
  if (Record.Reach.Kind == ReachKind::Gap)
    return {Low, "the backend lacks the operation"};
  if (const std::string Odd = findOddity(P); !Odd.empty())
    return {IsWrong ? Medium : Low, What + " that needs " + Odd};
  if (IsWrong)
    return {High, What};
  if (Record.Reach.Kind == ReachKind::Optimizer)
    return {Medium, What + " on what a vectorizer may emit"};
  if (const Type *Odd =
          findType(P,
                   [](Type *Ty) {
                     return !isOrdinary(Ty) ||
                            (isa<FixedVectorType>(Ty) && lanesOf(Ty) == 1);
                   });
      Odd && !isEndless(Record.Kind))
    return {Low, What + " that needs an uncommon type, " + nameOf(Odd)};
  return {Medium, What + " on ordinary IR"};
}

void prioritizeRegression(Finding &Record) {
  if (Record.isRegression())
    std::tie(Record.Priority, Record.PriorityReason) = std::pair(
        PriorityLevel::High, "a regression: the baseline compiles it");
}

static bool isEveryday(const Program &P) {
  return hasOrdinaryTypes(P) && !usesGlobalIsel(P.Config) &&
         !Machine::of(P.Config).isStreaming() &&
         !findType(P,
                   [](Type *Ty) {
                     return Ty->getScalarType()->isHalfTy() ||
                            Ty->isAggregateType();
                   }) &&
         none_of(P.module(), [](const Function &F) {
           return F.isTargetIntrinsic() || F.isConstrainedFPIntrinsic();
         });
}

void prioritize(Finding &Record, const Program &P) {
  Record.IsEveryday = isEveryday(P);
  std::tie(Record.Priority, Record.PriorityReason) = assess(Record, P);
  prioritizeRegression(Record);
}

} // namespace lanefuzz
