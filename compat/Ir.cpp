#include "compat/Ir.h"

#include "support/Random.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefuzz::compat {

void setTriple(Module &M, const Triple &Triple) {
#if LLVM_VERSION_MAJOR >= 21
  M.setTargetTriple(Triple);
#else
  M.setTargetTriple(Triple.str());
#endif
}

Function *declareIntrinsic(Module &M, Intrinsic::ID ID,
                           ArrayRef<Type *> Overloads) {
#if LLVM_VERSION_MAJOR >= 20
  return Intrinsic::getOrInsertDeclaration(&M, ID, Overloads);
#else
  return Intrinsic::getDeclaration(&M, ID, Overloads);
#endif
}

Intrinsic::ID findIntrinsic(StringRef Name) {
  if (!Name.starts_with("llvm."))
    return Intrinsic::not_intrinsic;
#if LLVM_VERSION_MAJOR >= 20
  return Intrinsic::lookupIntrinsicID(Name);
#else
  return Function::lookupIntrinsicID(Name);
#endif
}

void dropModuleAssembly(Module &M) {
#if LLVM_VERSION_MAJOR >= 23
  M.removeModuleInlineAsm();
#else
  M.setModuleInlineAsm("");
#endif
}

void prepareForPrinting([[maybe_unused]] Module &M) {
#if LLVM_VERSION_MAJOR >= 24
  M.renumberMetadataForAssembly();
#endif
}

bool isTargetIntrinsic(Intrinsic::ID ID) {
#if LLVM_VERSION_MAJOR >= 20
  return Intrinsic::isTargetIntrinsic(ID);
#else
  return Function::isTargetIntrinsic(ID);
#endif
}

#if LLVM_VERSION_MAJOR >= 24
Type *byteType(LLVMContext &Context, unsigned Bits) {
  return Type::getByteNTy(Context, Bits);
}

bool holdsBytes(const Type *Ty) { return Ty->isByteOrByteVectorTy(); }

std::optional<APInt> bitsOfBytes(const Constant &C) {
  const auto *Bytes = dyn_cast<ConstantByte>(&C);
  return Bytes ? std::optional(Bytes->getValue()) : std::nullopt;
}

Value *createBitInsert(IRBuilderBase &B, Value *Base, Value *Part,
                       Value *Offset) {
  return B.CreateBitInsert(Base, Part, Offset);
}

Value *createBitExtract(IRBuilderBase &B, Type *Ty, Value *Source,
                        Value *Offset) {
  return B.CreateBitExtract(Ty, Source, Offset);
}
#else
Type *byteType(LLVMContext &, unsigned) { return nullptr; }
bool holdsBytes(const Type *) { return false; }
std::optional<APInt> bitsOfBytes(const Constant &) { return std::nullopt; }
Value *createBitInsert(IRBuilderBase &, Value *, Value *, Value *) {
  return nullptr;
}
Value *createBitExtract(IRBuilderBase &, Type *, Value *, Value *) {
  return nullptr;
}
#endif

bool isBranch(const Value *V) {
#if LLVM_VERSION_MAJOR >= 23
  return isa<UncondBrInst, CondBrInst>(V);
#else
  return isa<BranchInst>(V);
#endif
}

Value *createSplice(IRBuilderBase &B, Value *First, Value *Second,
                    int64_t Offset) {
#if LLVM_VERSION_MAJOR >= 23
  return Offset < 0 ? B.CreateVectorSpliceRight(First, Second, -Offset)
                    : B.CreateVectorSpliceLeft(First, Second, Offset);
#else
  return B.CreateVectorSplice(First, Second, Offset);
#endif
}

SmallVector<Type *> overloadsOf(const Function &Declared) {
  SmallVector<Type *> Overloads;
#if LLVM_VERSION_MAJOR >= 23
  Intrinsic::isSignatureValid(const_cast<Function *>(&Declared), Overloads);
#else
  Intrinsic::getIntrinsicSignature(const_cast<Function *>(&Declared),
                                   Overloads);
#endif
  return Overloads;
}

Intrinsic::ID predicatedForm(unsigned Opcode) {
  return findIntrinsic(std::string("llvm.vp.") +
                       Instruction::getOpcodeName(Opcode));
}

CmpInst::Predicate predicateOf(const Instruction &Compare) {
#if LLVM_VERSION_MAJOR < 24
  if (const auto *Predicated = dyn_cast<VPCmpIntrinsic>(&Compare))
    return Predicated->getPredicate();
#endif
  if (const auto *Strict = dyn_cast<ConstrainedFPCmpIntrinsic>(&Compare))
    return Strict->getPredicate();
  return cast<CmpInst>(Compare).getPredicate();
}

using Entry = Intrinsic::IITDescriptor;
using Kind = SignaturePart::Kind;
using Elements = SignaturePart::Elements;

#if LLVM_VERSION_MAJOR >= 23
constexpr std::pair<Entry::IITDescriptorKind, Kind> Derivations[] = {
    {Entry::Extend, Kind::Extended},
    {Entry::Trunc, Kind::Truncated},
    {Entry::Subdivide2, Kind::HalvedElements},
    {Entry::Subdivide4, Kind::QuarteredElements},
    {Entry::VecElement, Kind::Element},
    {Entry::VecOfBitcastsToInt, Kind::AsIntegers}};

static unsigned sourceOf(const Entry &Each) { return Each.getOverloadIndex(); }

static SignaturePart overloadedPart(const Entry &Each) {
  if (Each.Kind == Entry::OneNthEltsVec)
    return {.Is = Kind::DividedLanes,
            .Source = sourceOf(Each),
            .Divisor = Each.getVectorDivisor()};
  if (Each.Kind == Entry::Match)
    return {.Code = Each.OverloadInfo};
  if (Each.Kind != Entry::Overloaded)
    return {};
  const auto [Shape, Element] = Each.getOverloadConstraints();
  return {.Is = Kind::Slot,
          .Holds = Element == Entry::EC_Integer   ? Elements::Integer
                   : Element == Entry::EC_Float   ? Elements::Float
                   : Element == Entry::EC_Pointer ? Elements::Pointer
                                                  : Elements::Any,
          .IsVector = Shape == Entry::VC_None
                          ? std::nullopt
                          : std::optional(Shape == Entry::VC_Vector),
          .Code = Each.OverloadInfo};
}
#else
constexpr std::pair<Entry::IITDescriptorKind, Kind> Derivations[] = {
    {Entry::ExtendArgument, Kind::Extended},
    {Entry::TruncArgument, Kind::Truncated},
    {Entry::Subdivide2Argument, Kind::HalvedElements},
    {Entry::Subdivide4Argument, Kind::QuarteredElements},
    {Entry::VecElementArgument, Kind::Element},
    {Entry::VecOfBitcastsToInt, Kind::AsIntegers}};

static unsigned sourceOf(const Entry &Each) { return Each.getArgumentNumber(); }

static SignaturePart overloadedPart(const Entry &Each) {
#if LLVM_VERSION_MAJOR >= 21
  if (Each.Kind == Entry::OneNthEltsVecArgument)
    return {.Is = Kind::DividedLanes,
            .Source = Each.getRefArgNumber(),
            .Divisor = Each.getVectorDivisor()};
#else
  if (Each.Kind == Entry::HalfVecArgument)
    return {.Is = Kind::DividedLanes, .Source = sourceOf(Each), .Divisor = 2};
#endif
  if (Each.Kind != Entry::Argument)
    return {};
  SignaturePart Part = {.Is = Kind::Slot, .Code = Each.Argument_Info};
  switch (Each.getArgumentKind()) {
  case Entry::AK_Any:
    break;
  case Entry::AK_AnyInteger:
    Part.Holds = Elements::Integer;
    break;
  case Entry::AK_AnyFloat:
    Part.Holds = Elements::Float;
    break;
  case Entry::AK_AnyVector:
    Part.IsVector = true;
    break;
  case Entry::AK_AnyPointer:
    Part.Holds = Elements::Pointer;
    Part.IsVector = false;
    break;
  default:
    Part.Is = Kind::Other;
  }
  return Part;
}
#endif

static SignaturePart partOf(const Entry &Each) {
  if (Each.Kind == Entry::Vector)
    return {.Is = Kind::Vector};
  if (Each.Kind == Entry::VecOfAnyPtrsToElt)
    return {.Is = Kind::Slot, .Holds = Elements::Pointer, .IsVector = true};
  for (const auto &[Theirs, Ours] : Derivations)
    if (Each.Kind == Theirs)
      return {.Is = Ours, .Source = sourceOf(Each)};
  return overloadedPart(Each);
}

std::vector<SignaturePart> signatureOf(Intrinsic::ID ID) {
  SmallVector<Entry> Entries;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Entries);
  std::vector<SignaturePart> Parts;
  for (const Entry &Each : Entries) {
    SignaturePart &Part = Parts.emplace_back(partOf(Each));
    Part.Code = stableHash(Each.Kind, Part.Code);
  }
  return Parts;
}

} // namespace lanefuzz::compat
