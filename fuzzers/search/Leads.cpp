#include "fuzzers/search/Leads.h"

#include "ir/FastMath.h"
#include "ir/MainOperations.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

unsigned Leads::count(uint32_t Key) {
  const uint16_t Before = Hits[Key].load(std::memory_order_relaxed);
  if (Before < UINT16_MAX)
    Hits[Key].store(Before + 1, std::memory_order_relaxed);
  return Before;
}

void Leads::note(const Sample &Given, Proof Shown) {
  constexpr unsigned MaxRareHits = 300;
  SmallVector<uint32_t> Won;
  for (const uint32_t Feature : Given.Features) {
    if (Shown == Proof::IsRight && Feature < FirstRewriteFeature)
      continue;
    const uint32_t Key = keyOf(Feature, Shown);
    const unsigned Before = count(Key);
    if (List &Own = Seen[Shown == Proof::IsRight ? 1 + sortOf(Feature) : 0];
        Before == 0)
      Own.Features[Own.Count++ % FeatureLimit] = Feature;
    if (Before >= MaxRareHits)
      continue;
    WasHitEarly[Feature] |= Given.StoppedEarly;
    if (Given.Cost < Shelf.costOf(Key).value_or(UINT32_MAX))
      Won.push_back(Key);
  }
  if (!Won.empty())
    Shelf.put(Won, Given.Bytes(), Given.Cost);
}

std::optional<Lead> Leads::pick(Proof Shown, Random &Rng) {
  // Few compiles go on after selection, which makes all of that code look rare.
  // The probe's many features would crowd out the edges, which say more.
  constexpr unsigned Contenders = 24, LateHandicap = 5, ProbeHandicap = 4;
  const bool IsRight = Shown == Proof::IsRight;
  const List &Own = Seen[IsRight ? Rng.pick({1, 1, 1, 1, 2, 2, 3}) : 0];
  const uint32_t Edges = edgeFeatureLimit(),
                 Known = std::min(Own.Count.load(), FeatureLimit);
  // The time that a feature has had, and its number.
  std::optional<std::pair<uint64_t, uint32_t>> Least;
  for (unsigned Draw = 0; Known && Draw < Contenders; ++Draw) {
    const uint32_t Feature = Own.Features[Rng.below(Known)];
    if (const std::optional<uint64_t> Cost = costOf(Feature, Shown)) {
      const std::pair Time(
          *Cost * (hitsOf(Feature, Shown) + 8) *
              (IsRight || WasHitEarly[Feature] ? 1 : LateHandicap) *
              (Feature < Edges ? 1 : ProbeHandicap),
          Feature);
      Least = std::min(Least.value_or(Time), Time);
    }
  }
  std::optional<std::string> Bytes =
      Least ? Shelf.get(keyOf(Least->second, Shown)) : std::nullopt;
  return Bytes ? std::optional(Lead{std::move(*Bytes), Least->second,
                                    !WasHitEarly[Least->second]})
               : std::nullopt;
}

void Leads::promise(uint32_t Feature, unsigned Turns) {
  uint32_t Count = PromisedCount;
  if (Count < Promised.size() &&
      PromisedCount.compare_exchange_strong(Count, Count + 1))
    Promised[Count] = Turns * FeatureLimit + Feature;
}

std::optional<Lead> Leads::takePromised(Random &Rng) {
  uint32_t Count = PromisedCount;
  if (Count == 0 || !PromisedCount.compare_exchange_strong(Count, Count - 1))
    return std::nullopt;
  const uint32_t Entry =
                     Promised[Rng.below(Count)].exchange(Promised[Count - 1]),
                 Feature = Entry % FeatureLimit;
  std::optional<std::string> Bytes = Shelf.get(keyOf(Feature, Proof::IsRight));
  return Bytes ? std::optional(Lead{std::move(*Bytes), Feature, false,
                                    Entry / FeatureLimit})
               : std::nullopt;
}

/// Whether \p I leaves much of what follows it with no result to compare.
static bool isVague(const Instruction &I) {
  return hasFastMathFlags(I) ||
         (isa<BinaryOperator, CastInst, ExtractElementInst>(I) &&
          any_of(I.operand_values(), IsaPred<UndefValue>));
}

unsigned oddnessOf(const Program &P) {
  // Floats of 16 bits are mostly wrong by themselves, and few programs are
  // strict.
  bool HasSpecialFloats = false;
  for (const Instruction &I : instructions(*firstBodyOf(P))) {
    HasSpecialFloats |= isa<ConstrainedFPIntrinsic>(I);
    forEachType(I, [&](Type *Ty) {
      HasSpecialFloats |= Ty->getScalarType()->isHalfTy();
    });
  }
  return !hasOrdinaryTypes(P) ? 4 : HasSpecialFloats ? 2 : 1;
}

bool isLone(const Program &P) {
  return countInstructions(P.module()) <= 2 &&
         !isa<ShuffleVectorInst>(firstBodyOf(P)->front().front());
}

uint32_t priceOf(const Program &P, Leads::Proof Shown) {
  constexpr unsigned OfAnyCompile = 20;
  const bool IsRare = usesGlobalIsel(P.Config) || P.Config.get("O") == "0";
  const uint32_t Plain = OfAnyCompile + costOf(P.module());
  if (Shown == Leads::Proof::IsRight)
    return Plain * oddnessOf(P) * (isLone(P) ? 3 : 1) * (IsRare ? 2 : 1);
  return Plain * (any_of(instructions(*firstBodyOf(P)), isVague) ? 2 : 1) *
         (IsRare ? 4 : 1);
}

} // namespace lanefuzz
