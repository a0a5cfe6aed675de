#include "oracles/Misuse.h"

#include "support/VectorTypes.h"

#include "ir/IntrinsicSignature.h"
#include "support/Pattern.h"
#include "targets/TraitSupport.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace lanefuzz {

static bool isAmong(const CallBase &Call, StringRef IntrinsicRules::*Pattern) {
  const StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID());
  const TargetFamily *Family = familyOfIntrinsic(Name);
  return Family && matches(Name.substr(Family->Intrinsics.Prefix.size()),
                           compiled(Family->Intrinsics.*Pattern));
}

/// Selection does not check that the operands of a call with a length agree.
/// The code then reads lanes, or bits of a register, that hold nothing.
static bool hasMismatchedOperands(const CallBase &Call) {
  const std::optional<unsigned> Length =
      callsTargetIntrinsic(Call) ? lengthOperandOf(Call) : std::nullopt;
  if (!Length)
    return false;
  SmallSet<unsigned, 4> Counts, Widths;
  for (Type *Ty : Call.getFunctionType()->subtypes())
    if (Ty->isVectorTy()) {
      Counts.insert(lanesOf(Ty));
      Widths.insert(bitsOf(Ty));
    }
  // An operation that widens may have no vector of its narrow element.
  const bool Widens = isAmong(Call, &IntrinsicRules::Widens);
  return (Counts.size() > 1 && Call.mayReadOrWriteMemory() &&
          any_of(Call.args(),
                 [](const Value *Each) {
                   return Each->getType()->isPointerTy();
                 })) ||
         any_of(Call.getFunctionType()->params().take_front(*Length),
                [&](Type *Ty) {
                  return Ty->isIntegerTy() &&
                         bitsOf(Ty) <
                             bitsOf(Call.getArgOperand(*Length)->getType()) &&
                         !Widths.empty() && !Widths.contains(bitsOf(Ty)) &&
                         !(Widens && Widths.contains(2 * bitsOf(Ty)));
                });
}

/// The code for such a call works on whole registers, and so on the bits
/// between the lanes, which hold anything.
static bool hasPartialRegister(const CallBase &Call, const Machine &Target) {
  const unsigned Whole = Target.backend().Scalable.LegalBits;
  if (!Whole || !callsTargetIntrinsic(Call) ||
      isAmong(Call, &IntrinsicRules::TakesPartialRegisters))
    return false;
  SmallVector<Type *> Types(Call.getFunctionType()->subtypes());
  append_range(Types, Call.getType()->subtypes());
  return any_of(Types, [&](Type *Ty) {
    return isa<ScalableVectorType>(Ty) && bitsOf(Ty) > 1 &&
           lanesOf(Ty) * Target.widthOf(Ty) != Whole;
  });
}

static bool asksForVScale(const CallBase &Call) {
  return Call.getIntrinsicID() == Intrinsic::vscale ||
         (Call.getIntrinsicID() == Intrinsic::experimental_get_vector_length &&
          match(Call.getArgOperand(2), PatternMatch::m_One()));
}

static std::string misuseOfCall(const CallBase &Call, const Machine &Target) {
  const Function &Callee = *Call.getCalledFunction();
  const StringRef Name = Callee.getName();
  if (!Name.starts_with("llvm."))
    return "";
  if (!Callee.getIntrinsicID())
    return ("this LLVM has no intrinsic " + Name).str();
  if (Callee.isTargetIntrinsic() &&
      !Name.starts_with(("llvm." + Target.backend().Prefix + ".").str()))
    return (Name + " belongs to another target").str();
  if (asksForVScale(Call) && !Target.hasScalableVectors())
    return "the target's features do not provide vscale";
  // Without assertions, such a call can compile and then break its user.
  static const RE2 GivesScalar(patternOfAll(&Backend::ScalarIntrinsics));
  if (Callee.getReturnType()->isVectorTy() && matches(Name, GivesScalar))
    return (Name + " must return a scalar").str();
  const TargetFamily *Family = familyOfIntrinsic(Name);
  if (Family && !Family->IsScalable &&
      any_of(Callee.getFunctionType()->subtypes(), [&](Type *Ty) {
        return !Ty->isScalableTy() && !fitsRegister(Ty, *Family);
      }))
    return (Name + " takes only vectors that fit a register").str();
  if (hasPartialRegister(Call, Target))
    return (Name + " takes only vectors that fill a register").str();
  // Some are rewritten to plain operations, which take any type.
  if (Type *Result = Callee.getReturnType(); Callee.isTargetIntrinsic() &&
                                             isa<FixedVectorType>(Result) &&
                                             !hasMachineWidth(Result))
    return (Name + " has no form for " + nameOf(Result)).str();
  if (Family && Family->Intrinsics.TakesPassthruAndLength &&
      any_of(Callee.getFunctionType()->subtypes(), IsaPred<FixedVectorType>) &&
      any_of(Callee.getFunctionType()->params(), IsaPred<PointerType>) &&
      !isAmong(Call, &IntrinsicRules::AccessesFixedVectors))
    return (Name + " takes only scalable vectors").str();
  if (hasMismatchedOperands(Call))
    return (Name + " has operands whose types do not agree").str();
  if (Name.contains("partial.reduce") && !Callee.getReturnType()->isVectorTy())
    return (Name + " takes only vectors").str();
  // The verifier checks this only for llvm.bswap.
  if (Name.starts_with("llvm.vp.bswap") &&
      bitsOf(Callee.getReturnType()) % 16 != 0)
    return "bswap needs an even number of bytes";
  for (const Use &Argument : Call.args())
    if (isFlagOfVpCall(Callee, Argument.getOperandNo()) &&
        !isa<ConstantInt>(Argument))
      return (Name + " needs a constant flag").str();
  for (const StringRef Family :
       {"llvm.matrix.", "llvm.coro.", "llvm.ssa.copy", "llvm.instrprof."})
    if (Name.starts_with(Family))
      return (Name + " must be lowered before llc").str();
  return "";
}

std::string findMisuse(const Program &P) {
  for (const Function &F : P.module()) {
    if (F.isDeclaration())
      continue;
    const Machine &Target = Machine::of(P.Config, &F);
    if (const StringRef Needed = Target.backend().StreamingFeature;
        Target.isStreaming() && !Target.has(Needed))
      return "streaming mode needs +" + Needed.str();
    if (const Type *Ty = findUnsupportedType(F, Target))
      return "the target's features do not provide " + nameOf(Ty);
    if (std::string Reason = findUnsupportedTrait(F, Target); !Reason.empty())
      return Reason;
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->getCalledFunction())
        if (std::string Reason = misuseOfCall(*Call, Target); !Reason.empty())
          return Reason;
  }
  return "";
}

} // namespace lanefuzz
