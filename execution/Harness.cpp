#include "execution/Harness.h"

#include "compat/Ir.h"
#include "execution/Arguments.h"
#include "execution/Slots.h"
#include "targets/Machine.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

/// The guest maps 4 MB.
constexpr size_t MaxBlockSize = 1 << 21;
/// A buffer has this much room before the address that is passed.
constexpr size_t Lead = 256;

static size_t sizeOf(Type *Ty, unsigned VScale) {
  return size_t{countLanes(Ty, VScale)} * widthOf(storedAs(Ty)) / 8;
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
      if (I.mayReadOrWriteMemory() && I.getNumOperands() > 0)
        for (Type *Ty : {I.getType(), I.getOperand(0)->getType()})
          for (Type *Leaf : leavesOf(Ty))
            Widest = std::max(Widest,
                              Leaf->isVectorTy() ? sizeOf(Leaf, MaxVScale) : 0);
  }
  return alignTo(Lead + Needed + 5 * PowerOf2Ceil(Widest), Lead);
}

void Harness::addObjects(unsigned MaxVScale) {
  const Module &M = Subject->module();
  auto Add = [&](const Value *Owner, uint64_t Bytes, Align Alignment) {
    Objects.push_back({Owner, alignTo(Size + 1, Alignment), Bytes});
    Size = Objects.back().Offset + std::min<uint64_t>(Bytes, MaxBlockSize);
  };
  const size_t Buffer = bufferSizeFor(M, MaxVScale);
  if (any_of(M, [](const Function &F) {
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
  Size = alignTo(Size + 1, Lead);
}

absl::StatusOr<Harness> Harness::of(const Program &Subject,
                                    unsigned MaxVScale) {
  Harness Result(Subject);
  auto Add = [&](Type *Ty, const Argument *Parameter) {
    for (Type *Leaf : leavesOf(Ty)) {
      Result.Slots.push_back({Leaf, Result.Size, Parameter});
      Result.Size += alignTo(sizeOf(Leaf, MaxVScale), SlotAlignment);
    }
  };
  Add(Result.function().getReturnType(), nullptr);
  for (const Argument &Parameter : Result.function().args())
    Add(Parameter.getType(), &Parameter);
  Result.addObjects(MaxVScale);
  if (Result.Size > MaxBlockSize)
    return failure("too much memory");
  return Result;
}

StringMap<uint64_t> Harness::variables() const {
  StringMap<uint64_t> Offsets;
  for (const Object &Each : Objects)
    if (isa_and_nonnull<GlobalVariable>(Each.Owner))
      Offsets[Each.Owner->getName()] = Each.Offset;
  return Offsets;
}

Program Harness::build(RoundingMode Rounding) const {
  Program Result = Subject->clone();
  Result.Config.set("filetype", "obj");
  Result.Config.erase("verify-machineinstrs");
  Function &Callee = *Result.module().begin();
  IRBuilder<> B(Result.context());
  Function *Entry =
      Function::Create(FunctionType::get(B.getVoidTy(), B.getPtrTy(), false),
                       Function::ExternalLinkage, EntryName, Result.module());
  for (const Attribute Each : Callee.getAttributes().getFnAttrs())
    if (Each.hasAttribute("target-features") ||
        Each.hasAttribute("target-cpu") ||
        Each.hasAttribute(Attribute::VScaleRange) ||
        Each.hasAttribute(backendOf(Result.Config).StreamingAttribute))
      Entry->addFnAttr(Each);
  Entry->addFnAttr(Attribute::NoUnwind);
  B.SetInsertPoint(BasicBlock::Create(Result.context(), "", Entry));
  const bool SetsRounding = Rounding != RoundingMode::NearestTiesToEven;
  if (SetsRounding) {
    Entry->addFnAttr(Attribute::StrictFP);
    B.setIsFPConstrained(true);
    B.CreateCall(
        compat::declareIntrinsic(Result.module(), Intrinsic::set_rounding),
        B.getInt32(static_cast<unsigned>(Rounding)));
  }

  const Slot *Next = Slots.data() + leavesOf(Callee.getReturnType()).size();
  auto Address = [&](Type *) {
    return B.CreateConstGEP1_64(B.getInt8Ty(), Entry->getArg(0),
                                Next++->Offset);
  };
  SmallVector<Value *> Arguments;
  for (Type *Ty : Callee.getFunctionType()->params())
    Arguments.push_back(loadAsBytes(B, Ty, Address));
  CallInst *Call = B.CreateCall(&Callee, Arguments);
  Call->setCallingConv(Callee.getCallingConv());
  Call->setAttributes(
      Callee.getAttributes().removeFnAttributes(Result.context()));
  if (SetsRounding)
    Call->addFnAttr(Attribute::StrictFP);
  Next = Slots.data();
  storeAsBytes(B, Call, Address);
  B.CreateRetVoid();
  return Result;
}

Memory Harness::emptyMemory(std::function<Lane(Type *)> Draw) const {
  return {Subject->module().getDataLayout(), Size, std::move(Draw)};
}

static void put(Memory &Heap, unsigned Region, const Harness::Slot &Place,
                Lanes Value) {
  for (Lane &Each : Value)
    Each.Bits = Each.Bits.zext(widthOf(storedAs(Place.Ty)));
  Heap.store({APInt(64, Memory::Base + Place.Offset), true, Region},
             storedAs(Place.Ty), Value, SlotAlignment);
}

std::string Harness::blockFor(ArrayRef<Lanes> Arguments) const {
  Memory Heap = emptyMemory();
  const unsigned Everything = Heap.addRegion(0, Size);
  for (const Slot &Place : Slots) {
    if (!Place.Parameter)
      continue;
    Lanes Value = Arguments[Place.Parameter->getArgNo()];
    for (Lane &Each : Value)
      Each.Known = true;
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
        countLanes(Place.Ty, VScale) * Heap.bitsFor(storedAs(Place.Ty)) / 8;
    for (const Lane &Each :
         Heap.decode(Block.substr(Place.Offset, Length),
                     std::string(Length, '\xFF'), storedAs(Place.Ty)))
      Result.push_back({Each.Bits.trunc(widthOf(Place.Ty)), Each.Known});
  }
  return Result;
}

std::optional<Trial> Harness::evaluate(const Evaluator &Reference, unsigned Set,
                                       unsigned VScale,
                                       CallOracle *Oracle) const {
  const Function &F = function();
  const auto Source = std::make_shared<ArgumentSource>(Set, VScale);
  // The first object has the first region.
  auto PointerInto = [Source](const Object &Buffer, unsigned Region,
                              bool IsAnywhere, Align Step) {
    return Lane{APInt(64, Memory::Base + Buffer.Offset +
                              (IsAnywhere ? Step.value() *
                                                Source->below(Buffer.Size / 2 /
                                                              Step.value())
                                          : Lead)),
                true, Region};
  };
  Trial Call = {VScale, std::vector<Lanes>(F.arg_size()),
                emptyMemory([=, this](Type *Ty) {
                  return Ty->isPointerTy() ? PointerInto(Objects.front(), 1,
                                                         true, SlotAlignment)
                                           : Lane{Source->element(Ty)};
                })};
  Environment World(VScale, Call.Heap);
  World.Oracle = Oracle;
  // One set waits for a long loop.
  World.Budget *= Set == 8 ? 50 : 1;
  for (const Object &Each : Objects)
    World.Globals[Each.Owner] = {APInt(64, Memory::Base + Each.Offset), true,
                                 Call.Heap.addRegion(Each.Offset, Each.Size)};
  const unsigned Everything = Call.Heap.addRegion(0, Size);

  unsigned Region = !Objects.empty() && !Objects.front().Owner;
  for (const Slot &Place : Slots) {
    if (!Place.Parameter)
      continue;
    Lanes Value = Source->value(*Place.Parameter, Place.Ty);
    if (Place.Ty->isPtrOrPtrVectorTy()) {
      const Object &Buffer = Objects[Region++];
      for (Lane &Each : Value)
        Each = PointerInto(
            Buffer, Region, Place.Ty->isVectorTy(),
            std::max(
                SlotAlignment,
                F.getParamAlign(Place.Parameter->getArgNo()).valueOrOne()));
    }
    put(Call.Heap, Everything, Place, Value);
    append_range(Call.Arguments[Place.Parameter->getArgNo()], Value);
  }
  Call.Heap.startProgram();

  const Outcome Result = Reference.run(F, Call.Arguments, World);
  if (!Result)
    return std::nullopt;
  ArrayRef<Lane> Rest = *Result;
  for (const Slot &Place : Slots) {
    if (Place.Parameter)
      break;
    const unsigned Count = countLanes(Place.Ty, VScale);
    put(Call.Heap, Everything, Place, Rest.take_front(Count).vec());
    Rest = Rest.drop_front(Count);
  }
  for (const auto &[Before, After, Known] :
       zip(Call.Heap.initial(), Call.Heap.bytes(), Call.Heap.known()))
    Call.HasKnownEffect |= ((Before ^ After) & Known) != 0;
  Call.Entered = std::move(World.Entered);
  return Call;
}

} // namespace lanefuzz
