// The IR of a harness.

#include "compat/Ir.h"
#include "execution/harness/Harness.h"
#include "execution/harness/Slots.h"
#include "execution/reference/Limits.h"
#include "ir/MainOperations.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace lanefuzz {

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
  if (Function *Hostile = Result.module().getFunction(HostileRoutine)) {
    for (User *Call : make_early_inc_range(Hostile->users()))
      cast<Instruction>(Call)->eraseFromParent();
    Hostile->eraseFromParent();
  }
  addEntry(Result, Rounding);
  return Result;
}

Program Harness::buildAlone() const {
  Program Result = Subject->emptySibling();
  Result.Config = flagsForHarness(Subject->Config);
  addEntry(Result, RoundingMode::NearestTiesToEven);
  return Result;
}

std::string Harness::interface() const {
  const Function &F = function();
  std::string Text = flagsForHarness(Subject->Config).str();
  raw_string_ostream Stream(Text);
  Stream << *F.getFunctionType() << F.getCallingConv() << ' '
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
        Each.hasAttribute(Streaming) ||
        Each.hasAttribute(backendOf(Into.Config).EitherModeAttribute))
      Entry->addFnAttr(Each);
  Entry->addFnAttr(Attribute::NoUnwind);
  B.SetInsertPoint(BasicBlock::Create(Into.context(), "", Entry));
  if (!Target) {
    Function *Shim = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                      Function::ExternalLinkage,
                                      "lanefuzz_shim", Into.module());
    Shim->setDSOLocal(true);
    // A call through a pointer leaves the callee's interface to the call alone.
    Target = B.CreateCall(
        InlineAsm::get(FunctionType::get(B.getPtrTy(), B.getPtrTy(), false), "",
                       "=r,0", false),
        Shim);
  }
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
  storeAsBytes(
      B, extendedAsPromised(B, Call, Callee.getAttributes().getRetAttrs()),
      Address);
  B.CreateRetVoid();
}

} // namespace lanefuzz
