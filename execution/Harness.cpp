#include "execution/Harness.h"

#include "execution/Arguments.h"
#include "support/Status.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

/// The guest maps 4 MB.
constexpr size_t MaxBlockSize = 1 << 21;
constexpr Align SlotAlignment = Align::Constant<16>();
/// A buffer has this much room before the address that is passed.
constexpr size_t Lead = 256;

static Type *storedAs(Type *Ty) {
  return Ty->isIntOrIntVectorTy() ? Ty->getWithNewBitWidth(std::max<unsigned>(
                                        8, PowerOf2Ceil(widthOf(Ty))))
                                  : Ty;
}

static size_t sizeOf(Type *Ty, unsigned VScale) {
  return size_t{countLanes(Ty, VScale)} * widthOf(storedAs(Ty)) / 8;
}

absl::StatusOr<Harness> Harness::of(const Function &F, unsigned MaxVScale) {
  LET_OR_RETURN(Reference, Evaluator::of(F));
  Harness Result(F, std::move(Reference));
  size_t Widest = 64;
  auto Add = [&](Type *Ty, const Argument *Parameter) {
    for (Type *Leaf : leavesOf(Ty)) {
      Result.Slots.push_back({Leaf, storedAs(Leaf), Result.Size, Parameter});
      Result.Size += alignTo(sizeOf(Leaf, MaxVScale), SlotAlignment);
    }
  };
  Add(F.getReturnType(), nullptr);
  for (const Argument &Parameter : F.args())
    Add(Parameter.getType(), &Parameter);

  for (const Instruction &I : instructions(F))
    if (I.mayReadOrWriteMemory() && I.getNumOperands() > 0)
      for (Type *Ty : {I.getType(), I.getOperand(0)->getType()})
        Widest = std::max(Widest, Ty->isVectorTy() ? sizeOf(Ty, MaxVScale) : 0);
  // Room for a few steps of a loop, and for an access that runs over.
  Result.BufferSize = alignTo(Lead + 5 * Widest, Lead);
  Result.Size = alignTo(Result.Size + 1, Lead);
  for (Slot &Each : Result.Slots)
    if (Each.Parameter && Each.Ty->isPtrOrPtrVectorTy())
      Each.Buffer = std::exchange(Result.Size, Result.Size + Result.BufferSize);
  if (Result.Size > MaxBlockSize)
    return failure("too much memory");
  return Result;
}

Program Harness::build(const Program &Source) const {
  Program Result = Source.extract(*F);
  Function &Callee = *Result.module().begin();
  // Its own name may be that of a helper.
  Callee.setName("lanefuzz_subject");
  Callee.setDSOLocal(true);
  IRBuilder<> B(Result.context());
  Function *Entry =
      Function::Create(FunctionType::get(B.getVoidTy(), B.getPtrTy(), false),
                       Function::ExternalLinkage, EntryName, Result.module());
  for (const Attribute Each : Callee.getAttributes().getFnAttrs())
    if (Each.hasAttribute("target-features") ||
        Each.hasAttribute("target-cpu") ||
        Each.hasAttribute(Attribute::VScaleRange))
      Entry->addFnAttr(Each);
  Entry->addFnAttr(Attribute::NoUnwind);
  B.SetInsertPoint(BasicBlock::Create(Result.context(), "", Entry));

  auto Address = [&](const Slot &Place) {
    return B.CreateConstGEP1_64(B.getInt8Ty(), Entry->getArg(0), Place.Offset);
  };
  const Slot *Next = Slots.data() + leavesOf(F->getReturnType()).size();
  auto Load = [&](auto &Self, Type *Ty) -> Value * {
    if (!Ty->isStructTy()) {
      const Slot &Place = *Next++;
      return B.CreateTrunc(
          B.CreateAlignedLoad(Place.Stored, Address(Place), SlotAlignment), Ty);
    }
    Value *Whole = PoisonValue::get(Ty);
    for (const auto &[Index, Field] : enumerate(Ty->subtypes()))
      Whole = B.CreateInsertValue(Whole, Self(Self, Field), Index);
    return Whole;
  };
  auto Store = [&](auto &Self, Value *V) -> void {
    if (V->getType()->isStructTy()) {
      for (unsigned Field = 0; Field < V->getType()->getStructNumElements();
           ++Field)
        Self(Self, B.CreateExtractValue(V, Field));
    } else if (!V->getType()->isVoidTy()) {
      const Slot &Place = *Next++;
      B.CreateAlignedStore(B.CreateZExt(V, Place.Stored), Address(Place),
                           SlotAlignment);
    }
  };

  SmallVector<Value *> Arguments;
  for (Type *Ty : F->getFunctionType()->params())
    Arguments.push_back(Load(Load, Ty));
  CallInst *Call = B.CreateCall(&Callee, Arguments);
  Call->setCallingConv(Callee.getCallingConv());
  Call->setAttributes(
      Callee.getAttributes().removeFnAttributes(Result.context()));
  Next = Slots.data();
  Store(Store, Call);
  B.CreateRetVoid();
  return Result;
}

std::optional<Trial> Harness::evaluate(unsigned Set, unsigned VScale) const {
  const auto Source = std::make_shared<ArgumentSource>(Set, VScale);
  Trial Call = {VScale, std::vector<Lanes>(F->arg_size()),
                Memory(F->getParent()->getDataLayout(), Size,
                       [Source](Type *Ty) { return Source->element(Ty); })};
  const unsigned Everything = Call.Heap.addRegion(0, Size);
  auto Put = [&](const Slot &Place, Lanes Value) {
    for (Lane &Each : Value)
      Each.Bits = Each.Bits.zext(widthOf(Place.Stored));
    Call.Heap.store({APInt(64, Memory::Base + Place.Offset), true, Everything},
                    Place.Stored, Value, SlotAlignment);
  };

  for (const Slot &Place : Slots) {
    if (!Place.Parameter)
      continue;
    Lanes Value = Source->value(*Place.Parameter, Place.Ty);
    if (Place.Buffer) {
      const unsigned Region = Call.Heap.addRegion(Place.Buffer, BufferSize);
      const uint64_t Step =
          std::max(SlotAlignment,
                   F->getParamAlign(Place.Parameter->getArgNo()).valueOrOne())
              .value();
      for (Lane &Each : Value)
        Each = {APInt(64, Memory::Base + Place.Buffer +
                              (Place.Ty->isVectorTy()
                                   ? Step * Source->below(BufferSize / Step)
                                   : Lead)),
                true, Region};
    }
    Put(Place, Value);
    append_range(Call.Arguments[Place.Parameter->getArgNo()], Value);
  }
  Call.Heap.startProgram();

  const Outcome Result = Reference.run(Call.Arguments, VScale, Call.Heap);
  if (!Result)
    return std::nullopt;
  ArrayRef<Lane> Rest = *Result;
  for (const Slot &Place : Slots) {
    if (Place.Parameter)
      break;
    const unsigned Count = countLanes(Place.Ty, VScale);
    Put(Place, Rest.take_front(Count).vec());
    Rest = Rest.drop_front(Count);
  }
  for (const auto &[Before, After, Known] :
       zip(Call.Heap.initial(), Call.Heap.bytes(), Call.Heap.known()))
    Call.HasKnownEffect |= ((Before ^ After) & Known) != 0;
  return Call;
}

static std::string spell(const Argument &Parameter) {
  std::string Text;
  raw_string_ostream Stream(Text);
  Parameter.printAsOperand(Stream, /*PrintType=*/false);
  return Text;
}

/// The type of the last value that is stored through \p Pointer itself.
static Type *elementBehind(const Argument &Pointer) {
  for (const User *Each : Pointer.users())
    if (Type *Data = Each->getOperand(0)->getType();
        Each->getType()->isVoidTy() && Each->getOperand(0) != &Pointer &&
        storedAs(Data) == Data)
      return Data->getScalarType();
  return Type::getInt8Ty(Pointer.getContext());
}

std::optional<Difference> Harness::compare(const Trial &Expected,
                                           StringRef Actual) const {
  const StringRef Bytes = Expected.Heap.bytes(), Known = Expected.Heap.known();
  size_t Wrong = 0;
  while (Wrong < Size && ((Bytes[Wrong] ^ Actual[Wrong]) & Known[Wrong]) == 0)
    ++Wrong;
  if (Wrong == Size)
    return std::nullopt;

  constexpr size_t Shown = 16;
  Type *Element = Type::getInt8Ty(F->getContext());
  std::string What = "memory that it has no pointer to";
  size_t Start = Wrong, End = Size;
  for (const Slot &Place : Slots) {
    const size_t SlotEnd = Place.Offset + sizeOf(Place.Ty, Expected.VScale);
    if (!Place.Parameter && Wrong >= Place.Offset && Wrong < SlotEnd) {
      Element = Place.Stored->getScalarType();
      Start = Place.Offset +
              alignDown(Wrong - Place.Offset, Shown * widthOf(Element) / 8);
      End = SlotEnd;
      What = formatv("the result, from lane {0}",
                     (Start - Place.Offset) * 8 / widthOf(Element));
    } else if (Place.Buffer && Wrong >= Place.Buffer &&
               Wrong < Place.Buffer + BufferSize) {
      Element = elementBehind(*Place.Parameter);
      Start = alignDown(Wrong, 32);
      What = formatv("memory at {0:x}, behind {1}", Memory::Base + Start,
                     spell(*Place.Parameter));
    }
  }
  const size_t Length =
      std::min(End - Start, std::max<size_t>(32, Shown * widthOf(Element) / 8));
  auto Show = [&](StringRef From, StringRef Mask) {
    Lanes Value =
        Expected.Heap.decode(From.substr(Start, Length), Mask, Element);
    // Of a NaN some bits are known, which is enough to call it one.
    for (const auto &[Index, Each] : enumerate(Value))
      Each.Known |=
          Element->isFloatingPointTy() && floatOf(Each.Bits, Element).isNaN();
    return describe(Value, FixedVectorType::get(Element, Value.size()));
  };
  return Difference{
      Start, Length,
      "Wrong: " + What +
          "\nExpected: " + Show(Bytes, Known.substr(Start, Length)) +
          "\nActual:   " + Show(Actual, std::string(Length, '\xFF')) + "\n"};
}

std::string Harness::describeArguments(const Trial &Call) const {
  std::string Text;
  for (const auto &[Parameter, Value] : zip(F->args(), Call.Arguments)) {
    Text += spell(Parameter) + " =";
    ArrayRef<Lane> Rest = Value;
    for (Type *Leaf : leavesOf(Parameter.getType())) {
      Text +=
          " " + describe(Rest.take_front(countLanes(Leaf, Call.VScale)), Leaf);
      Rest = Rest.drop_front(countLanes(Leaf, Call.VScale));
    }
    Text += "\n";
  }
  return Text;
}

} // namespace lanefuzz
