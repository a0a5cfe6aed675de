// Takes one function out of a program.

#include "ir/Input.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanefuzz {

namespace {
/// Declares each global in another module as it is first met.
struct GlobalDeclarer final : ValueMaterializer {
  explicit GlobalDeclarer(Module &Destination) : Destination(Destination) {}

  Value *materialize(Value *V) override {
    const auto *Global = dyn_cast<GlobalValue>(V);
    if (!Global)
      return nullptr;
    Met.push_back(Global);
    if (auto *Signature = dyn_cast<FunctionType>(Global->getValueType())) {
      Function *Declared = Function::Create(
          Signature, Function::ExternalLinkage, Global->getAddressSpace(),
          Global->getName(), &Destination);
      if (const auto *Original = dyn_cast<Function>(Global)) {
        Declared->setAttributes(Original->getAttributes());
        Declared->setCallingConv(Original->getCallingConv());
      }
      return Declared;
    }
    auto *Declared = new GlobalVariable(
        Destination, Global->getValueType(), false,
        GlobalValue::ExternalLinkage, nullptr, Global->getName(), nullptr,
        Global->getThreadLocalMode(), Global->getAddressSpace());
    Declared->setDSOLocal(Global->isDSOLocal());
    if (const auto *Original = dyn_cast<GlobalVariable>(Global))
      Declared->setAlignment(Original->getAlign());
    return Declared;
  }

  Module &Destination;
  std::vector<const GlobalValue *> Met;
};
} // namespace

Program Program::extract(const Function &F, bool WithCallees) const {
  Program Part = emptySibling();
  GlobalDeclarer Declarer(Part.module());
  ValueToValueMapTy Copies;
  auto CopyOf = [&](const Value *V) {
    return MapValue(V, Copies, RF_None, nullptr, &Declarer);
  };
  CopyOf(&F);
  for (size_t Next = 0; Next < (WithCallees ? Declarer.Met.size() : 1);
       ++Next) {
    const GlobalValue *Global = Declarer.Met[Next];
    if (const auto *Body = dyn_cast<Function>(Global);
        Body && !Body->isDeclaration()) {
      auto *Copy = cast<Function>(CopyOf(Body));
      for (const auto &[From, To] : zip(Body->args(), Copy->args())) {
        To.setName(From.getName());
        Copies[&From] = &To;
      }
      SmallVector<ReturnInst *> Returns;
      CloneFunctionInto(Copy, Body, Copies,
                        CloneFunctionChangeType::ClonedModule, Returns, "",
                        nullptr, nullptr, &Declarer);
    } else if (const auto *Data = dyn_cast<GlobalVariable>(Global);
               Data && Data->isConstant() && Data->hasInitializer()) {
      auto *Copy = cast<GlobalVariable>(CopyOf(Data));
      Copy->setInitializer(cast<Constant>(CopyOf(Data->getInitializer())));
      Copy->setConstant(true);
      Copy->setLinkage(GlobalValue::InternalLinkage);
    }
  }
  StripDebugInfo(Part.module());
  return Part;
}

} // namespace lanefuzz
