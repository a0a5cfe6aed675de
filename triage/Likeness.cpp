#include "triage/Likeness.h"

#include "absl/strings/str_replace.h"
#include "ir/OperationNames.h"
#include "oracles/Operations.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"
#include <set>

using namespace llvm;

namespace lanefuzz {

Function *firstBodyOf(const Program &P) {
  for (Function &F : P.module())
    if (!F.isDeclaration())
      return &F;
  return nullptr;
}

/// How far the elements of \p Ty are from what every backend handles well.
static unsigned oddityOf(Type *Ty) {
  Type *Element = Ty->getScalarType();
  if (Element->isPointerTy() || Element->isIntegerTy(1))
    return Ty->isVectorTy() ? 1 + Element->isIntegerTy() : 0;
  return (Ty->isVectorTy() ? 8 : 2) +
         (Element->isFloatingPointTy()
              ? (bitsOf(Ty) == 32 || bitsOf(Ty) == 64 ? 1 : 3)
          : hasMachineWidth(Ty) ? 0
                                : 2);
}

Type *mainTypeOf(const Program &P) {
  Type *Main = Type::getVoidTy(P.context());
  auto Rank = [](Type *Ty) {
    return std::tuple(!Ty->isVoidTy(), Ty->isVectorTy(), oddityOf(Ty),
                      Ty->isScalableTy());
  };
  auto Consider = [&](Type *Whole) {
    for (Type *Ty :
         Whole->isAggregateType() ? Whole->subtypes() : ArrayRef(Whole))
      if (Ty->isSingleValueType() && Rank(Ty) > Rank(Main))
        Main = Ty;
  };
  for (const Instruction *I : tellingOperations(P)) {
    // Where the lanes that are moved are pointers, the mask matters less.
    Type *Data = I->getType()->isVoidTy() && I->getNumOperands()
                     ? I->getOperand(0)->getType()
                     : I->getType();
    forEachType(*I, [&](Type *Ty) {
      if (!Data->isVectorTy() || !Data->isPtrOrPtrVectorTy() ||
          !Ty->isIntOrIntVectorTy(1))
        Consider(Ty);
    });
    if (const auto *Address = dyn_cast<GetElementPtrInst>(I))
      Consider(Address->getSourceElementType());
    if (I->isTerminator())
      for_each(I->getFunction()->getFunctionType()->params(), Consider);
  }
  return Main;
}

std::string displayNameOf(const Instruction &I) {
  if (I.isTerminator() && !I.getFunction()->arg_empty())
    return "an argument";
  return (isa<LoadInst, StoreInst>(I) && I.isAtomic() ? "atomic " : "") +
         fullNameOf(I).str();
}

std::string describeSubject(const Program &P) {
  constexpr size_t MaxNamed = 3;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>> Names;
  for (const Instruction *I : tellingOperations(P))
    Names.insert(displayNameOf(*I));
  Type *Main = mainTypeOf(P);
  const Triple Platform = P.Config.triple();
  return join(Names.getArrayRef().take_front(MaxNamed), ", ") +
         (Names.size() > MaxNamed ? " and more" : "") +
         (Main->isVoidTy() ? "" : " on " + nameOf(Main)) + " (" +
         backendOf(P.Config).Name.str() +
         (Platform.isLittleEndian() ? "" : ", big-endian") +
         (Platform.isOSBinFormatELF() ? "" : ", " + Platform.str()) +
         (P.Config.isOn("global-isel") ? ", GlobalISel" : "") + ")";
}

std::string findRareOption(const Flags &Config) {
  for (const auto &[Option, Word] : zip(Config.options(), Config.arguments()))
    if (!is_contained({"mtriple", "mcpu", "mattr", "O", "target-abi",
                       "relocation-model", "filetype", "verify-machineinstrs",
                       "global-isel", "global-isel-abort"},
                      Option.Name) &&
        !isMachineOption(Option.Name))
      return Word;
  const Backend *Owner = findBackend(Config.triple());
  return Owner && Owner->IsRareWithoutFloats &&
                 is_contained(Config.features(), Owner->NoFloatFeatures)
             ? "-mattr=" + Owner->NoFloatFeatures.str()
             : "";
}

/// What a title would mislead without, if the reducer could not take it away.
/// Features are left to the scope.
static std::set<std::string> circumstancesOf(const Program &P) {
  std::set<std::string> Found;
  for (const auto &[Option, Word] :
       zip(P.Config.options(), P.Config.arguments()))
    if (isMachineOption(Option.Name))
      Found.insert(Word);
  for (const Function &F : P.module()) {
    if (F.isDeclaration())
      continue;
    for (const Attribute Each : F.getAttributes().getFnAttrs())
      if (!Each.hasAttribute(Attribute::StrictFP) &&
          !Each.hasAttribute("target-features"))
        Found.insert(absl::StrReplaceAll(Each.getAsString(), {{"\"", ""}}));
    if (F.getSubprogram())
      Found.insert("debug information");
  }
  return Found;
}

std::string titleOf(const Failure &Small, bool IsMinimal) {
  const Diagnosis &Found = Small.Found;
  StringRef Headline = Found.Title;
  // Such a title already ends in operations, though in vaguer words.
  const bool IsNamed =
      Found.isNamedByInput() &&
      Headline.consume_back(
          StringRef(Found.Signature).drop_front(Found.Stem.size()));
  std::set<std::string> With =
      IsMinimal ? circumstancesOf(Small.P) : std::set<std::string>();
  if (std::string Rare = findRareOption(Small.P.Config); !Rare.empty())
    With.insert(std::move(Rare));
  return Headline.str() + (IsNamed ? "" : ": ") + describeSubject(Small.P) +
         (With.empty() ? "" : " with " + join(With, ", "));
}

std::string classOf(Type *Ty) {
  Type *Element = Ty->getScalarType();
  std::string Class =
      Element->isFloatTy() || Element->isDoubleTy() ? "float" : nameOf(Element);
  if (Element->isIntegerTy() && bitsOf(Ty) > 1)
    Class = hasMachineWidth(Ty) ? "integer" : "odd integer";
  return Ty->isScalableTy() ? "scalable " + Class : Class;
}

std::string lanesClassOf(Type *Ty) {
  if (!Ty->isVectorTy())
    return "";
  return lanesOf(Ty) == 1             ? " in one lane"
         : isPowerOf2_32(lanesOf(Ty)) ? ""
                                      : " in odd lanes";
}

StringRef selectorOf(const Flags &Config) {
  return Config.isOn("global-isel") ||
                 (!Config.has("global-isel") && Config.get("O") == "0" &&
                  backendOf(Config).UsesGlobalIselAtO0)
             ? " GlobalISel"
             : "";
}

std::string varietyOf(const Program &P) {
  Type *Main = mainTypeOf(P);
  return join_items(
      ' ', classOf(Main) + lanesClassOf(Main) + selectorOf(P.Config).str(),
      P.Config.triple().getArchName(), P.Config.get("O") == "0" ? "-O0" : "",
      P.Config.get("mattr"), findRareOption(P.Config));
}

} // namespace lanefuzz
