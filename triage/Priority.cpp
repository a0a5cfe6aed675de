#include "triage/Priority.h"

#include "support/VectorTypes.h"

#include "targets/Machine.h"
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
                       "global-isel", "global-isel-abort"},
                      Option.Name) &&
        !isMachineOption(Option.Name))
      return "-" + Option.Name;
  return "";
}

static std::pair<PriorityLevel, std::string> assess(const Finding &Record,
                                                    const Program &P) {
  if (Record.Kind == Verdict::Miscompile)
    return {PriorityLevel::High, "the code computes a wrong result"};
  if (Record.isRegression())
    return {PriorityLevel::High, "a regression: the baseline compiles it"};
  if (Record.Kind == Verdict::Hang)
    return {PriorityLevel::High, "the compiler never ends"};

  const unsigned FewestLanes = backendOf(P.Config).Scalable.FewestLanes;
  if (const Type *Odd = findType(P, [&](Type *Ty) {
        return isa<ScalableVectorType>(Ty) &&
               (!isPowerOf2_32(lanesOf(Ty)) || lanesOf(Ty) < FewestLanes);
      }))
    return {PriorityLevel::Low,
            "needs an odd scalable lane count, " + nameOf(Odd)};
  if (const Type *Odd = findType(P, [](Type *Ty) {
        return Ty->isVectorTy() &&
               !isOrdinary(withLanes(cast<VectorType>(Ty), 1));
      }))
    return {PriorityLevel::Low, "needs an odd element width, " + nameOf(Odd)};
  if (const std::string Rare = findRareFlag(P.Config); !Rare.empty())
    return {PriorityLevel::Low, "needs " + Rare};

  if (const Type *Odd = findType(P, [](Type *Ty) {
        return !isOrdinary(Ty) ||
               (isa<FixedVectorType>(Ty) && lanesOf(Ty) == 1);
      }))
    return {PriorityLevel::Medium, "needs an uncommon type, " + nameOf(Odd)};
  for (const Flags::Option &Option : P.Config.options())
    if ((Option.Name == "global-isel" || isMachineOption(Option.Name)) &&
        P.Config.isOn(Option.Name))
      return {PriorityLevel::Medium, "needs -" + Option.Name};
  return {PriorityLevel::High, "ordinary types in a default configuration"};
}

void prioritize(Finding &Record, const Program &P) {
  std::tie(Record.Priority, Record.PriorityReason) = assess(Record, P);
}

} // namespace lanefuzz
