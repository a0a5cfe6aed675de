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
      if (Function *Known = Global->isDeclaration() && !Suffix.empty()
                                ? Destination.getFunction(Global->getName())
                                : nullptr)
        return Known;
      Function *Declared = Function::Create(
          Signature, Function::ExternalLinkage, Global->getAddressSpace(),
          Global->getName() + (Global->isDeclaration() ? "" : Suffix),
          &Destination);
      if (const auto *Original = dyn_cast<Function>(Global)) {
        Declared->setAttributes(Original->getAttributes());
        Declared->setCallingConv(Original->getCallingConv());
      }
      return Declared;
    }
    auto *Declared = new GlobalVariable(
        Destination, Global->getValueType(), false,
        GlobalValue::ExternalLinkage, nullptr, Global->getName() + Suffix,
        nullptr, Global->getThreadLocalMode(), Global->getAddressSpace());
    Declared->setDSOLocal(Global->isDSOLocal());
    if (const auto *Original = dyn_cast<GlobalVariable>(Global))
      Declared->setAlignment(Original->getAlign());
    return Declared;
  }

  Value *copyOf(const Value *V, ValueToValueMapTy &Copies) {
    return MapValue(V, Copies, RF_None, nullptr, this);
  }

  void copyBody(const Function &Body, ValueToValueMapTy &Copies) {
    auto *Copy = cast<Function>(copyOf(&Body, Copies));
    for (const auto &[From, To] : zip(Body.args(), Copy->args())) {
      To.setName(From.getName());
      Copies[&From] = &To;
    }
    SmallVector<ReturnInst *> Returns;
    CloneFunctionInto(Copy, &Body, Copies,
                      CloneFunctionChangeType::ClonedModule, Returns, "",
                      nullptr, nullptr, this);
  }

  void copyData(const GlobalVariable &Data, ValueToValueMapTy &Copies) {
    auto *Copy = cast<GlobalVariable>(copyOf(&Data, Copies));
    Copy->setInitializer(cast<Constant>(copyOf(Data.getInitializer(), Copies)));
    Copy->setConstant(true);
    Copy->setLinkage(GlobalValue::InternalLinkage);
  }

  Module &Destination;
  /// For the names of definitions and variables.
  std::string Suffix;
  std::vector<const GlobalValue *> Met;
};
} // namespace

Program Program::extract(const Function &F, bool WithCallees) const {
  Program Part = emptySibling();
  GlobalDeclarer Declarer(Part.module());
  ValueToValueMapTy Copies;
  Declarer.copyOf(&F, Copies);
  for (size_t Next = 0; Next < (WithCallees ? Declarer.Met.size() : 1);
       ++Next) {
    const GlobalValue *Global = Declarer.Met[Next];
    if (const auto *Body = dyn_cast<Function>(Global);
        Body && !Body->isDeclaration()) {
      Declarer.copyBody(*Body, Copies);
    } else if (const auto *Data = dyn_cast<GlobalVariable>(Global);
               Data && Data->isConstant() && Data->hasInitializer()) {
      Declarer.copyData(*Data, Copies);
    }
  }
  StripDebugInfo(Part.module());
  return Part;
}

Program mergePrograms(ArrayRef<const Program *> Parts) {
  Program Whole = Parts.front()->emptySibling();
  GlobalDeclarer Declarer(Whole.module());
  for (const auto &[Index, Part] : enumerate(Parts)) {
    ValueToValueMapTy Copies;
    Declarer.Suffix = suffixOfPart(Index);
    // This keeps the functions in their order.
    for (const Function &F : Part->module())
      if (auto *Copy = cast<Function>(Declarer.copyOf(&F, Copies));
          !F.isIntrinsic())
        Copy->setDSOLocal(F.isDSOLocal());
    for (const Function &F : Part->module())
      if (!F.isDeclaration())
        Declarer.copyBody(F, Copies);
    for (const GlobalVariable &Data : Part->module().globals())
      if (Data.hasInitializer())
        Declarer.copyData(Data, Copies);
  }
  return Whole;
}

} // namespace lanefuzz
