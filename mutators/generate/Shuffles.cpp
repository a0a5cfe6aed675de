#include "mutators/generate/Operations.h"

#include "compat/Ir.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace lanefuzz {

namespace {
/// Where lane I of the result comes from, given N lanes in each input and a
/// number K below N. The answer is taken modulo 2 N.
using Permutation = unsigned (*)(unsigned I, unsigned N, unsigned K);
} // namespace

// clang-format off
constexpr Permutation Permutations[] = {
    /* zip */         [](unsigned I, unsigned N, unsigned K) { return I / 2 + (I % 2) * N + (K % 2) * (N / 2); },
    /* unzip */       [](unsigned I, unsigned, unsigned K) { return 2 * I + K % 2; },
    /* stride */      [](unsigned I, unsigned, unsigned K) { return (3 + K % 2) * I + K / 2 % 3; },
    /* transpose */   [](unsigned I, unsigned N, unsigned K) { return (I & ~1U) + K % 2 + (I % 2) * N; },
    /* reverse */     [](unsigned I, unsigned N, unsigned) { return N - 1 - I % N; },
    /* swap groups */ [](unsigned I, unsigned, unsigned K) { return I ^ K; },
    /* rotate */      [](unsigned I, unsigned N, unsigned K) { return (I + K) % N; },
    /* slide down */  [](unsigned I, unsigned, unsigned K) { return I + K; },
    /* slide up */    [](unsigned I, unsigned N, unsigned K) { return I < K ? I : N + I - K; },
    /* concatenate */ [](unsigned I, unsigned, unsigned) { return I; },
    /* low halves */  [](unsigned I, unsigned N, unsigned) { return I < N / 2 ? I : I + N - N / 2; },
    /* high half */   [](unsigned I, unsigned N, unsigned) { return I + N / 2; },
    /* duplicate */   [](unsigned, unsigned, unsigned K) { return K; },
    /* repeat */      [](unsigned I, unsigned, unsigned K) { return I % (K + 1); },
    /* spread */      [](unsigned I, unsigned, unsigned K) { return I / (2 + K % 3); },
    /* blend */       [](unsigned I, unsigned N, unsigned K) { return I + ((I >> K % 2) % 2) * N; },
    /* one lane */    [](unsigned I, unsigned N, unsigned K) { return I == K ? N : I; },
};
// clang-format on

SmallVector<int> patternedMask(unsigned Lanes, unsigned ResultLanes,
                               Random &Rng) {
  const Permutation Source = Rng.pick(Permutations);
  const unsigned K = Rng.percent(30) ? 0 : Rng.below(Lanes);
  const unsigned Range = Rng.percent(20) ? Lanes : 2 * Lanes;
  const bool Scrambled = Rng.percent(10);
  SmallVector<int> Mask;
  for (unsigned Lane = 0; Lane < ResultLanes; ++Lane)
    Mask.push_back(static_cast<int>(
        Scrambled ? Rng.below(Range) : Source(Lane, Lanes, K) % Range));
  // Backends must also match a pattern that has holes, and not one with a flaw.
  if (ResultLanes > 1 && Rng.percent(10))
    std::fill(Mask.begin() + ResultLanes / 2, Mask.end(), PoisonMaskElem);
  while (ResultLanes > 1 && Rng.percent(18))
    Rng.pick(Mask) =
        Rng.percent(70) ? PoisonMaskElem : static_cast<int>(Rng.below(Range));
  return Mask;
}

static Value *permute(Builder &B, VectorType *Ty) {
  Value *First = B.variable(Ty);
  const unsigned Lanes = lanesOf(Ty);
  if (!Ty->isScalableTy()) {
    const unsigned ResultLanes =
        B.Rng.pick({Lanes, Lanes, Lanes, Lanes, 2 * Lanes, (Lanes + 1) / 2,
                    B.Rng.between(1, 16)});
    return B.CreateShuffleVector(First, B.operand(Ty),
                                 patternedMask(Lanes, ResultLanes, B.Rng));
  }
  switch (B.Rng.below(4)) {
  case 0:
    return B.intrinsic(Ty, Intrinsic::vector_reverse, {First});
  case 1:
    return B.intrinsic(withLanes(Ty, 2 * Lanes), Intrinsic::vector_interleave2,
                       {First, B.operand(Ty)});
  case 2:
    return compat::createSplice(B, First, B.operand(Ty),
                                static_cast<int64_t>(B.Rng.below(2 * Lanes)) -
                                    Lanes);
  default:
    return B.CreateShuffleVector(
        First,
        SmallVector<int>(B.Rng.pick({Lanes, 2 * Lanes, (Lanes + 1) / 2}), 0));
  }
}

static Value *half(Builder &B, VectorType *Ty) {
  const unsigned Half = lanesOf(Ty) / 2;
  return Half ? B.subvector(B.variable(Ty), Half * B.Rng.below(2), Half)
              : nullptr;
}

static Value *concatenate(Builder &B, VectorType *Ty) {
  VectorType *Whole = withLanes(Ty, 2 * lanesOf(Ty));
  Value *Low = B.variable(Ty), *High = B.operand(Ty);
  if (!Ty->isScalableTy())
    return B.CreateShuffleVector(
        Low, High, to_vector(seq<int>(static_cast<int>(lanesOf(Whole)))));
  Value *Start =
      B.CreateInsertVector(Whole, PoisonValue::get(Whole), Low, B.getInt64(0));
  return B.CreateInsertVector(Whole, Start, High, B.getInt64(lanesOf(Ty)));
}

/// What the vectorizer writes for an array of structs.
static Value *loadInterleaved(Builder &B, VectorType *Ty) {
  const unsigned Factor = Ty->isScalableTy() ? 2 : B.Rng.between(2, 4);
  VectorType *Wide = withLanes(Ty, Factor * lanesOf(Ty));
  Value *Loaded = B.CreateAlignedLoad(Wide, B.pointer(), B.alignmentFor(Ty));
  if (Ty->isScalableTy())
    return B.intrinsic(StructType::get(Ty, Ty), Intrinsic::vector_deinterleave2,
                       {Loaded});
  Value *Field = nullptr;
  for (unsigned Start = B.Rng.below(2); Start < Factor; ++Start)
    Field = B.CreateShuffleVector(Loaded,
                                  createStrideMask(Start, Factor, lanesOf(Ty)));
  return Field;
}

static Value *storeInterleaved(Builder &B, VectorType *Ty) {
  SmallVector<Value *> Fields = {B.variable(Ty)};
  for (unsigned More = Ty->isScalableTy() ? 1 : B.Rng.pick({1, 1, 2, 3}); More;
       --More)
    Fields.push_back(B.operand(Ty));
  Value *All = nullptr;
  if (Ty->isScalableTy())
    All = B.intrinsic(withLanes(Ty, 2 * lanesOf(Ty)),
                      Intrinsic::vector_interleave2, Fields);
  else if (const auto Mask = createInterleaveMask(lanesOf(Ty), Fields.size());
           Fields.size() == 2)
    All = B.CreateShuffleVector(Fields[0], Fields[1], Mask);
  else
    All = B.CreateShuffleVector(concatenateVectors(B, Fields), Mask);
  return B.CreateAlignedStore(All, B.pointer(), B.alignmentFor(Ty));
}

ArrayRef<Operation> shuffleOperations() {
  using enum Domain;
  static constexpr Operation Rows[] = {
      {"permute", 12, Any, permute},
      {"half", 3, Any, half},
      {"concatenate", 3, Any, concatenate},
      {"splat", 2, Any, [](Builder &B, VectorType *Ty) { return B.splat(Ty); }},
      {"load-interleaved", 1, Any, loadInterleaved},
      {"store-interleaved", 1.5, Any, storeInterleaved},
  };
  return Rows;
}

} // namespace lanefuzz
