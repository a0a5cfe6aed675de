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

static VectorType *registerType(Builder &B, Domain Elements,
                                const TargetFamily &Target) {
  Type *Element = randomElement(B.getContext(), Elements, B.Rng);
  const unsigned Size = B.Rng.pick(Target.Intrinsics.VectorBits);
  const unsigned Lanes =
      bitsOf(Element) == 1 ? B.Rng.pick({2, 4, 8, 16}) : Size / bitsOf(Element);
  return Lanes && !Element->isPointerTy()
             ? VectorType::get(Element, Lanes, Target.IsScalable)
             : nullptr;
}

std::vector<OverloadGuesser::Candidate> &
OverloadGuesser::candidatesFor(const TargetFamily &Target) {
  std::vector<Candidate> &Found = Candidates[&Target];
  if (!Found.empty())
    return Found;
  const Backend &Owner = Target.backend();
  const RE2 Unwritten(Owner.UnwrittenIntrinsics.str()),
      OnFloats(Owner.FloatIntrinsics.str()),
      OnEither(Owner.UntypedIntrinsics.str());
  for (Intrinsic::ID ID = 1; ID < Intrinsic::num_intrinsics; ++ID) {
    StringRef Name = Intrinsic::getBaseName(ID);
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

std::optional<Guess> OverloadGuesser::guess(Builder &B, Intrinsic::ID Wanted) {
  Random &Rng = B.Rng;
  const TargetFamily &Target = B.Target.family();
  std::vector<Candidate> &All = candidatesFor(Target);
  const auto Named = find_if(All, [&](const Candidate &Each) {
    return Each.Signature.id() == Wanted;
  });
  if (Wanted && Named == All.end())
    return std::nullopt;
  // Of two, take the one that has been wrong less often.
  Candidate &Picked = Wanted ? *Named
                             : *std::min(&Rng.pick(All), &Rng.pick(All),
                                         [](Candidate *L, Candidate *R) {
                                           return L->Tries < R->Tries;
                                         });
  const IntrinsicSignature &Signature = Picked.Signature;
  const std::vector<Recipe> &Worked = Picked.Successes.empty()
                                          ? SuccessesByShape[Signature.shape()]
                                          : Picked.Successes;
  ++Picked.Tries;

  for (unsigned Attempt = 0; Attempt < 30; ++Attempt) {
    VectorType *Base = registerType(B, Picked.Elements, Target);
    if (!Base || (bitsOf(Base) == 1 && Rng.percent(50)))
      continue;
    Recipe Tried = {randomRelations(Signature.slots(), B.Target, Rng)};
    for (unsigned Count = 0; Count < 3; ++Count)
      Tried.Immediates.push_back(Rng.pick(Target.Intrinsics.Immediates));
    if (!Worked.empty() && Rng.percent(75))
      Tried = {Rng.pick(Worked).Relations, Rng.percent(60)
                                               ? Rng.pick(Worked).Immediates
                                               : Tried.Immediates};
    Guess Result = {Signature.id(),
                    map_to_vector(Tried.Relations,
                                  [&](unsigned Index) {
                                    return Relations[Index].Apply(Base);
                                  }),
                    Tried.Immediates};
    FunctionType *Type =
        Signature.instantiate(B.getContext(), Result.Overloads);
    if (!Type || !fitsRegister(Type, Target) || !B.Target.supports(Type))
      continue;
    LastCandidate = &Picked;
    LastRecipe = std::move(Tried);
    return Result;
  }
  return std::nullopt;
}

void OverloadGuesser::noteUsable(Intrinsic::ID ID) {
  if (!LastCandidate || LastCandidate->Signature.id() != ID)
    return;
  LastCandidate->Successes.push_back(LastRecipe);
  SuccessesByShape[LastCandidate->Signature.shape()].push_back(LastRecipe);
  LastCandidate = nullptr;
}

} // namespace lanefuzz
