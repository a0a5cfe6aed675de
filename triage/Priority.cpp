#include "triage/Priority.h"

#include "mutators/Types.h"

#include "llvm/IR/InstIterator.h"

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

static std::string findRareFlag(const Flags &Config) {
  if (!Config.triple().isLittleEndian())
    return "a big-endian triple";
  for (const Flags::Option &Option : Config.options())
    if (!is_contained({"mtriple", "mcpu", "mattr", "O", "target-abi",
                       "relocation-model", "filetype", "verify-machineinstrs",
                       "global-isel", "global-isel-abort", "force-streaming",
                       "force-streaming-compatible",
                       "aarch64-sve-vector-bits-min",
                       "aarch64-sve-vector-bits-max"},
                      Option.Name))
      return "-" + Option.Name;
  return "";
}

static std::pair<const char *, std::string> assess(const Finding &Record,
                                                   const Program &P) {
  if (Record.Verdict == nameOf(Verdict::Miscompile))
    return {"high", "the code computes a wrong result"};
  if (Record.Baseline == baseline::Regression)
    return {"high", "a regression: the baseline compiles it"};
  if (Record.Verdict == nameOf(Verdict::Hang))
    return {"high", "the compiler never ends"};

  // On SVE, one lane is less than the smallest type that a vectorizer picks.
  const unsigned FewestLanes = P.Config.triple().isRISCV() ? 1 : 2;
  if (const Type *Odd = findType(P, [&](Type *Ty) {
        return isa<ScalableVectorType>(Ty) &&
               (!isPowerOf2_32(lanesOf(Ty)) || lanesOf(Ty) < FewestLanes);
      }))
    return {"low", "needs an odd scalable lane count, " + nameOf(Odd)};
  if (const Type *Odd = findType(P, [](Type *Ty) {
        return Ty->isVectorTy() &&
               !isOrdinary(withLanes(cast<VectorType>(Ty), 1));
      }))
    return {"low", "needs an odd element width, " + nameOf(Odd)};
  if (const std::string Rare = findRareFlag(P.Config); !Rare.empty())
    return {"low", "needs " + Rare};

  if (const Type *Odd = findType(P, [](Type *Ty) {
        return !isOrdinary(Ty) ||
               (isa<FixedVectorType>(Ty) && lanesOf(Ty) == 1);
      }))
    return {"medium", "needs an uncommon type, " + nameOf(Odd)};
  for (const char *Name :
       {"global-isel", "force-streaming", "force-streaming-compatible",
        "aarch64-sve-vector-bits-min"})
    if (P.Config.isOn(Name))
      return {"medium", std::string("needs -") + Name};
  return {"high", "ordinary types in a default configuration"};
}

void prioritize(Finding &Record, const Program &P) {
  std::tie(Record.Priority, Record.PriorityReason) = assess(Record, P);
}

} // namespace lanefuzz
