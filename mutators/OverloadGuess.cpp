#include "mutators/OverloadGuess.h"

#include "support/Pattern.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace lanefuzz {

namespace {
using Slot = IntrinsicSignature::Slot;

struct Relation {
  double Weight;
  Type *(*Apply)(VectorType *);
};
} // namespace

static VectorType *scaled(VectorType *Ty, unsigned Bits, unsigned Lanes) {
  VectorType *Resized = Ty ? withBits(Ty, Bits) : nullptr;
  return Resized ? withLanes(Resized, Lanes) : nullptr;
}

static VectorType *integers(VectorType *Ty) {
  return withIntegers(Ty, bitsOf(Ty));
}

// clang-format off
constexpr Relation Relations[] = {
    {30, [](VectorType *T) -> Type * { return T; }},
    {12, [](VectorType *T) -> Type * { return T->getElementType(); }},
    {6, [](VectorType *T) -> Type * { return Type::getInt64Ty(T->getContext()); }},
    {3, [](VectorType *T) -> Type * { return Type::getInt32Ty(T->getContext()); }},
    {1, [](VectorType *T) -> Type * { return PointerType::get(T->getContext(), 0); }},
    {5, [](VectorType *T) -> Type * { return integers(T); }},
    {3, [](VectorType *T) -> Type * { return withIntegers(T, 1); }},
    {1, [](VectorType *T) -> Type * { return withIntegers(T, 16); }},
    {5, [](VectorType *T) -> Type * { return withBits(T, 2 * bitsOf(T)); }},
    {5, [](VectorType *T) -> Type * { return withBits(T, bitsOf(T) / 2); }},
    {1, [](VectorType *T) -> Type * { return withBits(integers(T), 2 * bitsOf(T)); }},
    {1, [](VectorType *T) -> Type * { return withBits(integers(T), bitsOf(T) / 2); }},
    {3, [](VectorType *T) -> Type * { return scaled(T, bitsOf(T) / 2, 2 * lanesOf(T)); }},
    {2, [](VectorType *T) -> Type * { return scaled(T, bitsOf(T) / 4, 4 * lanesOf(T)); }},
    {2, [](VectorType *T) -> Type * { return scaled(T, 2 * bitsOf(T), lanesOf(T) / 2); }},
    {1, [](VectorType *T) -> Type * { return withLanes(T, 2 * lanesOf(T)); }},
    // One register of a group, as reductions take.
    {3, [](VectorType *T) -> Type * { return withLanes(T, 64 / bitsOf(T)); }},
};
// clang-format on
constexpr unsigned Same = 0, Int64 = 2, Int32 = 3, Pointer = 4;

static VectorType *registerOf(Type *Element, Builder &B) {
  const TargetFamily &Target = B.Target.family();
  const unsigned Lanes =
      bitsOf(Element) == 1
          ? B.Rng.pick({2, 4, 8, 16})
          : B.Rng.pick(Target.Intrinsics.VectorBits) / bitsOf(Element);
  return Lanes ? VectorType::get(Element, Lanes, Target.IsScalable) : nullptr;
}

/// Most intrinsics take 16 or 32 bits, whatever else they do.
constexpr ElementKind Elements[] = {
    {1, Type::IntegerTyID, 1},  {2, Type::IntegerTyID, 8},
    {3, Type::IntegerTyID, 16}, {4, Type::IntegerTyID, 32},
    {2, Type::IntegerTyID, 64}, {1, Type::HalfTyID},
    {1, Type::BFloatTyID},      {2, Type::FloatTyID},
    {1, Type::DoubleTyID}};

std::vector<OverloadGuesser::Candidate> &
OverloadGuesser::candidatesOf(const TargetFamily &Target) {
  std::vector<Candidate> &Found = Candidates[&Target];
  if (!Found.empty())
    return Found;
  const Backend &Owner = Target.backend();
  const RE2 Unwritten(Owner.UnwrittenIntrinsics.str()),
      Others(Target.Intrinsics.Others.str()),
      OnFloats(Owner.FloatIntrinsics.str()),
      OnEither(Owner.UntypedIntrinsics.str());
  for (Intrinsic::ID ID = 1; ID < Intrinsic::num_intrinsics; ++ID) {
    StringRef Name = Intrinsic::getBaseName(ID);
    if (matches(Name, Others)) {
      Found.push_back({IntrinsicSignature(ID), Domain::Any});
      continue;
    }
    if (!Name.consume_front(Target.Intrinsics.Prefix) ||
        matches(Name, Unwritten))
      continue;
    const IntrinsicSignature Signature(ID);
    if (Signature.alwaysHasVector() ||
        (Target.Intrinsics.HidesVectors && !Signature.slots().empty()))
      Found.push_back({Signature, matches(Name, OnFloats)   ? Domain::Float
                                  : matches(Name, OnEither) ? Domain::Any
                                                            : Domain::Integer});
  }
  return Found;
}

static std::vector<unsigned>
randomRelations(ArrayRef<Slot> Slots, const Machine &Target, Random &Rng) {
  std::vector<unsigned> Picked;
  for (const Slot &Kind : Slots) {
    if (Kind == Slot::Pointer)
      Picked.push_back(Pointer);
    // The vector length, which comes last, is as wide as a register.
    else if (Target.family().Intrinsics.TakesPassthruAndLength &&
             Kind == Slot::Integer && &Kind == &Slots.back())
      Picked.push_back(Target.pointerBits() == 32 ? Int32 : Int64);
    else
      Picked.push_back(Picked.empty() && Rng.percent(60)
                           ? Same
                           : &Rng.pickWeighted(Relations) - Relations);
  }
  return Picked;
}

std::optional<Guess> OverloadGuesser::spellOut(Builder &B, const Plan &Tried) {
  Type *Element = Elements[Tried.Element].in(B.getContext());
  const IntrinsicSignature &Signature = Tried.Subject->Signature;
  VectorType *Base = registerOf(Element, B);
  if (!Base || !isIn(Tried.Subject->Elements, Element))
    return std::nullopt;
  Guess Result = {Signature.id(),
                  map_to_vector(Tried.How.Relations,
                                [&](unsigned Index) {
                                  return Relations[Index].Apply(Base);
                                }),
                  Tried.How.Immediates};
  FunctionType *Type = Signature.instantiate(B.getContext(), Result.Overloads);
  if (!Type || !fitsRegister(Type, B.Target.family()) ||
      !B.Target.supports(Type))
    return std::nullopt;
  Last = {&B.Target, Tried};
  return Result;
}

std::optional<Guess> OverloadGuesser::guess(Builder &B, Intrinsic::ID Wanted) {
  Random &Rng = B.Rng;
  for (std::vector<Plan> &Left = Promising[&B.Target];
       !Wanted && !Left.empty() && Rng.percent(70);) {
    std::swap(Rng.pick(Left), Left.back());
    const Plan Next = std::move(Left.back());
    Left.pop_back();
    if (std::optional<Guess> Found = spellOut(B, Next))
      return Found;
  }

  std::vector<Candidate> &All = candidatesOf(B.Target.family());
  const auto Named = find_if(All, [&](const Candidate &Each) {
    return Each.Signature.id() == Wanted;
  });
  if (Wanted && Named == All.end())
    return std::nullopt;
  // Of three, take the one that has been tried least and found least.
  Candidate &Picked =
      Wanted ? *Named
             : *std::min({&Rng.pick(All), &Rng.pick(All), &Rng.pick(All)},
                         [](Candidate *L, Candidate *R) {
                           return L->Tries < R->Tries;
                         });
  const std::vector<Recipe> &Worked =
      Picked.Successes.empty() ? SuccessesByShape[Picked.Signature.shape()]
                               : Picked.Successes;
  ++Picked.Tries;

  for (unsigned Attempt = 0; Attempt < 30; ++Attempt) {
    Recipe Tried = {randomRelations(Picked.Signature.slots(), B.Target, Rng)};
    for (unsigned Count = 0; Count < 3; ++Count)
      Tried.Immediates.push_back(
          Rng.pick(B.Target.family().Intrinsics.Immediates));
    if (!Worked.empty() && Rng.percent(75))
      Tried = {Rng.pick(Worked).Relations, Rng.percent(60)
                                               ? Rng.pick(Worked).Immediates
                                               : Tried.Immediates};
    const unsigned Element = &Rng.pickWeighted(Elements) - Elements;
    if (std::optional<Guess> Found =
            spellOut(B, {&Picked, std::move(Tried), Element}))
      return Found;
  }
  return std::nullopt;
}

void OverloadGuesser::noteUsable(Intrinsic::ID ID) {
  if (!Last || Last->second.Subject->Signature.id() != ID)
    return;
  const auto [Target, Worked] = *std::exchange(Last, std::nullopt);
  Candidate &Found = *Worked.Subject;
  if (Found.Successes.empty()) {
    constexpr unsigned TriesSaved = 8;
    Found.Tries += TriesSaved;
    // Each try draws the size of its register anew.
    const unsigned Sizes =
        Target->family().Intrinsics.VectorBits.size() > 1 ? 2 : 1;
    for (const unsigned Element : seq<unsigned>(1, std::size(Elements)))
      if (!Found.Signature.slots().empty())
        Promising[Target].insert(Promising[Target].end(),
                                 Sizes - (Element == Worked.Element),
                                 {&Found, Worked.How, Element});
  }
  Found.Successes.push_back(Worked.How);
  SuccessesByShape[Found.Signature.shape()].push_back(Worked.How);
}

} // namespace lanefuzz
