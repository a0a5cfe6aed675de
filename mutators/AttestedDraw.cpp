#include "mutators/AttestedDraw.h"

#include "contract/Attested.h"
#include "support/Pattern.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

Type *typeOfSuffix(StringRef Suffix, LLVMContext &Context) {
  static const RE2 Form(R"((nx)?(?:v(\d+))?(i|f|bf|p)(\d+))");
  std::string Scalable, Lanes, Kind;
  unsigned Bits = 0;
  if (!matches(Suffix, Form, Scalable, Lanes, Kind, Bits))
    return nullptr;
  Type *Element = Kind == "i" ? Type::getIntNTy(Context, Bits)
                  : Kind == "p"
                      ? static_cast<Type *>(PointerType::get(Context, Bits))
                  : Kind == "bf" ? Type::getBFloatTy(Context)
                  : Bits == 16   ? Type::getHalfTy(Context)
                  : Bits == 32   ? Type::getFloatTy(Context)
                                 : Type::getDoubleTy(Context);
  return Lanes.empty()
             ? Element
             : VectorType::get(Element, std::stoul(Lanes), !Scalable.empty());
}

using Rows = std::vector<const AttestedCall *>;

/// By intrinsic.
static const std::vector<Rows> &rowsFor(const Machine &Target) {
  static std::map<const Machine *, std::vector<Rows>> Known;
  const auto [Entry, IsNew] = Known.try_emplace(&Target);
  if (IsNew) {
    DenseMap<const Flags *, bool> Suits;
    std::map<Intrinsic::ID, Rows> Found;
    for (const AttestedCall &Row : attestedCalls()) {
      const auto [Answer, IsAsked] = Suits.try_emplace(Row.Machine);
      if (IsAsked)
        Answer->second = isAttestedOn(Row, Target);
      if (const Intrinsic::ID ID =
              Answer->second ? compat::findIntrinsic(Row.Name) : 0)
        Found[ID].push_back(&Row);
    }
    append_range(Entry->second, make_second_range(Found));
  }
  return Entry->second;
}

std::optional<Guess> overloadOf(const AttestedCall &Row, LLVMContext &Context) {
  Guess Read = {compat::findIntrinsic(Row.Name)};
  if (!Read.ID)
    return std::nullopt;
  SmallVector<StringRef> Suffixes;
  SplitString(
      StringRef(Row.Name).substr(Intrinsic::getBaseName(Read.ID).size()),
      Suffixes, ".");
  for (const StringRef Each : Suffixes)
    Read.Overloads.push_back(typeOfSuffix(Each, Context));
  if (is_contained(Read.Overloads, nullptr) ||
      Read.Overloads.size() != IntrinsicSignature(Read.ID).slots().size())
    return std::nullopt;
  return Read;
}

static std::optional<Guess> drawFrom(const AttestedCall &Row,
                                     LLVMContext &Context, Random &Rng) {
  std::optional<Guess> Drawn = overloadOf(Row, Context);
  for (const std::vector<uint64_t> &Values : Row.Immediates)
    if (Drawn)
      Drawn->Immediates.push_back(Values.empty() ? 0 : Rng.pick(Values));
  return Drawn;
}

std::optional<Guess> drawAttested(Builder &B) {
  const std::vector<Rows> &All = rowsFor(B.Target);
  return All.empty()
             ? std::nullopt
             : drawFrom(*B.Rng.pick(B.Rng.pick(All)), B.getContext(), B.Rng);
}

/// The rows under the name of the declaration, of its type, or of a vector in
/// that, with and without the number of the intrinsic.
static const StringMap<Rows> &rowsByName() {
  static const StringMap<Rows> Index = [] {
    StringMap<Rows> Found;
    LLVMContext Context;
    for (const AttestedCall &Row : attestedCalls()) {
      const std::optional<Guess> Read = overloadOf(Row, Context);
      FunctionType *Signature = Read ? IntrinsicSignature(Read->ID).instantiate(
                                           Context, Read->Overloads)
                                     : nullptr;
      if (!Signature)
        continue;
      Found[Row.Name].push_back(&Row);
      Found[nameOf(Signature)].push_back(&Row);
      for (Type *Each : SmallSetVector<Type *, 8>(Signature->subtype_begin(),
                                                  Signature->subtype_end()))
        if (Each->isVectorTy()) {
          Found[nameOf(Each)].push_back(&Row);
          Found[std::to_string(Read->ID) + nameOf(Each)].push_back(&Row);
        }
    }
    return Found;
  }();
  return Index;
}

static std::optional<Guess> drawUnder(StringRef Name, LLVMContext &Context,
                                      const Machine &Target, Random &Rng) {
  const auto Found = rowsByName().find(Name);
  constexpr unsigned MaxDraws = 40;
  for (unsigned Draw = 0; Found != rowsByName().end() && Draw < MaxDraws;
       ++Draw)
    if (const AttestedCall &Row = *Rng.pick(Found->second);
        isAttestedOn(Row, Target))
      return drawFrom(Row, Context, Rng);
  return std::nullopt;
}

std::optional<Guess> drawAttestedOn(Type *Ty, const Machine &Target,
                                    Random &Rng, Intrinsic::ID ID) {
  return drawUnder((ID ? std::to_string(ID) : "") + nameOf(Ty),
                   Ty->getContext(), Target, Rng);
}

std::optional<Guess> drawAttestedLike(const CallBase &Call,
                                      const Machine &Target, Random &Rng) {
  return drawUnder(!immediateValuesOf(Call).empty() && Rng.percent(50)
                       ? Call.getCalledFunction()->getName().str()
                       : nameOf(Call.getFunctionType()),
                   Call.getContext(), Target, Rng);
}

} // namespace lanefuzz
