#include "execution/harness/Harness.h"

#include "execution/harness/Slots.h"
#include "execution/reference/TargetCalls.h"
#include "store/Cause.h"
#include "targets/Machine.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

/// The guest maps 4 MB.
constexpr size_t MaxBlockSize = 1 << 21;
static size_t sizeOf(Type *Ty, unsigned VScale) {
  return size_t{countLanes(Ty, VScale)} * widthOf(storedAs(Ty)) / 8;
}

/// How far \p I reaches into a structure that is too large for the usual
/// buffer, or 0.
static size_t constantReachOf(const Instruction &I) {
  constexpr size_t Usual = 128;
  const auto *Block = dyn_cast<MemIntrinsic>(&I);
  const Value *Address =
      Block ? Block->getRawDest() : getLoadStorePointerOperand(&I);
  int64_t Offset = 0;
  if (!Address ||
      !isa<Argument>(GetPointerBaseWithConstantOffset(Address, Offset,
                                                      I.getDataLayout())) ||
      Offset < 0)
    return 0;
  const auto *Length =
      Block ? dyn_cast<ConstantInt>(Block->getLength()) : nullptr;
  const size_t Reach =
      Offset + (Length ? Length->getLimitedValue(UINT32_MAX) : 0);
  return Reach > Usual ? Reach : 0;
}

/// Room for a few steps, or for a whole loop, and for an access that runs over.
static size_t bufferSizeFor(const Module &M, unsigned MaxVScale) {
  size_t Widest = 64, Needed = 0;
  for (const Function &F : M) {
    SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> Loops;
    if (!F.isDeclaration())
      FindFunctionBackedges(F, Loops);
    Needed = std::max<size_t>(Needed, Loops.empty() ? 0 : 8192);
    for (const Argument &Each : F.args())
      if (Each.getType()->isPointerTy())
        Needed =
            std::max({Needed, Each.getDereferenceableBytes(),
                      Each.getPassPointeeByValueCopySize(M.getDataLayout())});
    for (const Instruction &I : instructions(F))
      Needed = std::max(Needed, std::min<size_t>(constantReachOf(I), 8192));
    for (const Instruction &I : instructions(F))
      if (I.mayReadOrWriteMemory() && I.getNumOperands() > 0)
        for (Type *Ty : {I.getType(), I.getOperand(0)->getType()})
          for (Type *Leaf : leavesOf(Ty))
            Widest = std::max(Widest,
                              Leaf->isVectorTy() ? sizeOf(Leaf, MaxVScale) : 0);
  }
  return alignTo(Harness::Lead + Needed + 5 * PowerOf2Ceil(Widest),
                 Harness::Lead);
}

void Harness::addObjects(unsigned MaxVScale) {
  const Module &M = Subject->module();
  auto Add = [&](const Value *Owner, uint64_t Bytes, Align Alignment) {
    Objects.push_back({Owner, alignTo(Size + 1, Alignment), Bytes});
    Size = Objects.back().Offset + std::min<uint64_t>(Bytes, MaxBlockSize);
  };
  const size_t Buffer = bufferSizeFor(M, MaxVScale);
  if (!Wanted.Addresses.empty() || Wanted.LoadsAddresses ||
      any_of(M, [](const Function &F) {
        return any_of(instructions(F), [](const Instruction &I) {
          return I.mayReadFromMemory() &&
                 any_of(leavesOf(I.getType()),
                        std::mem_fn(&Type::isPtrOrPtrVectorTy));
        });
      }))
    Add(nullptr, Buffer, Align(Lead));
  for (const Slot &Each : Slots)
    if (Each.Parameter && Each.Ty->isPtrOrPtrVectorTy())
      Add(Each.Parameter, Buffer, Align(Lead));
  for (const GlobalVariable &Each : M.globals())
    if (Each.isDeclaration())
      Add(&Each, M.getDataLayout().getTypeAllocSize(Each.getValueType()),
          Each.getAlign().value_or(
              M.getDataLayout().getABITypeAlign(Each.getValueType())));
  Size = alignTo(Size + 1, Objects.empty() ? SlotAlignment.value() : Lead);
}

absl::StatusOr<Harness> Harness::of(const Program &Subject,
                                    const Hardware &Chip) {
  Harness Result(Subject);
  const Module &M = Subject.module();
  const unsigned MaxVScale = Chip.vscaleAt(Chip.Lengths.back());
  // A store just before the first slot shows too.
  Result.Size = SlotAlignment.value();
  const Machine &Target = Machine::of(Subject.Config, &Result.function());
  auto Add = [&](Type *Ty, const Argument *Parameter) {
    for (Type *Leaf : leavesOf(Ty)) {
      Type *Stored =
          Parameter ? carrierOf(Leaf, Target)
                    : storedAs(promisedType(
                          Leaf, Result.function().getAttributes().getRetAttrs(),
                          M.getDataLayout()));
      Result.Slots.push_back({Leaf, Result.Size, Parameter, Stored});
      Result.Size += alignTo(sizeOf(Stored, MaxVScale), SlotAlignment);
    }
  };
  Add(Result.function().getReturnType(), nullptr);
  for (const Argument &Parameter : Result.function().args())
    Add(Parameter.getType(), &Parameter);
  if (Chip.HasState || any_of(M, usesFp8Mode)) {
    const size_t Bytes = Chip.HasState ? Chip.Lengths.back() / 8 : 0;
    Result.State =
        std::exchange(Result.Size, Result.Size + TilesOffset + Bytes * Bytes);
  }
  Result.addObjects(MaxVScale);
  const bool FitsHigh =
      M.getDataLayout().getPointerSizeInBits() == 64 && M.global_empty() &&
      all_of(Result.Wanted.Addresses, [](const Argument *Each) {
        return Each->getType()->getScalarSizeInBits() >= 64;
      });
  Result.Base = FitsHigh ? Memory::HighBase : Memory::LowBase;
  if (Result.Size > MaxBlockSize)
    return declined(Cause::TooLarge);
  return Result;
}

StringMap<uint64_t> Harness::variables() const {
  StringMap<uint64_t> Addresses;
  for (const Object &Each : Objects)
    if (isa_and_nonnull<GlobalVariable>(Each.Owner))
      Addresses[Each.Owner->getName()] = Base + Each.Offset;
  return Addresses;
}

void Harness::put(Memory &Heap, unsigned Region, const Slot &Place, Lanes Value,
                  function_ref<APInt(unsigned)> Junk) const {
  const unsigned Width = widthOf(Place.Stored), Own = widthOf(Place.Ty);
  const bool HasSign =
      !Place.Parameter && function().hasRetAttribute(Attribute::SExt) &&
      Place.Ty->isIntegerTy() &&
      Own < Heap.bitsFor(PointerType::get(Place.Ty->getContext(), 0));
  if (Width > Own)
    for (Lane &Each : Value)
      Each.Bits = Junk      ? Junk(Width - Own).concat(Each.Bits)
                  : HasSign ? Each.Bits.sext(Width)
                            : Each.Bits.zext(Width);
  Heap.store({APInt(64, Base + Place.Offset), true, Region}, Place.Stored,
             Value, SlotAlignment);
}

std::string Harness::blockFor(ArrayRef<Lanes> Arguments) const {
  Memory Heap(Subject->module().getDataLayout(), Size, nullptr, Base);
  const unsigned Everything = Heap.addRegion(0, Size);
  SmallDenseMap<const Argument *, size_t> Next;
  for (const Slot &Place : Slots) {
    if (!Place.Parameter)
      continue;
    // An aggregate has a slot for each part.
    size_t &Taken = Next[Place.Parameter];
    const Lanes &Whole = Arguments[Place.Parameter->getArgNo()];
    const size_t Count =
        Whole.size() / leavesOf(Place.Parameter->getType()).size();
    Lanes Value =
        ArrayRef(Whole).slice(std::exchange(Taken, Taken + Count), Count).vec();
    for (Lane &Each : Value)
      Each = {Each.Bits};
    put(Heap, Everything, Place, std::move(Value));
  }
  return Heap.bytes().str();
}

Lanes Harness::resultIn(StringRef Block, unsigned VScale) const {
  const Memory Heap(Subject->module().getDataLayout(), 0, nullptr);
  Lanes Result;
  for (const Slot &Place : Slots) {
    if (Place.Parameter)
      break;
    const size_t Length =
        countLanes(Place.Ty, VScale) * Heap.bitsFor(Place.Stored) / 8;
    for (const Lane &Each :
         Heap.decode(Block.substr(Place.Offset, Length),
                     std::string(Length, '\xFF'), Place.Stored))
      Result.push_back({Each.Bits.trunc(widthOf(Place.Ty)), Each.Known});
  }
  return Result;
}

} // namespace lanefuzz
