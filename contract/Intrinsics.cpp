// The rules on calls of intrinsics.

#include "contract/Attested.h"
#include "contract/Checks.h"
#include "ir/IntrinsicSignature.h"
#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "llvm/ADT/SmallSet.h"

using namespace llvm;

namespace lanefuzz {

static std::string nameOfCallee(const CallBase &Call) {
  return Call.getCalledFunction()->getName().str();
}

std::string check::knownIntrinsics(const CallBase &Call,
                                   const Machine &Target) {
  if (!Call.getIntrinsicID())
    return "this LLVM has no intrinsic " + nameOfCallee(Call);
  return callsTargetIntrinsic(Call) &&
                 !nameOfCallee(Call).starts_with(
                     ("llvm." + Target.backend().Prefix + ".").str())
             ? nameOfCallee(Call) + " belongs to another target"
             : "";
}

std::string check::genericOperands(const CallBase &Call, const Machine &) {
  const Function &Callee = *Call.getCalledFunction();
  const StringRef Name = Callee.getName();
  Type *Result = Callee.getReturnType();
  if ((Name.starts_with("llvm.loop.dependence.") ||
       Name.contains(".mask.beforefirst")) &&
      !(Result->isVectorTy() && Result->isIntOrIntVectorTy(1)))
    return Name.str() + " gives only lanes of i1";
  // LLVM's table lets any integer be a vector.
  static const RE2 OnScalars(
      R"(llvm\.(vscale|mem(cpy|move|set)\.|objectsize|experimental\.get\.vector\.length).*)");
  if (any_of(Callee.getFunctionType()->subtypes(),
             std::mem_fn(&Type::isVectorTy)) &&
      matches(Name, OnScalars))
    return Name.str() + " takes only scalars";
  // The verifier looks only at the low half of the index.
  if (is_contained({Intrinsic::vector_insert, Intrinsic::vector_extract},
                   Call.getIntrinsicID()))
    if (const auto *Index =
            dyn_cast<ConstantInt>(Call.getArgOperand(Call.arg_size() - 1));
        Index && Index->uge(INT32_MAX))
      return Name.str() + " names lanes that no vector has";
  // The verifier checks this only for llvm.bswap.
  if (Name.starts_with("llvm.vp.bswap") && bitsOf(Result) % 16 != 0)
    return "bswap needs an even number of bytes";
  for (const Use &Argument : Call.args())
    if (isFlagOfVpCall(Callee, Argument.getOperandNo()) &&
        !isa<ConstantInt>(Argument))
      return Name.str() + " needs a constant flag";
  return "";
}

std::string check::loweredEarlier(const CallBase &Call, const Machine &) {
  for (const StringRef Family :
       {"llvm.matrix.", "llvm.coro.", "llvm.ssa.copy", "llvm.instrprof."})
    if (Call.getCalledFunction()->getName().starts_with(Family))
      return nameOfCallee(Call) + " must be lowered before llc";
  return "";
}

static bool isAmong(const CallBase &Call, StringRef IntrinsicRules::*Pattern) {
  const StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID());
  const TargetFamily *Family = familyOfIntrinsic(Name);
  return Family && matches(Name.substr(Family->Intrinsics.Prefix.size()),
                           compiled(Family->Intrinsics.*Pattern));
}

/// Selection does not check that the operands of a call with a length agree.
/// The code then reads lanes, or bits of a register, that hold nothing.
static bool hasMismatchedOperands(const CallBase &Call) {
  const std::optional<unsigned> Length = lengthOperandOf(Call);
  if (!Length)
    return false;
  SmallSet<unsigned, 4> Counts, Widths;
  for (Type *Ty : Call.getFunctionType()->subtypes())
    if (Ty->isVectorTy()) {
      Counts.insert(lanesOf(Ty));
      Widths.insert(bitsOf(Ty));
    }
  const ArrayRef<Type *> Parameters = Call.getFunctionType()->params();
  // An operation that widens may have no vector of its narrow element.
  const bool Widens = isAmong(Call, &IntrinsicRules::Widens);
  return (Counts.size() > 1 && Call.mayReadOrWriteMemory() &&
          any_of(Parameters, IsaPred<PointerType>)) ||
         any_of(Parameters.take_front(*Length), [&](Type *Ty) {
           return Ty->isIntegerTy() &&
                  bitsOf(Ty) < bitsOf(Parameters[*Length]) && !Widths.empty() &&
                  !Widths.contains(bitsOf(Ty)) &&
                  !(Widens && Widths.contains(2 * bitsOf(Ty)));
         });
}

/// The code for such a call works on whole registers, and so on the bits
/// between the lanes, which hold anything.
static bool hasPartialRegister(const CallBase &Call, const Machine &Target) {
  const unsigned Whole = Target.backend().Scalable.LegalBits;
  if (!Whole || isAmong(Call, &IntrinsicRules::TakesPartialRegisters))
    return false;
  SmallVector<Type *> Types(Call.getFunctionType()->subtypes());
  append_range(Types, Call.getType()->subtypes());
  return any_of(Types, [&](Type *Ty) {
    return isa<ScalableVectorType>(Ty) && bitsOf(Ty) > 1 &&
           lanesOf(Ty) * Target.widthOf(Ty) != Whole;
  });
}

/// Without assertions, such calls can compile and then compute anything.
static std::string findForeignTypes(const CallBase &Call,
                                    const Machine &Target) {
  static const RE2 GivesScalar(patternOfAll(&Backend::ScalarIntrinsics));
  const StringRef Name = Call.getCalledFunction()->getName();
  const ArrayRef<Type *> Types = Call.getFunctionType()->subtypes();
  Type *Result = Call.getType();
  if (Result->isVectorTy() && matches(Name, GivesScalar))
    return "must return a scalar";
  const TargetFamily *Family = familyOfIntrinsic(Name);
  if (Family && !Family->IsScalable && any_of(Types, [&](Type *Ty) {
        return !Ty->isScalableTy() && !fitsRegister(Ty, *Family);
      }))
    return "takes only vectors that fit a register";
  if (hasPartialRegister(Call, Target))
    return "takes only vectors that fill a register";
  // Some are rewritten to plain operations, which take any type.
  if (isa<FixedVectorType>(Result) && !hasMachineWidth(Result))
    return "has no form for " + nameOf(Result);
  if (Family && Family->Intrinsics.TakesPassthruAndLength &&
      any_of(Types, IsaPred<FixedVectorType>) &&
      any_of(Types.drop_front(), IsaPred<PointerType>) &&
      !isAmong(Call, &IntrinsicRules::AccessesFixedVectors))
    return "takes only scalable vectors";
  return hasMismatchedOperands(Call) ? "has operands whose types do not agree"
                                     : "";
}

std::string check::targetTypes(const CallBase &Call, const Machine &Target) {
  if (!callsTargetIntrinsic(Call) || hasAttestedTypes(Call))
    return "";
  const std::string Problem = findForeignTypes(Call, Target);
  return Problem.empty() ? "" : nameOfCallee(Call) + " " + Problem;
}

std::string check::targetLanes(const CallBase &Call, const Machine &) {
  if (!callsTargetIntrinsic(Call) || !isAmong(Call, &IntrinsicRules::TakesLane))
    return "";
  for (unsigned Index = 1; Index < Call.arg_size(); ++Index) {
    Type *Before = Call.getArgOperand(Index - 1)->getType();
    const Value *Operand = Call.getArgOperand(Index);
    if (const auto *Lane = dyn_cast<ConstantInt>(Operand);
        Operand->getType()->isIntegerTy() && Before->isVectorTy() &&
        (!Lane || Lane->uge(lanesOf(Before))))
      return nameOfCallee(Call) + " names no lane of " + nameOf(Before);
  }
  return "";
}

} // namespace lanefuzz
