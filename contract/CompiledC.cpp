#include "contract/CompiledC.h"

#include "contract/Attested.h"
#include "ir/IntrinsicSignature.h"
#include "ir/MainOperations.h"
#include "ir/OperationNames.h"
#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

static bool isWrittenByClang(const Instruction &I) {
  static const RE2 Intrinsics(
      R"(llvm\.(abs|[su](min|max|add\.sat|sub\.sat)|bswap|bitreverse|ctpop|ct[lt]z|fsh[lr]|fabs|copysign|sqrt|fma|fmuladd|floor|ceil|trunc|r(int|ound|oundeven)|nearbyint|m(in|ax)(num|imum)|)"
      R"(mem(cpy|move|set)|lifetime\..*|vscale|(experimental\.)?(stepvector|get\.vector\.length)|get\.active\.lane\.mask|masked\.(load|store|gather|scatter)|)"
      R"(vector\.(reverse|(de)?interleave2|reduce\.(f?add|and|x?or|[suf]m(in|ax)))|vp\.(load|store|gather|scatter|merge)))");
  static const RE2 OnlyFixed(
      R"(llvm\.(vector\.reduce\.f?mul|l?l(rint|round)|[su]cmp|fpto[su]i\.sat)|[suf]rem|freeze)"),
      OnlyScalar(R"(llvm\.[su](add|sub|mul)\.with\.overflow|frem)");
  bool HasVector = false, HasScalable = false, HasMask = false;
  forEachType(I, [&](Type *Ty) {
    HasVector |= Ty->isVectorTy();
    HasScalable |= Ty->isScalableTy();
    HasMask |= Ty->isVectorTy() && bitsOf(Ty) == 1;
  });
  const StringRef Name = fullNameOf(I);
  if (callsTargetIntrinsic(I))
    return HasVector && hasAttestedTypes(cast<CallBase>(I));
  // C has no bits in memory.
  if (I.mayReadOrWriteMemory() &&
      (I.getType()->isIntOrIntVectorTy(1) ||
       (I.getType()->isVoidTy() && I.getNumOperands() > 0 &&
        I.getOperand(0)->getType()->isIntOrIntVectorTy(1))))
    return false;
  if (matches(Name, OnlyScalar))
    return !HasVector;
  if (matches(Name, OnlyFixed))
    return !HasScalable && !HasMask;
  // A mask is only made, combined and used.
  if (HasMask &&
      !isa<CmpInst, SelectInst, ZExtInst, SExtInst, PHINode, ShuffleVectorInst,
           ExtractElementInst, InsertElementInst>(I) &&
      !I.isBitwiseLogicOp() &&
      !occurs(Name, compiled(R"(mask|vp\.|reduce\.(and|or)|reverse)")))
    return false;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return isa<IntrinsicInst>(I) ? matches(Name, Intrinsics) &&
                                       !(Name.contains("vp.") && !HasScalable)
                                 : Call->getCallingConv() == CallingConv::C &&
                                       !Call->hasOperandBundles();
  return !I.isAtomic() || !HasVector;
}

static bool fitsRegisters(const Instruction &I, const Backend &Owner) {
  constexpr unsigned MostBits = 512;
  bool Fits = true;
  forEachType(I, [&](Type *Ty) {
    Fits &= !isa<ScalableVectorType>(Ty) ||
            (lanesOf(Ty) >= Owner.Scalable.FewestLanes &&
             lanesOf(Ty) * bitsOf(Ty) <= MostBits);
  });
  return Fits || callsTargetIntrinsic(I);
}

static bool isWrittenByClang(const Function &F, const Flags &Config) {
  const Backend &Owner = backendOf(Config);
  return F.getCallingConv() == CallingConv::C &&
         !F.hasFnAttribute("target-features") &&
         !F.hasFnAttribute("target-cpu") &&
         (Machine::of(Config).has(Owner.StreamingFeature) ||
          none_of(F.getAttributes().getFnAttrs(), isAboutModes)) &&
         all_of(instructions(F), [&](const Instruction &I) {
           return isWrittenByClang(I) && fitsRegisters(I, Owner) &&
                  (Owner.LowersVpOperations || !fullNameOf(I).contains("vp."));
         });
}

bool isLikeCompiledC(const Program &P) {
  return hasOrdinaryTypes(P) && findRareOption(P.Config).empty() &&
         !P.Config.has("global-isel") &&
         all_of(P.module(), [&](const Function &F) {
           return isWrittenByClang(F, P.Config);
         });
}

} // namespace lanefuzz
