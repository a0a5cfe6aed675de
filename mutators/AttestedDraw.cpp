#include "mutators/AttestedDraw.h"

#include "contract/Attested.h"
#include "support/Pattern.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

/// The type that \p Suffix of an intrinsic's name stands for, or null.
static Type *typeOfSuffix(StringRef Suffix, LLVMContext &Context) {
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

std::optional<Guess> drawAttested(Builder &B) {
  const std::vector<Rows> &All = rowsFor(B.Target);
  if (All.empty())
    return std::nullopt;
  const AttestedCall &Row = *B.Rng.pick(B.Rng.pick(All));
  Guess Drawn = {compat::findIntrinsic(Row.Name)};
  SmallVector<StringRef> Suffixes;
  SplitString(
      StringRef(Row.Name).substr(Intrinsic::getBaseName(Drawn.ID).size()),
      Suffixes, ".");
  for (const StringRef Each : Suffixes)
    Drawn.Overloads.push_back(typeOfSuffix(Each, B.getContext()));
  for (const std::vector<uint64_t> &Values : Row.Immediates)
    Drawn.Immediates.push_back(Values.empty() ? 0 : B.Rng.pick(Values));
  if (is_contained(Drawn.Overloads, nullptr) ||
      Drawn.Overloads.size() != IntrinsicSignature(Drawn.ID).slots().size())
    return std::nullopt;
  return Drawn;
}

} // namespace lanefuzz
