#include "triage/Identity.h"

#include "ir/Families.h"
#include "ir/FastMath.h"
#include "ir/LoneOperation.h"
#include "ir/MainOperations.h"
#include "oracles/Evidence.h"
#include "oracles/Excuse.h"
#include "oracles/Judge.h"
#include "triage/reduce/Reduction.h"

#include "llvm/IR/Operator.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

CompileKey CompileKey::of(StringRef Signature, const Program &Small) {
  // A handler such as WidenVecRes_BITCAST takes one opcode, whatever IR made
  // the node.
  static const Regex Handler("::[A-Za-z]+_[A-Z][A-Z_]+$");
  const std::vector<std::string> Families = mainFamilies(Small);
  return {Signature.str(), backendOf(Small.Config).Name.str(),
          Families.size() == 1 && !Handler.match(Signature) ? Families.front()
                                                            : ""};
}

CompileKey CompileKey::parse(StringRef Key) {
  SmallVector<StringRef> Parts;
  Key.split(Parts, '\n');
  Parts.resize(3);
  return {Parts[0].str(), Parts[1].str(), Parts[2].str()};
}

std::string CompileKey::str() const {
  return join_items('\n', Signature, Backend, Operation);
}

static std::string describeMode(const Flags &Config) {
  return std::string(usesGlobalIsel(Config) ? " GlobalISel" : "") +
         (Config.triple().isLittleEndian() ? "" : " big-endian");
}

std::string keyOf(const Failure &Small, const Blame &Fault) {
  if (Small.Found.Kind != Verdict::Miscompile)
    return CompileKey::of(Small.Found.Signature, Small.P).str();
  if (Small.Found.LacksFeature)
    return Small.Found.Signature;
  if (!Fault.Rewrite.empty())
    return "miscompile by " + Fault.Rewrite;
  return broadKeyOf(Small, {}) +
         (Fault.Place.empty() ? "" : ", perhaps in " + Fault.Place);
}

std::string broadKeyOf(const Failure &Small, const Blame &Fault) {
  if (!Fault.Place.empty())
    return "miscompile in " + Fault.Place;
  // A flag that a reduction has left is what allows the rewrite at fault. One
  // operation may not have been reduced yet.
  const bool NeedsItsFlags = countInstructions(Small.P.module()) > 2;
  std::set<std::string> Operations;
  for (const Function &F : Small.P.module())
    for (const Instruction &I : instructions(F))
      if (!I.isTerminator())
        Operations.insert(signatureNameOf(I) +
                          (NeedsItsFlags && hasFlags(I) ? " with flags" : ""));
  return formatv("miscompile of {0} on {1} in {2}{3}", join(Operations, ", "),
                 classOf(mainTypeOf(Small.P)), backendOf(Small.P.Config).Name,
                 describeMode(Small.P.Config));
}

std::optional<Failure> findLoneFailure(const Failure &Seen,
                                       const Toolchain &Tools, bool InSameWay) {
  auto FailsToo = [&](const Program &Lone, const Diagnosis &Found) {
    return Found.isFinding() && !Evidence(Found.Log).metLimit() &&
           (!InSameWay || Found.repeats(Seen.Found)) &&
           findExcuses(Tools, Lone, Found).empty();
  };
  // Where flags or attributes are enough, every operation fails alone.
  if (const Function *Body = firstBodyOf(Seen.P);
      Body && Seen.Found.Kind != Verdict::Miscompile) {
    Program Empty = emptied(Seen.P, *Body);
    if (Diagnosis Found = compileVariant(Tools, Empty.toInput(), Seen.Found);
        FailsToo(Empty, Found))
      return Failure{std::move(Empty), std::move(Found)};
  }
  if (countInstructions(Seen.P.module()) <= 2)
    return countInstructions(Seen.P.module()) == 2
               ? std::optional(Failure{Seen.P.clone(), Seen.Found})
               : std::nullopt;
  constexpr size_t MaxTried = 12;
  std::vector<const Instruction *> Suspects = mainOperations(Seen.P);
  if (const Function *Failing =
          Seen.P.module().getFunction(Seen.Found.Function);
      Failing && InSameWay) {
    erase_if(Suspects,
             [&](const Instruction *I) { return I->getFunction() != Failing; });
    append_range(Suspects, make_pointer_range(instructions(*Failing)));
  }
  StringSet<> Forms;
  for (const Instruction *I : Suspects) {
    const std::optional<Program> Lone =
        Forms.size() < MaxTried && Forms.insert(formOf(*I)).second
            ? isolate(Seen.P, *I, KeptConstants::All)
            : std::nullopt;
    if (!Lone)
      continue;
    Diagnosis Found = Seen.Found.Kind == Verdict::Miscompile
                          ? judgeExecution(Tools, *Lone)
                          : compileVariant(Tools, Lone->toInput(), Seen.Found);
    if (FailsToo(*Lone, Found))
      return Failure{Lone->clone(), std::move(Found)};
  }
  return std::nullopt;
}

/// Flags are left out: two that lead the same IR to different messages may well
/// be one gap.
std::string reducedIrOf(const Failure &Small) {
  // Two backends may well have the same gap, but hardly the same wrong answer.
  const StringRef Backend = Small.Found.Kind == Verdict::Miscompile
                                ? ""
                                : backendOf(Small.P.Config).Prefix;
  return contentName(
      Backend.str() + StringRef(Small.P.toText()).split('\n').second.str(), 16);
}

std::string causeOf(const Program &P, Verdict Kind) {
  Type *Main = mainTypeOf(P);
  const std::string What = join(mainFamilies(P), ", ");
  // The backends share the code for the intrinsics that they lack.
  if (Kind == Verdict::Miscompile)
    return "wrong " + What + " on " + classOf(Main->getScalarType()) +
           describeMode(P.Config);
  return backendOf(P.Config).Name.str() + ": " + What + lanesClassOf(Main) +
         " on " + classOf(Main) +
         (Machine::of(P.Config).isStreaming() ? " streaming" : "") +
         describeMode(P.Config);
}

} // namespace lanefuzz
