// The operations of the sweep that convert, choose and move lanes.

#include "compat/Ir.h"
#include "mutators/generate/sweep/Gathering.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace lanefuzz {

using enum Instruction::CastOps;

void Gathering::addCasts() {
  for (const Form &To : Rules.Forms) {
    auto Cast = [&](std::initializer_list<Instruction::CastOps> Opcodes,
                    bool Applies) {
      for (const auto Each : Opcodes)
        add(
            To, [=](Pen &B) { return B.CreateCast(Each, B.Last, B.type(To)); },
            Applies);
    };
    if (To == Of || To.Is == Form::Pointer || To.IsScalable != Of.IsScalable)
      continue;
    Cast({BitCast}, To.bits() == Of.bits() &&
                        (Rules.IsFull || !To.isMask() || !Of.IsScalable));
    if (To.Lanes != Of.Lanes)
      continue;
    Cast({ZExt, SExt}, !Of.isFloat() && !To.isFloat() && To.Width > Width);
    Cast({Trunc}, !Of.isFloat() && !To.isFloat() && To.Width < Width);
    Cast({UIToFP, SIToFP}, !Of.isFloat() && To.isFloat());
    Cast({FPExt}, Of.isFloat() && To.isFloat() && To.Width > Width);
    Cast({FPTrunc}, Of.isFloat() && To.isFloat() && To.Width < Width);
    Cast({FPToUI, FPToSI}, Of.isFloat() && !To.isFloat() && !To.isMask());
    for (const Intrinsic::ID Each :
         {Intrinsic::fptoui_sat, Intrinsic::fptosi_sat})
      add(
          To,
          [=](Pen &B) {
            return B.CreateIntrinsic(Each, {B.type(To), B.Last->getType()},
                                     B.Last);
          },
          Of.isFloat() && !To.isFloat() && !To.isMask());
  }
}

void Gathering::addChoices() {
  addJoin(
      Of,
      [Mask = Of.mask()](Pen &B, Value *L, Value *R) {
        return B.CreateSelect(B.argument(Mask), L, R);
      },
      Ordered);
  add(Of, [Mask = Of.mask()](Pen &B) {
    return B.CreateSelect(B.argument(Mask), B.Last,
                          Constant::getNullValue(B.Last->getType()));
  });
  add(Of, [](Pen &B) { return B.CreateFreeze(B.Last); }, Rules.IsFull);
}

void Gathering::addForScalars() {
  for (const Form &To : Rules.Forms) {
    if (!To.Lanes || To.element() != Of ||
        (!Rules.IsFull && To.bits() != 64 && To.bits() != 128))
      continue;
    add(To, [=](Pen &B) {
      return B.CreateVectorSplat(ElementCount::get(To.Lanes, To.IsScalable),
                                 B.Last);
    });
    add(To, [=](Pen &B) {
      return B.CreateInsertElement(B.argument(To), B.Last, To.Lanes - 1);
    });
    add(To, [=](Pen &B) {
      return B.CreateInsertElement(Constant::getNullValue(B.type(To)), B.Last,
                                   uint64_t{0});
    });
  }
  // As an index.
  for (const Form &Loaded :
       {Form::integer(8), Form::integer(32), Form::integer(32).withLanes(4)})
    add(
        Loaded,
        [=](Pen &B) {
          return B.CreateAlignedLoad(
              B.type(Loaded),
              B.CreateGEP(B.type(Loaded), B.argument(B.getPtrTy()), B.Last),
              Align(1));
        },
        !Of.isFloat() && Width >= 32 && Width <= 64);
}

void Gathering::addShuffle(unsigned Count,
                           function_ref<unsigned(unsigned)> Source) {
  SmallVector<int> Mask;
  for (const unsigned Lane : seq(Count))
    Mask.push_back(static_cast<int>(Source(Lane)));
  if (Count && all_of(Mask, [&](unsigned Each) { return Each < Of.Lanes; }))
    add(Of.withLanes(Count),
        [=](Pen &B) { return B.CreateShuffleVector(B.Last, Mask); });
  else if (Count)
    addJoin(Of.withLanes(Count), [=](Pen &B, Value *L, Value *R) {
      return B.CreateShuffleVector(L, R, Mask);
    });
}

void Gathering::addShuffles() {
  const unsigned Count = Of.Lanes, Half = Count / 2;
  for (const unsigned Side : {0, 1})
    addShuffle(Half, [&](unsigned Lane) { return Side * Half + Lane; });
  for (const unsigned Side : {0, 1})
    addShuffle(Half, [&](unsigned Lane) { return 2 * Lane + Side; });
  addShuffle(Count, [&](unsigned) { return Count - 1; });
  addShuffle(Count, [&](unsigned Lane) { return Count - 1 - Lane; });
  addShuffle(Count, [&](unsigned Lane) { return (Lane ^ 1) % Count; });
  addShuffle(2 * Count, [&](unsigned Lane) { return Lane; });
  addShuffle(2 * Count,
             [&](unsigned Lane) { return Lane / 2 + Lane % 2 * Count; });
  addShuffle(Count, [&](unsigned Lane) { return Lane + Lane % 2 * Count; });
  for (const unsigned Side : seq(Rules.IsFull ? 2 : 1)) {
    addShuffle(Count, [&](unsigned Lane) {
      return Side * Half + Lane / 2 + Lane % 2 * Count;
    });
    addShuffle(Count, [&](unsigned Lane) { return 2 * Lane + 1 - Side; });
    addShuffle(Count, [&](unsigned Lane) {
      return Lane - Lane % 2 + Side + Lane % 2 * Count;
    });
  }
  for (const unsigned Offset :
       seq(1U, Rules.IsFull ? std::clamp(Count, 1U, 16U) : 2)) {
    addShuffle(Count, [&](unsigned Lane) { return Lane + Offset; });
    addShuffle(Count, [&](unsigned Lane) { return (Lane + Offset) % Count; });
  }
}

void Gathering::addScalableMoves() {
  using namespace Intrinsic;
  const Form Half = Of.withLanes(Of.Lanes / 2),
             Twice = Of.withLanes(2 * Of.Lanes),
             Fixed = {Of.Is, Width, Of.Lanes};
  add(Of, [](Pen &B) { return B.CreateVectorReverse(B.Last); });
  for (const int Offset : {1, -1})
    addJoin(
        Of,
        [=](Pen &B, Value *L, Value *R) {
          return compat::createSplice(B, L, R, Offset);
        },
        Offset < 0 ? Commutes : Rare);
  for (const unsigned Side : {0, 1})
    add(Half, [=](Pen &B) {
      return B.CreateExtractVector(B.type(Half), B.Last,
                                   B.getInt64(uint64_t{Side} * Half.Lanes));
    });
  for (const unsigned Side : {0, 1})
    add(Half, [=](Pen &B) {
      return B.CreateExtractValue(
          B.CreateIntrinsic(vector_deinterleave2, B.Last->getType(), B.Last),
          Side);
    });
  addJoin(Twice, [=](Pen &B, Value *L, Value *R) {
    return B.CreateIntrinsic(vector_interleave2, B.type(Twice), {L, R});
  });
  add(Twice, [=](Pen &B) {
    return B.CreateInsertVector(B.type(Twice), B.argument(Twice), B.Last,
                                B.getInt64(Twice.Lanes / 2));
  });
  add(Fixed, [=](Pen &B) {
    return B.CreateExtractVector(B.type(Fixed), B.Last, B.getInt64(0));
  });
  add(
      Of,
      [=](Pen &B) {
        return B.CreateInsertVector(B.Last->getType(), B.Last,
                                    B.argument(Fixed), B.getInt64(0));
      },
      has(Fixed));
}

void Gathering::addForVectors() {
  Of.IsScalable ? addScalableMoves() : addShuffles();
  const Form Element = Of.element();
  for (const unsigned Lane : seq(Of.Lanes)) {
    const bool IsEnd = Lane == 0 || Lane == Of.Lanes - 1 ||
                       (Rules.IsFull && (Lane == 1 || Lane == Of.Lanes / 2));
    add(
        Element, [=](Pen &B) { return B.CreateExtractElement(B.Last, Lane); },
        IsEnd);
    add(
        Of,
        [=](Pen &B) {
          return B.CreateInsertElement(B.Last, B.argument(Element), Lane);
        },
        IsEnd);
  }
  add(Element, [](Pen &B) {
    return B.CreateExtractElement(B.Last, B.argument(B.getInt32Ty()));
  });
  add(
      Of,
      [=](Pen &B) {
        return B.CreateInsertElement(B.Last, B.argument(Element),
                                     B.argument(B.getInt32Ty()));
      },
      Rules.IsFull);
  add(
      {},
      [Mask = Of.mask(), Bytes = Width / 8](Pen &B) {
        return B.CreateMaskedStore(B.Last, B.argument(B.getPtrTy()),
                                   Align(Bytes), B.argument(Mask));
      },
      !Of.isMask());
}

} // namespace lanefuzz
