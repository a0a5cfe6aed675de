#include "ir/MainOperations.h"

#include "ir/Families.h"
#include "ir/OperationNames.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

#include <set>

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace lanefuzz {

/// How much an operation says about a bug. A bug in an intrinsic shows through
/// whichever instructions happen to carry its result away.
static unsigned rankOf(const Instruction &I) {
  if (I.isTerminator())
    return 0;
  if (isa<LoadInst, StoreInst, ExtractValueInst, InsertValueInst,
          GetElementPtrInst, AllocaInst, PHINode>(I) ||
      I.isLifetimeStartOrEnd())
    return 1;
  return isa<IntrinsicInst>(I) && signatureNameOf(I) != "float arithmetic" ? 3
                                                                           : 2;
}

/// What is unusual about the types of \p F. The reducer takes away all it can,
/// so the rest tells apart the bugs of an everyday instruction.
static std::set<std::string> traitsOf(const Function &F) {
  std::set<std::string> Traits;
  for (const Instruction &I : instructions(F))
    forEachType(I, [&](Type *Ty) {
      Type *Element = Ty->getScalarType();
      if (Element->is16bitFPTy() || Element->isFP128Ty())
        Traits.insert(nameOf(Element));
      if (Element->isIntegerTy() && bitsOf(Ty) > 1 && !hasMachineWidth(Ty))
        Traits.insert("odd widths");
      if (Ty->isVectorTy() && !isPowerOf2_32(lanesOf(Ty)))
        Traits.insert("odd lane counts");
      if (Ty->isScalableTy())
        Traits.insert("scalable vectors");
    });
  return Traits;
}

std::vector<const Instruction *> mainOperations(const Program &P) {
  std::vector<const Instruction *> Found;
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F)) {
      if (!Found.empty() && rankOf(I) > rankOf(*Found.front()))
        Found.clear();
      if (Found.empty() || rankOf(I) == rankOf(*Found.front()))
        Found.push_back(&I);
    }
  return Found;
}

static std::string placeOf(const Program &P) {
  return " on " + backendOf(P.Config).Name.str();
}

std::string nameOperations(const Program &P, const Function *F) {
  std::array<std::set<std::string>, 4> ByRank;
  std::set<std::string> Traits;
  for (const Function &Each : P.module()) {
    if (F && &Each != F)
      continue;
    Traits.merge(traitsOf(Each));
    for (const Instruction &I : instructions(Each))
      ByRank[rankOf(I)].insert(signatureNameOf(I));
  }
  auto Main = ByRank.rbegin();
  while (Main->empty() && &*Main != ByRank.data())
    ++Main;
  return join(*Main, ", ") +
         (Main == ByRank.rbegin() || Traits.empty()
              ? ""
              : " for " + join(Traits, ", ")) +
         placeOf(P);
}

std::vector<std::string> mainFamilies(const Program &P) {
  std::set<std::string> Families;
  for (const Instruction *I : mainOperations(P))
    Families.insert(familyOf(*I));
  return {Families.begin(), Families.end()};
}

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
  for (const Instruction *I : mainOperations(P)) {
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

std::string describeSubject(const Program &P) {
  constexpr size_t MaxNamed = 3;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>> Names;
  for (const Instruction *I : mainOperations(P))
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
                       "global-isel", "global-isel-abort", "x", "run-pass"},
                      Option.Name) &&
        !isMachineOption(Option.Name))
      return Word;
  const Backend *Owner = findBackend(Config.triple());
  return Owner && Owner->IsRareWithoutFloats &&
                 is_contained(Config.features(), Owner->NoFloatFeatures)
             ? "-mattr=" + Owner->NoFloatFeatures.str()
             : "";
}

bool usesGlobalIsel(const Flags &Config) {
  return Config.isOn("global-isel") ||
         (!Config.has("global-isel") && Config.get("O") == "0" &&
          backendOf(Config).UsesGlobalIselAtO0);
}

std::string varietyOf(const Program &P) {
  Type *Main = mainTypeOf(P);
  return join_items(' ',
                    classOf(Main) + lanesClassOf(Main) +
                        (usesGlobalIsel(P.Config) ? " GlobalISel" : ""),
                    P.Config.triple().getArchName(),
                    P.Config.get("O") == "0" ? "-O0" : "",
                    P.Config.get("mattr"), findRareOption(P.Config));
}

static bool isInDailyUse(Type *Ty) {
  return isOrdinary(Ty) &&
         (Ty->isPtrOrPtrVectorTy() || Ty->getScalarSizeInBits() <= 64) &&
         !Ty->getScalarType()->isBFloatTy() &&
         (!Ty->isVectorTy() ||
          (lanesOf(Ty) <= 64 &&
           (lanesOf(Ty) > 1 || Ty->isScalableTy() || bitsOf(Ty) == 64)));
}

bool hasOrdinaryTypes(const Program &P) {
  bool AllAre = true;
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F))
      forEachType(I, [&](Type *Ty) { AllAre &= isInDailyUse(Ty); });
  return AllAre;
}

bool hasVectors(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return I.getType()->isVectorTy() ||
           any_of(I.operand_values(), [](const Value *Each) {
             return Each->getType()->isVectorTy();
           });
  });
}

} // namespace lanefuzz
