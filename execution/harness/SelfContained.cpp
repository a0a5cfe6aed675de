#include "execution/harness/SelfContained.h"

#include "execution/harness/Slots.h"
#include "execution/reference/Lanes.h"
#include "execution/reference/Limits.h"
#include "ir/FunctionEditor.h"
#include "store/Cause.h"
#include "support/Pattern.h"
#include "targets/Machine.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

/// \p IsSubject keeps the promises that the harness itself honours.
static absl::StatusOr<AttributeList> withoutPromises(AttributeList List,
                                                     const Program &P,
                                                     bool IsSubject,
                                                     bool IsIntrinsic) {
  static const RE2 ShapesCode(
      R"re(nounwind|optsize|minsize|optnone|noinline|strictfp|vscale_range.*|uwtable.*|noimplicitfloat|)re"
      R"re(noredzone|alignstack.*|cold|hot|"(target-(cpu|features)|tune-cpu|frame-pointer|no-jump-tables|)re"
      R"re(stack-probe-size|reciprocal-estimates|zero-call-used-regs|sign-return-address|branch-target-enforcement).*|speculative_load_hardening|"probe-stack"="inline-asm")re");
  static const RE2 OfValue(
      R"(zeroext|signext|inreg|immarg|(byval|sret|elementtype|alignstack|range|nofpclass)\(.*)");
  static const RE2 OfPointer(
      R"(noalias|nonnull|dereferenceable\(\d{1,4}\)|align (1|2|4|8|16|32|64|128|256))");
  static const RE2 ChangesMeaning(
      R"re(.*fp-math"="true"|.*denormal.*(preserve|positive).*|naked|"interrupt".*|swift.*|)re"
      R"re(nest|(inalloca|preallocated|byref)\(.*)re");
  const AttributeList Old = List;
  for (const unsigned Index : Old.indexes()) {
    const AttributeSet Given = Old.getAttributes(Index);
    AttrBuilder Kept(P.context());
    for (const Attribute Each : Given) {
      if (Each.hasAttribute(Attribute::NoUnwind) ||
          Each.hasAttribute("target-features")) {
        Kept.addAttribute(Each);
        continue;
      }
      const std::string Text = Each.getAsString();
      if (matches(Text, ChangesMeaning))
        return declined(Cause::Attribute, Text);
      bool Stays = matches(Text, OfValue) ||
                   (IsSubject && Index != AttributeList::ReturnIndex &&
                    matches(Text, OfPointer));
      if (Index == AttributeList::FunctionIndex)
        Stays = matches(Text, ShapesCode) || isAboutModes(Each);
      else if (Each.hasAttribute(Attribute::Alignment))
        Stays |= IsIntrinsic || Given.hasAttribute(Attribute::ByVal);
      else if (Each.hasAttribute(Attribute::NoUndef))
        Stays = Given.hasAttribute(Attribute::Range);

      if (Stays)
        Kept.addAttribute(Each);
    }
    List = List.removeAttributesAtIndex(P.context(), Index)
               .addAttributesAtIndex(P.context(), Index, Kept);
  }
  return List;
}

static absl::Status dropPromises(const Program &P, Function &F) {
  LET_OR_RETURN(
      Own, withoutPromises(F.getAttributes(), P,
                           &F == &*P.module().begin() && F.use_empty(), false));
  F.setAttributes(Own);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (Call &&
        is_contained({Intrinsic::assume,
                      Intrinsic::experimental_noalias_scope_decl,
                      Intrinsic::sideeffect, Intrinsic::donothing,
                      Intrinsic::pseudoprobe, Intrinsic::var_annotation},
                     Call->getIntrinsicID())) {
      I.eraseFromParent();
      continue;
    }
    if (Call) {
      LET_OR_RETURN(Kept, withoutPromises(Call->getAttributes(), P, false,
                                          isa<IntrinsicInst>(Call)));
      for (unsigned Index = 0; Index < Call->arg_size(); ++Index)
        for (const Attribute::AttrKind Kind :
             {Attribute::Range, Attribute::NoFPClass, Attribute::NoUndef})
          Kept = Kept.removeParamAttribute(P.context(), Index, Kind);
      Call->setAttributes(Kept);
    }
    SmallVector<unsigned> Kinds = {LLVMContext::MD_nontemporal,
                                   LLVMContext::MD_loop, LLVMContext::MD_prof,
                                   LLVMContext::MD_range};
    if (I.hasMetadata(LLVMContext::MD_range))
      Kinds.push_back(LLVMContext::MD_noundef);
    I.dropUnknownNonDebugMetadata(Kinds);
  }
  return absl::OkStatus();
}

namespace {

/// Writes the callee for one call of a declaration.
class StandIn {
public:
  StandIn(CallInst &Call, const Flags &Config, unsigned MaxVScale)
      : Call(Call), Config(Config), M(*Call.getModule()), MaxVScale(MaxVScale),
        B(Call.getContext()) {}

  void define() {
    const Function &Declared = *Call.getCalledFunction();
    Function *F = Function::Create(signature(), Function::ExternalLinkage,
                                   Declared.getName(), M);
    F->setCallingConv(Call.getCallingConv());
    F->setAttributes(Declared.getAttributes());
    F->addFnAttr(StandInAttribute);
    for (const Attribute Each : Call.getAttributes().getFnAttrs())
      if (isAboutModes(Each))
        F->addFnAttr(Each);
    for (Argument &Each : F->args())
      if (Each.getType() == Call.getArgOperand(Each.getArgNo())->getType())
        F->addParamAttrs(
            Each.getArgNo(),
            AttrBuilder(M.getContext(),
                        Call.getAttributes().getParamAttrs(Each.getArgNo())));
    F->addRetAttrs(
        AttrBuilder(M.getContext(), Call.getAttributes().getRetAttrs()));
    for (const Attribute Each :
         Call.getFunction()->getAttributes().getFnAttrs())
      if (Each.hasAttribute("target-features") ||
          Each.hasAttribute("target-cpu") ||
          Each.hasAttribute(Attribute::VScaleRange))
        F->addFnAttr(Each);

    B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
    for (Argument &Each : F->args()) {
      const std::string Name =
          formatv("argument_{0}_of_{1}", Each.getArgNo(), Declared.getName());
      if (Type *Copied = F->getParamByValType(Each.getArgNo()))
        B.CreateMemCpy(variable(Copied, Name), Align(), &Each, Align(),
                       M.getDataLayout().getTypeStoreSize(Copied));
      else
        storeAsBytes(
            B,
            extendedAsPromised(
                B, &Each, F->getAttributes().getParamAttrs(Each.getArgNo())),
            [&](Type *Stored) { return variable(Stored, Name); });
    }
    actHostile(*F);
    if (F->getReturnType()->isVoidTy())
      B.CreateRetVoid();
    else
      B.CreateRet(loadAsBytes(B, F->getReturnType(), [&](Type *Stored) {
        return variable(Stored, "result_of_" + Declared.getName());
      }));
    Call.setCalledOperand(F);
  }

private:
  /// LLVM saves around this call what the convention of \p F keeps.
  void actHostile(const Function &F) {
    const Backend &Owner = backendOf(Config);
    auto *Routine = cast<Function>(
        M.getOrInsertFunction(HostileRoutine, B.getVoidTy(), B.getInt32Ty())
            .getCallee());
    Routine->setDSOLocal(true);
    Routine->addFnAttr(Attribute::NoUnwind);
    unsigned Traits = 0;
    if (Owner.IsStreaming) {
      Routine->addFnAttr(Owner.EitherModeAttribute);
      // A call from a function with state of its own would have it saved first.
      if (useOfState(F, StatePart::Tiles) != StateUse::None ||
          useOfState(F, StatePart::Table) != StateUse::None)
        return;
      Traits = PrivateTilesCallee |
               (Machine::of(Config, &F).isStreaming() ? StreamingCallee : 0) |
               (mayRunInEitherMode(Config, F) ? EitherModeCallee : 0);
    }
    B.CreateCall(Routine, B.getInt32(Traits));
  }

  /// It names the variadic arguments, for as long as they travel like named
  /// ones.
  FunctionType *signature() const {
    const FunctionType *Own = Call.getFunctionType();
    SmallVector<Type *> Parameters(Own->params());
    const unsigned Word = M.getDataLayout().getPointerSizeInBits();
    const bool AsIntegers = findBackend(Triple(M.getTargetTriple()))
                                ->FromClang.PassesVariadicAsIntegers;
    for (const Use &Each : drop_begin(Call.args(), Own->getNumParams())) {
      Type *Ty = Each->getType();
      if (Ty->isScalableTy() || !Ty->isSingleValueType() ||
          (AsIntegers &&
           (Ty->isVectorTy() || (!Ty->isPointerTy() && widthOf(Ty) > Word))))
        break;
      Parameters.push_back(AsIntegers && Ty->isFloatingPointTy()
                               ? Type::getIntNTy(M.getContext(), widthOf(Ty))
                               : Ty);
    }
    return FunctionType::get(Own->getReturnType(), Parameters, Own->isVarArg());
  }
  Value *variable(Type *Ty, const Twine &Name) {
    const TypeSize Size = M.getDataLayout().getTypeAllocSize(Ty);
    auto *Global = new GlobalVariable(
        M,
        ArrayType::get(B.getInt8Ty(), Size.getKnownMinValue() *
                                          (Size.isScalable() ? MaxVScale : 1)),
        false, GlobalValue::ExternalLinkage, nullptr, Name);
    Global->setAlignment(SlotAlignment);
    Global->setDSOLocal(true);
    return Global;
  }

  CallInst &Call;
  const Flags &Config;
  Module &M;
  unsigned MaxVScale;
  IRBuilder<> B;
};

} // namespace

absl::Status makeSelfContained(Program &P, unsigned MaxVScale) {
  Module &M = P.module();
  SmallVector<CallInst *> Unanswered;
  for (Function &F : M) {
    if (F.isIntrinsic())
      continue;
    RETURN_IF_ERROR(dropPromises(P, F));
    F.setPersonalityFn(nullptr);
    F.setSection("");
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getCalledFunction() &&
          Call->getCalledFunction()->isDeclaration() &&
          !Call->getCalledFunction()->isIntrinsic())
        Unanswered.push_back(Call);
  }
  for (CallInst *Call : Unanswered) {
    RETURN_IF_ERROR(checkWithinLimits(*Call->getFunction()));
    StandIn(*Call, P.Config, MaxVScale).define();
  }
  dropUnusedDeclarations(M);

  static const RE2 Unusual(R"(\W)");
  unsigned Number = 0;
  for (GlobalObject &Each : M.global_objects()) {
    if (Each.isThreadLocal() ||
        !(isa<Function>(Each) || Each.getValueType()->isSized()))
      return declined(Cause::UnusualGlobal);
    if (!Each.getName().starts_with("llvm.") &&
        !(Each.isDeclaration() && Each.getName() == HostileRoutine))
      Each.setName(formatv("lanefuzz{0}_{1}", Number++,
                           replaceAll(Each.getName().str(), Unusual, "_")));
    if (!Each.isDeclaration())
      Each.setDSOLocal(true);
  }
  return absl::OkStatus();
}

} // namespace lanefuzz
