#include "sandbox/HookCheck.h"

#include "codegen/probe/DagHooks.h"
#include "ir/FunctionEditor.h"
#include "targets/Configurations.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace lanefuzz {

/// Changes a value in memory. The type legalizer then meets its type as a
/// result and as an operand.
static Input updating(const Flags &Config, Type *(*TypeIn)(LLVMContext &)) {
  const Program P(Config);
  FunctionEditor Editor(FunctionEditor::createEmpty(P.module()));
  IRBuilder<> B(Editor.soleReturn());
  Value *Address = Editor.addArgument(B.getPtrTy());
  Value *Old = B.CreateLoad(TypeIn(P.context()), Address);
  B.CreateStore(Old->getType()->isFloatingPointTy() ? B.CreateFNeg(Old)
                                                    : B.CreateMul(Old, Old),
                Address);
  Editor.finish(/*KeepUnusedArguments=*/false);
  return P.toInput();
}

template <unsigned Bits, unsigned Lanes = 0>
static Type *integers(LLVMContext &Context) {
  Type *Element = Type::getIntNTy(Context, Bits);
  return Lanes ? FixedVectorType::get(Element, Lanes) : Element;
}

std::vector<StringRef> findSilentHooks(Compiler &Linked) {
  const Flags Plain = baseConfig(*families().front());
  Flags WithoutFloats = Plain;
  WithoutFloats.set("mattr", backendOf(Plain).NoFloatFeatures.str());
  uint32_t Fired = 0;
  auto Compile = [&](const Flags &Config, Type *(*TypeIn)(LLVMContext &)) {
    Fired |= Linked.compile(updating(Config, TypeIn), {}).FiredHooks;
  };
  for (const auto TypeIn :
       {integers<7>, integers<128>, integers<128, 1>, integers<32, 3>,
        integers<64, 64>, Type::getPPC_FP128Ty})
    Compile(Plain, TypeIn);
  for (const auto TypeIn : {Type::getFloatTy, Type::getHalfTy})
    Compile(WithoutFloats, TypeIn);

  std::vector<StringRef> Silent;
  for (const auto &[Bit, Name] : enumerate(hookNames()))
    if (!(Fired >> Bit & 1))
      Silent.push_back(Name);
  return Silent;
}

} // namespace lanefuzz
