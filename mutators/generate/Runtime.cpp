// Where vectors meet the frame and the thread. Each of these makes
// the backend save, move or address them in a way of its own.

#include "mutators/generate/Operations.h"
#include "targets/TraitSupport.h"

using namespace llvm;

namespace lanefuzz {

/// Finding such a variable may be a call.
static Value *threadLocal(Builder &B, VectorType *Ty) {
  using enum GlobalValue::ThreadLocalMode;
  auto *Variable = new GlobalVariable(
      B.module(), ArrayType::get(B.getInt8Ty(), 4096), false,
      GlobalValue::ExternalLinkage, nullptr, "t", nullptr,
      B.Rng.pick({GeneralDynamicTLSModel, LocalDynamicTLSModel,
                  InitialExecTLSModel, LocalExecTLSModel}));
  // The second access can share the work of the first.
  if (B.Rng.percent(30))
    B.CreateAlignedStore(B.variable(Ty),
                         B.CreateConstGEP1_64(B.getInt8Ty(), Variable, 2048),
                         Align(1));
  return B.CreateAlignedStore(
      B.variable(Ty),
      B.Rng.percent(50)
          ? static_cast<Value *>(B.CreateThreadLocalAddress(Variable))
          : Variable,
      Align(1));
}

/// What a loop learns of the length of its vectors.
static Value *vectorLength(Builder &B, VectorType *Ty) {
  Type *Word = B.getInt32Ty();
  if (B.Target.hasScalableVectors() && B.Rng.percent(50))
    return B.CreateMul(B.intrinsic(Word, Intrinsic::vscale, {}),
                       B.getInt32(B.Rng.between(1, 64)));
  return B.intrinsic(Word, Intrinsic::experimental_get_vector_length,
                     {B.variable(B.getIntNTy(B.Rng.pick({32, 64}))),
                      B.getInt32(lanesOf(Ty)), B.getInt1(Ty->isScalableTy())});
}

/// A slot that is far from the stack pointer, or more aligned than it.
static Value *largeFrame(Builder &B, VectorType *Ty) {
  BasicBlock &Entry = B.Editor.function().getEntryBlock();
  IRBuilder<> AtEntry(&Entry, Entry.getFirstInsertionPt());
  AllocaInst *Slot = AtEntry.CreateAlloca(Ty);
  Slot->setAlignment(Align(16));
  AllocaInst *Filler = AtEntry.CreateAlloca(ArrayType::get(
      B.getInt8Ty(), B.Rng.pick({16, 256, 2040, 4096, 40000, 1 << 20})));
  Filler->setAlignment(Align(B.Rng.pick({1, 16, 16, 128})));
  B.CreateAlignedStore(B.variable(Ty), Slot, Align(16));
  B.CreateCall(B.declare(B.getVoidTy(), {B.getPtrTy(), B.getPtrTy()}),
               {Filler, Slot});
  return B.CreateAlignedLoad(Ty, Slot, Align(16));
}

/// An array of variable length, in a scope of its own.
static Value *scopedArray(Builder &B, VectorType *Ty) {
  Value *Before = B.CreateStackSave();
  AllocaInst *Array = B.CreateAlloca(Ty, B.variable(B.getInt64Ty()));
  Array->setAlignment(Align(16));
  B.CreateCall(B.declare(B.getVoidTy(), B.getPtrTy()), Array);
  Value *First = B.CreateAlignedLoad(Ty, Array, Align(16));
  B.CreateStackRestore(Before);
  return First;
}

/// Makes the function variadic, so that it saves its argument registers.
static Value *variableArguments(Builder &B, VectorType *Ty) {
  if (Ty->isScalableTy())
    return nullptr;
  B.Editor.makeVariadic();
  Value *List = B.pointer();
  B.intrinsic(B.getVoidTy(), Intrinsic::vastart, List);
  if (B.Rng.percent(30))
    B.intrinsic(B.getVoidTy(), Intrinsic::vacopy, {B.pointer(), List});
  // C promotes smaller scalars before it passes them.
  Type *Passed = B.Rng.pick<Type *>({Ty, Ty, B.getInt32Ty(), B.getInt64Ty(),
                                     B.getInt128Ty(), B.getDoubleTy()});
  Value *Next =
      lowersVaArg(B.Target, Passed) && B.Rng.percent(70)
          ? static_cast<Value *>(B.CreateVAArg(List, Passed))
          : B.CreateAlignedLoad(Ty, B.CreateLoad(B.getPtrTy(), List), Align(8));
  B.intrinsic(B.getVoidTy(), Intrinsic::vaend, List);
  return Next;
}

/// An access through a pointer that is checked first, and perhaps signed anew.
static Value *signedPointer(Builder &B, VectorType *Ty) {
  if (!B.Target.has(B.Target.backend().FromClang.SigningFeature))
    return nullptr;
  Type *Word = B.getInt64Ty();
  SmallVector<Value *> Arguments = {B.CreatePtrToInt(B.pointer(), Word)};
  const Intrinsic::ID ID =
      B.Rng.pick({Intrinsic::ptrauth_auth, Intrinsic::ptrauth_resign,
                  Intrinsic::ptrauth_sign});
  for (unsigned Keys = ID == Intrinsic::ptrauth_resign ? 2 : 1; Keys; --Keys)
    Arguments.append({B.getInt32(B.Rng.below(4)), B.discriminator()});
  Value *Result = B.intrinsic(Word, ID, Arguments);
  return ID == Intrinsic::ptrauth_auth
             ? B.CreateAlignedLoad(Ty, B.CreateIntToPtr(Result, B.getPtrTy()),
                                   Align(1))
             : Result;
}

/// The builtins of C that read the state of the machine, or give it a hint.
static Value *builtin(Builder &B, VectorType *) {
  Type *Void = B.getVoidTy(), *Word = B.getInt32Ty();
  switch (B.Rng.below(8)) {
  case 0:
    return B.intrinsic(B.getPtrTy(), Intrinsic::frameaddress,
                       B.getInt32(B.Rng.below(2)));
  case 1:
    return B.intrinsic(B.getPtrTy(), Intrinsic::returnaddress,
                       B.getInt32(B.Rng.below(2)));
  case 2:
    return B.intrinsic(Word, Intrinsic::get_rounding, {});
  case 3:
    return B.intrinsic(B.getInt64Ty(), Intrinsic::readcyclecounter, {});
  case 4:
    return B.intrinsic(Void, Intrinsic::debugtrap, {});
  case 5:
    return B.CreateFence(B.Rng.pick(
        {AtomicOrdering::Acquire, AtomicOrdering::SequentiallyConsistent}));
  case 6:
    return B.intrinsic(
        B.getIntNTy(B.Target.pointerBits()), Intrinsic::read_register,
        MetadataAsValue::get(
            B.getContext(),
            MDNode::get(B.getContext(), MDString::get(B.getContext(), "sp"))));
  default:
    return B.intrinsic(Void, Intrinsic::prefetch,
                       {B.pointer(), B.getInt32(B.Rng.below(2)),
                        B.getInt32(B.Rng.below(4)), B.getInt32(1)});
  }
}

ArrayRef<Operation> runtimeOperations() {
  using enum Domain;
  static constexpr Operation Rows[] = {
      {"thread-local", 1, Any, threadLocal},
      {"large-frame", 2, Any, largeFrame},
      {"scoped-array", 1, Any, scopedArray},
      {"variable-arguments", 1.5, Any, variableArguments},
      {"signed-pointer", 2, Any, signedPointer},
      {"builtin", 1.5, Any, builtin},
      {"vector-length", 0.7, Any, vectorLength},
  };
  return Rows;
}

} // namespace lanefuzz
