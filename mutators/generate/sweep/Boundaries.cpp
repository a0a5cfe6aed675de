// The operations of the sweep that reach memory, other blocks and other
// functions.

#include "mutators/generate/sweep/Gathering.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanefuzz {

void Gathering::addCall(const CallShape &Shape) {
  add({}, [=](Pen &B) {
    SmallVector<Value *> Arguments;
    for (unsigned Count = 0; Count < Shape.Integers; ++Count)
      Arguments.push_back(B.argument(B.getInt64Ty()));
    for (unsigned Count = 0; Count < Shape.Copies; ++Count)
      Arguments.push_back(
          Count && Shape.Integers ? B.argument(B.Last->getType()) : B.Last);
    B.GetInsertBlock()->getParent()->setCallingConv(Shape.Convention);
    Function *Callee = Function::Create(
        FunctionType::get(
            B.getVoidTy(),
            map_to_vector(Arguments, std::mem_fn(&Value::getType)), false),
        Function::ExternalLinkage, "g", B.GetInsertBlock()->getModule());
    CallInst *Call = B.CreateCall(Callee, Arguments);
    Callee->setCallingConv(Shape.Convention);
    Call->setCallingConv(Shape.Convention);
    if (!Shape.Attribute.empty()) {
      Callee->addFnAttr(Shape.Attribute);
      Call->addFnAttr(Attribute::get(B.getContext(), Shape.Attribute));
    }
    return Call;
  });
}

void Gathering::addCopies() {
  constexpr unsigned LargestPower = 13;
  for (const unsigned Power : seq_inclusive(1U, LargestPower))
    for (const unsigned Size : {(1U << Power) - 1, 1U << Power}) {
      add({}, [=](Pen &B) {
        return B.CreateMemSet(B.Last, B.argument(B.getInt8Ty()), Size,
                              Align(1));
      });
      for (const Intrinsic::ID Each :
           {Intrinsic::memmove, Intrinsic::memcpy, Intrinsic::memcpy_inline})
        add(
            {},
            [=](Pen &B) {
              const Align Both(Each == Intrinsic::memcpy ? 1 : 8);
              return B.CreateMemTransferInst(Each, B.Last, Both,
                                             B.argument(B.getPtrTy()), Both,
                                             B.getInt64(Size));
            },
            Each != Intrinsic::memcpy_inline || Size <= 1024);
    }
}

void Gathering::addBranches() {
  if (Of.Lanes || Of.isFloat())
    return;
  auto On = [&](const auto &Test) {
    Branches.push_back({{}, [=](Pen &B) {
                          Value *Holds = Test(B);
                          Instruction *Then = SplitBlockAndInsertIfThen(
                              Holds, B.GetInsertPoint(), /*Unreachable=*/false);
                          return IRBuilder<>(Then).CreateStore(
                              B.getInt8(1), B.argument(B.getPtrTy()),
                              /*isVolatile=*/true);
                        }});
  };
  if (Of.isMask())
    return On([](Pen &B) { return B.Last; });
  On([](Pen &B) { return B.CreateIsNeg(B.Last); });
  On([](Pen &B) { return B.CreateIsNull(B.Last); });
  On([Bit = APInt::getOneBitSet(Width, Width / 2)](Pen &B) {
    return B.CreateIsNull(B.CreateAnd(B.Last, Bit));
  });
}

void Gathering::addEndings() {
  for (const unsigned Bytes : std::set{
           std::max(Width / 8, 1U), Rules.IsFull ? 1 : std::max(Width / 8, 1U)})
    add(
        {},
        [=](Pen &B) {
          return B.CreateAlignedStore(B.Last, B.argument(B.getPtrTy()),
                                      Align(Bytes));
        },
        !Of.isMask() || !Of.IsScalable);
  addBranches();
  if (Of.isMask())
    append_range(Moves, Branches);
  if (Rules.IsFull)
    addCall({});
}

void Gathering::addAccesses() {
  for (const Form &Each : Rules.Forms)
    for (const unsigned Way :
         seq(Each.Is == Form::Pointer || (Each.isMask() && Each.IsScalable) ? 0
             : Rules.IsFull ? 4
                            : 2))
      add(Each, [=](Pen &B) {
        return B.CreateAlignedLoad(
            B.type(Each),
            Way % 2 ? B.CreateConstGEP1_64(B.type(Each), B.Last, 1) : B.Last,
            Align(Way == 1 || Way == 2 ? 1 : std::max(Each.Width / 8, 1U)));
      });
}

} // namespace lanefuzz
