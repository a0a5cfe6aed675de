#include "triage/reach/Gap.h"

#include "ir/IntrinsicSignature.h"
#include "ir/MainOperations.h"
#include "oracles/Evidence.h"
#include "oracles/SecondOpinion.h"
#include "support/VectorTypes.h"
#include "targets/Configurations.h"
#include "triage/Title.h"
#include "triage/reach/OtherTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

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

/// Whether all that \p I does varies with \p Main, so that failing on every
/// such type is the fault of the operation.
static bool isGenericOperation(const Instruction &I, Type *Main) {
  if (callsTargetIntrinsic(I))
    return false;
  bool HasAggregate = false;
  forEachType(I, [&](Type *Ty) { HasAggregate |= Ty->isAggregateType(); });
  if (!isa<IntrinsicInst>(I) && (isa<CallBase>(I) || HasAggregate))
    return false;
  // The type that a conversion gives is not varied.
  Type *Result = I.getType()->getScalarType();
  return !I.getType()->isVectorTy() || !I.getNumOperands() ||
         !I.getOperand(0)->getType()->isVectorTy() ||
         Result == Main->getScalarType() || is_contained(kinOf(Result), Result);
}

/// On how many everyday types \p Lone fails, if that is nearly all.
static std::string countFailures(const Program &Lone, const Diagnosis &Original,
                                 const Toolchain &Tools) {
  Type *Main = mainTypeOf(Lone);
  unsigned Tried = 0, Failed = 0;
  SmallVector<Type *> Elements = kinOf(Main->getScalarType());
  // The elements of a conversion cannot be changed alone.
  if (is_contained(Elements, Main->getScalarType()) &&
      !retyped(Lone, Elements[Elements[0] == Main->getScalarType()],
               cast<VectorType>(Main)->getElementCount())) {
    // Many a machine lacks half, and that is not the operation's fault.
    if (Main->getScalarType()->isHalfTy()) {
      const std::optional<Program> Wider = withWiderFloats(Lone);
      return Wider ? countFailures(*Wider, Original, Tools) : "";
    }
    Elements = {Main->getScalarType()};
  }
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
  if (Tried < 3 || 5 * Failed < 4 * Tried)
    return "";
  return formatv("it fails alone on {0} of {1} everyday {2} types", Failed,
                 Tried, Main->isScalableTy() ? "scalable" : "fixed");
}

/// Puts \p P on the plainest machine of its family, and returns a clause that
/// says what set it apart from that, if anything did.
static std::string moveToPlainestMachine(Program &P) {
  std::vector<std::string> Words;
  Flags Own = P.Config, Plainest;
  for (Function &F : P.module()) {
    if (F.isDeclaration())
      continue;
    Plainest = baseConfig(Machine::of(Own, &F).family());
    for (const Attribute Each : F.getAttributes().getFnAttrs())
      if (Each.isStringAttribute()) {
        Words.push_back(Each.getAsString());
        F.removeFnAttr(Each.getKindAsString());
      }
  }
  P.Config = Plainest;
  const bool HasNoFeatures =
      !Own.has("mattr") && !Own.has("mcpu") && Words.empty();
  for (const char *Name : {"mtriple", "mattr"})
    if (Own.get(Name) == Plainest.get(Name))
      Own.erase(Name);
  append_range(Words, Own.arguments());
  return (Words.empty() ? "" : ", with " + join(Words, " ")) +
         (HasNoFeatures && Plainest.has("mattr")
              ? ", without " + Plainest.get("mattr").str()
              : "");
}

std::optional<Gap> findGap(const Program &Lone, const Diagnosis &Original,
                           const Toolchain &Tools) {
  Type *Main = mainTypeOf(Lone);
  if (!Main->isVectorTy() ||
      !all_of(mainOperations(Lone), [&](const Instruction *I) {
        return isGenericOperation(*I, Main);
      }))
    return std::nullopt;
  Program Plain = withPlainFunctions(Lone);
  const std::string Evidence = countFailures(Plain, Original, Tools);
  if (Evidence.empty())
    return std::nullopt;
  std::string Condition = moveToPlainestMachine(Plain);
  if (!Condition.empty() && !countFailures(Plain, Original, Tools).empty())
    Condition.clear();
  return Gap{Evidence + Condition,
             (Main->isScalableTy() ? "scalable vectors" : "fixed vectors") +
                 Condition};
}

} // namespace lanefuzz
