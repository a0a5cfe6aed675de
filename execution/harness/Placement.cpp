#include "execution/harness/Placement.h"

using namespace llvm;

namespace lanefuzz {

Placement Placement::usual(const Harness &Calls) {
  Placement Result = {Calls.size(), Calls.objects()};
  for (const auto &[Index, Each] : enumerate(Result.Objects))
    Result.Pointers.push_back({Each.Offset + Harness::Lead, Index});
  return Result;
}

/// Null unless \p Each is behind a plain pointer argument.
static const Argument *movablePointerOf(const Harness::Object &Each) {
  const auto *Pointer = dyn_cast_or_null<Argument>(Each.Owner);
  return Pointer && Pointer->getType()->isPointerTy() &&
                 !Pointer->hasPointeeInMemoryValueAttr()
             ? Pointer
             : nullptr;
}

namespace {
/// What a call needs of the memory around a pointer.
struct Need {
  size_t Object;
  /// In bytes before the pointer and from it on.
  size_t Before, After;
  Align Alignment;
};
} // namespace

static std::vector<Need> needsOf(const Harness &Calls, const Trial &Seen) {
  std::vector<Need> Needs;
  for (const auto &[Index, Each] : enumerate(Calls.objects()))
    if (const Argument *Pointer = movablePointerOf(Each)) {
      // The first object has the first region.
      const Memory::Usage Used = Seen.Heap.usageOf(Index + 1);
      const size_t Start = Each.Offset + Harness::Lead;
      Needs.push_back(
          {Index, Start - std::min(Start, Used.Begin),
           std::max<size_t>(std::max(Start, Used.End) - Start,
                            Pointer->getDereferenceableBytes()),
           std::max(Used.Alignment, Pointer->getParamAlign().valueOrOne())});
    }
  return Needs;
}

/// Moves the object behind the block, to end with its last page or to start
/// after a page that is closed.
static void fence(Placement &Places, const Need &Each, bool AtStart) {
  const size_t Before = alignTo(Each.Before, Each.Alignment),
               Size = Before + alignTo(Each.After, Each.Alignment);
  size_t Offset = alignTo(Places.Size + Size + 1, GuestPage) - Size;
  if (AtStart) {
    Places.ClosedPage = divideCeil(Places.Size, size_t{GuestPage});
    Offset = size_t{Places.ClosedPage + 1} * GuestPage;
  }
  Places.Objects[Each.Object].Offset = Offset;
  Places.Objects[Each.Object].Size = Size;
  Places.Pointers[Each.Object].Offset = Offset + Before;
  Places.Size = alignTo(Offset + Size + AtStart, 16);
  Places.IsFenced = true;
}

static bool overlap(Placement &Places, ArrayRef<Need> Needs, unsigned Round) {
  SmallVector<Need> Free;
  Align Step;
  for (const Need &Each : Needs)
    if (!movablePointerOf(Places.Objects[Each.Object])->hasNoAliasAttr()) {
      Free.push_back(Each);
      Step = std::max(Step, Each.Alignment);
    }
  constexpr std::array<int64_t, 4> Distances = {0, 1, -1, 3};
  for (const auto &[Index, Each] : enumerate(Free))
    Places.Pointers[Each.Object] = {
        Places.Objects[Free.front().Object].Offset + Harness::Lead +
            static_cast<int64_t>(std::min<uint64_t>(Step.value(), 64) *
                                 (Index % 4)) *
                Distances[Round % Distances.size()],
        Free.front().Object};
  return Free.size() > 1 && Step <= 64;
}

std::optional<Placement> Placement::exact(const Harness &Calls,
                                          const Trial &Seen, unsigned Variant) {
  Placement Result = usual(Calls);
  const std::vector<Need> Needs = needsOf(Calls, Seen);
  const unsigned Round = Variant / 4, Kind = Variant % 4;
  if (Kind == 1)
    return overlap(Result, Needs, Round) ? std::optional(Result) : std::nullopt;
  if (Kind == 2) {
    for (const Need &Each : Needs)
      Result.Pointers[Each.Object].Offset -=
          Each.Alignment.value() *
          (Each.Alignment < 64 ? 1 + Round % 2 * 2 : 1);
    return Needs.empty() ? std::nullopt : std::optional(Result);
  }
  for (const Lanes &Value : Seen.Arguments)
    for (const Lane &Each :
         Value.size() > 1 ? ArrayRef(Value) : ArrayRef<Lane>())
      if (const size_t Offset =
              Each.Region ? Each.Bits.getZExtValue() - Calls.base() : 0;
          Offset && !Seen.Heap.wasTouched(Offset))
        Result.Unused.insert(Offset);
  Result.IsFenced = !Result.Unused.empty();
  if (!Needs.empty())
    fence(Result, Needs[(Round + Kind) % Needs.size()],
          /*AtStart=*/Kind == 3 && Round % 2);
  return Result.IsFenced ? std::optional(Result) : std::nullopt;
}

} // namespace lanefuzz
