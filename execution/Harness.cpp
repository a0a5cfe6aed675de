#include "execution/Harness.h"

#include "compat/Ir.h"
#include "execution/Arguments.h"
#include "execution/Slots.h"
#include "execution/Subject.h"
#include "ir/Subject.h"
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
  Size = alignTo(Size + 1, Lead);
}

absl::StatusOr<Harness> Harness::of(const Program &Subject,
                                    unsigned MaxVScale) {
  Harness Result(Subject);
  // The block starts with the address of the subject.
  Result.Size = SlotAlignment.value();
  const Machine &Target = Machine::of(Subject.Config, &Result.function());
  auto Add = [&](Type *Ty, const Argument *Parameter) {
    for (Type *Leaf : leavesOf(Ty)) {
      Type *Stored = Parameter ? carrierOf(Leaf, Target) : storedAs(Leaf);
      Result.Slots.push_back({Leaf, Result.Size, Parameter, Stored});
      Result.Size += alignTo(sizeOf(Stored, MaxVScale), SlotAlignment);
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

/// Those of a function that say which machine it is on, and in which mode.
static AttrBuilder machineAttributesOf(const Function &F, const Flags &Config) {
  const StringRef Mode = backendOf(Config).StreamingAttribute.rsplit('_').first;
  AttrBuilder Kept(F.getContext());
  for (const Attribute Each : F.getAttributes().getFnAttrs())
    if (Each.hasAttribute("target-features") ||
        Each.hasAttribute("target-cpu") ||
        Each.hasAttribute(Attribute::VScaleRange) ||
        (!Mode.empty() && Each.isStringAttribute() &&
         Each.getKindAsString().starts_with(Mode)))
      Kept.addAttribute(Each);
  return Kept;
}

/// The harness needs the subject's machine and ABI, and nothing else of its
/// flags. Selectors pass odd types in ways of their own, so it keeps to the
/// subject's for as long as that can compile it.
static Flags flagsForHarness(const Flags &Config) {
  Flags Result = Flags::fromString(
      usesGlobalIsel(Config) ? "-global-isel -global-isel-abort=0 -filetype=obj"
                             : "-filetype=obj");
  for (const auto &[Name, Value] : Config.options())
    if (is_contained({"mtriple", "mcpu", "mattr", "target-abi"}, Name) ||
        isMachineOption(Name) ||
        is_contained(backendOf(Config).AbiOptions, Name))
      Result.set(Name, Value);
  return Result;
}

Program Harness::build(RoundingMode Rounding) const {
  Program Result = Subject->clone();
  Result.Config.set("filetype", "obj");
  Result.Config.erase("verify-machineinstrs");
  if (Result.Config.has("global-isel"))
    Result.Config.set("global-isel-abort", "0");
  addEntry(Result, Rounding);
  return Result;
}

Program Harness::buildAlone(RoundingMode Rounding) const {
  Program Result = Subject->emptySibling();
  Result.Config = flagsForHarness(Subject->Config);
  addEntry(Result, Rounding);
  return Result;
}

std::string Harness::interface(RoundingMode Rounding) const {
  const Function &F = function();
  std::string Text = flagsForHarness(Subject->Config).str();
  raw_string_ostream Stream(Text);
  Stream << *F.getFunctionType() << F.getCallingConv() << ' '
         << static_cast<int>(Rounding)
         << AttributeSet::get(F.getContext(),
                              machineAttributesOf(F, Subject->Config))
                .getAsString();
  Stream << F.getAttributes().getRetAttrs().getAsString();
  for (const unsigned Index : seq<unsigned>(F.arg_size()))
    Stream << '|' << F.getAttributes().getParamAttrs(Index).getAsString();
  for (const Slot &Each : Slots)
    Stream << ' ' << Each.Offset << *Each.Ty;
  return Text;
}

void Harness::addEntry(Program &Into, RoundingMode Rounding) const {
  const Function &Callee = function();
  IRBuilder<> B(Into.context());
  Value *Target = Into.module().getFunction(Callee.getName());
  Function *Entry =
      Function::Create(FunctionType::get(B.getVoidTy(), B.getPtrTy(), false),
                       Function::ExternalLinkage, EntryName, Into.module());
  const AttrBuilder Mode = machineAttributesOf(Callee, Into.Config);
  const StringRef Streaming = backendOf(Into.Config).StreamingAttribute;
  for (const Attribute Each : Mode.attrs())
    if (!Each.isStringAttribute() ||
        Each.getKindAsString().starts_with("target-") ||
        Each.hasAttribute(Streaming))
      Entry->addFnAttr(Each);
  Entry->addFnAttr(Attribute::NoUnwind);
  B.SetInsertPoint(BasicBlock::Create(Into.context(), "", Entry));
  if (!Target)
    Target = B.CreateLoad(B.getPtrTy(), Entry->getArg(0));
  const bool SetsRounding = Rounding != RoundingMode::NearestTiesToEven;
  if (SetsRounding) {
    Entry->addFnAttr(Attribute::StrictFP);
    B.setIsFPConstrained(true);
    B.CreateCall(
        compat::declareIntrinsic(Into.module(), Intrinsic::set_rounding),
        B.getInt32(static_cast<unsigned>(Rounding)));
  }

  const Slot *Next = Slots.data() + leavesOf(Callee.getReturnType()).size();
  auto Address = [&](Type *) {
    return B.CreateConstGEP1_64(B.getInt8Ty(), Entry->getArg(0),
                                Next++->Offset);
  };
  SmallVector<Value *> Arguments;
  for (Type *Ty : Callee.getFunctionType()->params())
    Arguments.push_back(
        loadAsBytes(B, Ty, Address, &Machine::of(Subject->Config, &Callee)));
  CallInst *Call = B.CreateCall(Callee.getFunctionType(), Target, Arguments);
  Call->setCallingConv(Callee.getCallingConv());
  Call->setAttributes(
      Callee.getAttributes().removeFnAttributes(Into.context()));
  for (const Attribute Each : Mode.attrs())
    if (Each.isStringAttribute() &&
        !Each.getKindAsString().starts_with("target-") &&
        !Each.getKindAsString().ends_with("_body"))
      Call->addFnAttr(Each);
  if (SetsRounding)
    Call->addFnAttr(Attribute::StrictFP);
  Next = Slots.data();
  storeAsBytes(B, Call, Address);
  B.CreateRetVoid();
}

uint64_t Harness::base() const {
  const Module &M = Subject->module();
  const bool FitsHigh = M.getDataLayout().getPointerSizeInBits() == 64 &&
                        M.global_empty() &&
                        all_of(Wanted.Addresses, [](const Argument *Each) {
                          return Each->getType()->getScalarSizeInBits() >= 64;
                        });
  return FitsHigh ? Memory::HighBase : Memory::LowBase;
}

Memory Harness::emptyMemory(std::function<Lane(Type *)> Draw) const {
  return {Subject->module().getDataLayout(), Size, std::move(Draw), base()};
}

/// \p Junk fills the bits above the elements.
static void put(Memory &Heap, unsigned Region, const Harness::Slot &Place,
                Lanes Value, ArgumentSource *Junk = nullptr) {
  const unsigned Width = widthOf(Place.Stored), Own = widthOf(Place.Ty);
  if (Width > Own)
    for (Lane &Each : Value)
      Each.Bits = Junk ? Junk->randomBits(Width - Own).concat(Each.Bits)
                       : Each.Bits.zext(Width);
  Heap.store({APInt(64, Heap.base() + Place.Offset), true, Region},
             Place.Stored, Value, SlotAlignment);
}

std::string Harness::blockFor(ArrayRef<Lanes> Arguments) const {
  Memory Heap = emptyMemory();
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
        countLanes(Place.Ty, VScale) * Heap.bitsFor(storedAs(Place.Ty)) / 8;
    for (const Lane &Each :
         Heap.decode(Block.substr(Place.Offset, Length),
                     std::string(Length, '\xFF'), storedAs(Place.Ty)))
      Result.push_back({Each.Bits.trunc(widthOf(Place.Ty)), Each.Known});
  }
  return Result;
}

/// Makes the call in \p World, and stores its result. False if it is undefined.
bool Harness::run(const Evaluator &Reference, Environment &World,
                  const Trial &Call, unsigned Everything) const {
  const Outcome Result = Reference.run(function(), Call.Arguments, World);
  ArrayRef<Lane> Rest = Result ? ArrayRef<Lane>(*Result) : ArrayRef<Lane>();
  for (const Slot &Place : Slots) {
    if (Place.Parameter || !Result)
      break;
    const unsigned Count = countLanes(Place.Ty, Call.VScale);
    put(World.Heap, Everything, Place, Rest.take_front(Count).vec());
    Rest = Rest.drop_front(Count);
  }
  return Result.has_value();
}

std::optional<Trial> Harness::evaluate(const Evaluator &Reference, unsigned Set,
                                       unsigned VScale,
                                       CallOracle *Oracle) const {
  const Function &F = function();
  const auto Source = std::make_shared<ArgumentSource>(Wanted, Set, VScale);
  const unsigned PointerBits =
      F.getParent()->getDataLayout().getPointerSizeInBits();
  // The first object has the first region.
  auto PointerInto = [Source, Base = base()](const Object &Buffer,
                                             unsigned Region, bool IsAnywhere,
                                             Align Step) {
    return Lane{APInt(64, Base + Buffer.Offset +
                              (IsAnywhere ? Step.value() *
                                                Source->below(Buffer.Size / 2 /
                                                              Step.value())
                                          : Lead)),
                true, Region};
  };
  Trial Call = {VScale, std::vector<Lanes>(F.arg_size()),
                emptyMemory([=, this](Type *Ty) {
                  if (Ty->isPointerTy())
                    return PointerInto(Objects.front(), 1, true, SlotAlignment);
                  if (Wanted.LoadsAddresses && Ty->isIntegerTy(PointerBits) &&
                      Source->below(4) < (Set % 2 ? 2 : 4))
                    return Lane{
                        PointerInto(Objects.front(), 1, true, SlotAlignment)
                            .Bits.trunc(PointerBits)};
                  return Lane{Source->element(Ty)};
                })};
  Environment World(VScale, Call.Heap);
  World.Oracle = Oracle;
  // One set waits for a long loop.
  World.Budget *= Set == 8 ? 50 : 1;
  const bool MayAlias =
      none_of(F.args(), std::mem_fn(&Argument::hasNoAliasAttr));
  for (const Object &Each : Objects) {
    const unsigned Region = Call.Heap.addRegion(Each.Offset, Each.Size);
    World.Globals[Each.Owner] = {APInt(64, base() + Each.Offset), true, Region};
    if (MayAlias || !Each.Owner)
      Call.Heap.expose(Region);
  }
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
    if (Wanted.Addresses.contains(Place.Parameter) &&
        Place.Ty->isIntOrIntVectorTy() && widthOf(Place.Ty) >= 32)
      for (Lane &Each : Value)
        Each.Bits = PointerInto(Objects.front(), 1, true, SlotAlignment)
                        .Bits.zextOrTrunc(widthOf(Place.Ty));
    put(Call.Heap, Everything, Place, Value, Source.get());
    append_range(Call.Arguments[Place.Parameter->getArgNo()], Value);
  }
  Call.Heap.startProgram();

  Environment Again = World;
  if (!run(Reference, World, Call, Everything))
    return std::nullopt;
  if (World.Choice.WasAsked) {
    const Memory Greedy = Call.Heap;
    Call.Heap.rewind();
    Again.Choice.IsEven = true;
    Again.Budget *= 2;
    if (!run(Reference, Again, Call, Everything))
      return std::nullopt;
    Call.Heap.agreeWith(Greedy);
  }
  Call.HasKnownEffect = !Call.Heap.sums().empty();
  for (const auto &[Before, After, Known] :
       zip(Call.Heap.initial(), Call.Heap.bytes(), Call.Heap.known()))
    Call.HasKnownEffect |= ((Before ^ After) & Known) != 0;
  Call.Entered = std::move(World.Entered);
  return Call;
}

} // namespace lanefuzz
