#include "fuzzers/aim/Neighbours.h"

#include "ir/FunctionEditor.h"
#include "ir/IntrinsicSignature.h"
#include "ir/MainOperations.h"
#include "ir/OperationNames.h"
#include "ir/Retype.h"
#include "oracles/Judge.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "support/VectorTypes.h"
#include "targets/Backend.h"
#include "targets/Configurations.h"
#include "triage/Title.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

namespace {

class Neighbourhood {
public:
  Neighbourhood(const Program &Centre, const Toolchain &Tools)
      : Centre(Centre), Tools(Tools), Main(mainTypeOf(Centre)) {}

  std::vector<Neighbour> run() {
    add("itself", nameOf(Main), Centre.toInput());
    varyTypes();
    varyOperations();
    varyConstants();
    varyUsers();
    varyFlags();
    return std::move(Found);
  }

private:
  bool add(const char *Kind, const std::string &Change, const Input &In) {
    if (stopRequested() || !Seen.insert(In.encode()).second)
      return false;
    const absl::StatusOr<Program> P = Program::parse(In);
    if (!P.ok())
      return false;
    Effort Wanted = Effort::full(Tools);
    if (Wanted.Calls)
      Wanted.Calls->Sets = CallPlan::FewSets;
    Diagnosis Verdict = judge(Tools, *P, Wanted);
    if (!Verdict.isFinding() && !Verdict.passed())
      return false;
    Found.push_back({Kind, Change, In, std::move(Verdict)});
    return true;
  }

  /// \p Edit gets a copy of the first function.
  void change(const char *Kind, const std::string &Change,
              function_ref<bool(Function &)> Edit) {
    const Program Copy = Centre.clone();
    const auto F = find_if(Copy.module(), [](const Function &Each) {
      return !Each.isDeclaration();
    });
    if (F != Copy.module().end() && F->use_empty() && Edit(*F) &&
        Copy.verify().ok())
      add(Kind, Change, Copy.toInput());
  }

  void varyTypes() {
    LLVMContext &Context = Centre.context();
    if (Main->isVectorTy())
      for (const bool Scalable : {Main->isScalableTy(), !Main->isScalableTy()})
        for (const unsigned Lanes : {1, 2, 3, 4, 8, 16, 32})
          change(
              "lanes",
              nameOf(VectorType::get(Main->getScalarType(), Lanes, Scalable)),
              [&](Function &F) {
                return (Lanes != lanesOf(Main) ||
                        Scalable != Main->isScalableTy()) &&
                       changeLanes(F, [&](ElementCount Old) {
                         return ElementCount::get(
                             std::max(1U, Old.getKnownMinValue() * Lanes /
                                              lanesOf(Main)),
                             Scalable);
                       });
              });
    SmallVector<Type *> Elements = {
        Type::getHalfTy(Context), Type::getBFloatTy(Context),
        Type::getFloatTy(Context), Type::getDoubleTy(Context),
        Type::getFP128Ty(Context)};
    if (!Main->isFPOrFPVectorTy())
      Elements = map_to_vector(std::array{1, 7, 8, 16, 32, 64, 128},
                               [&](unsigned Bits) -> Type * {
                                 return Type::getIntNTy(Context, Bits);
                               });
    for (Type *Element : Elements)
      change("element", nameOf(Element), [&](Function &F) {
        return Element != Main->getScalarType() &&
               changeElement(F, Main->getScalarType(), Element);
      });
  }

  /// A sibling is an operation with a like name that takes the same operands.
  void varyOperations() {
    constexpr unsigned MaxTried = 60, MaxSiblings = 10;
    const std::vector<const Instruction *> Leading = mainOperations(Centre);
    if (Leading.empty())
      return;
    const StringRef Own = fullNameOf(*Leading.front());
    std::vector<StringRef> Names = allOperationNames();
    erase_if(Names, [&](StringRef Name) {
      return Name == Own || Name.contains('.') != Own.contains('.') ||
             (Own.contains('.') &&
              Name.rsplit('.').first != Own.rsplit('.').first);
    });
    stable_sort(Names, [&](StringRef L, StringRef R) {
      return Own.edit_distance(L) < Own.edit_distance(R);
    });
    const RE2 Use("(@|= )" + RE2::QuoteMeta(Own.str()) + "\\b");
    const std::string Text = Centre.toText();
    unsigned Siblings = 0;
    for (const StringRef Name : ArrayRef(Names).take_front(MaxTried))
      if (Siblings < MaxSiblings)
        if (const absl::StatusOr<Program> Other = readInput(
                Tools, {Centre.Config,
                        replaceAll(Text, Use, ("\\1" + Name).str().c_str())});
            Other.ok())
          Siblings += add("operation", Name.str(), Other->toInput());
  }

  void varyConstants() {
    for (const unsigned Operand : {0, 1})
      for (const int Number : {0, 1, -1, 2})
        change("constant",
               "operand " + std::to_string(Operand) + " is " +
                   std::to_string(Number),
               [&](Function &F) {
                 for (Instruction &I : instructions(F))
                   if (!I.isTerminator() && !isa<PHINode>(I) &&
                       Operand < I.getNumOperands() &&
                       I.getOperand(Operand)->getType() == Main &&
                       !Main->isPtrOrPtrVectorTy() &&
                       acceptsAnyValue(I.getOperandUse(Operand))) {
                     I.setOperand(
                         Operand,
                         Main->isFPOrFPVectorTy()
                             ? ConstantFP::get(Main, Number)
                             : ConstantInt::get(
                                   Main, APInt(64, Number, true)
                                             .sextOrTrunc(bitsOf(Main))));
                     return true;
                   }
                 return false;
               });
  }

  /// Most combines ask whether a value has one use.
  void varyUsers() {
    constexpr unsigned MaxValues = 6;
    for (const unsigned Place : seq(MaxValues))
      change("users", "value " + std::to_string(Place + 1) + " is stored too",
             [&](Function &F) {
               auto Values = make_filter_range(F.front(), [](Instruction &I) {
                 return I.getType()->isVectorTy() && !I.isTerminator();
               });
               if (!hasNItemsOrMore(Values, Place + 1))
                 return false;
               FunctionEditor Editor(F);
               IRBuilder<> B(F.front().getTerminator());
               B.CreateStore(&*std::next(Values.begin(), Place),
                             Editor.addArgument(B.getPtrTy()));
               Editor.finish(/*KeepUnusedArguments=*/true);
               return true;
             });
  }

  void varyFlags() {
    Input In = Centre.toInput();
    for (const char *Option :
         {"-O0", "-O1", "-O3", "-global-isel -global-isel-abort=0"}) {
      In.Config = Centre.Config.overriddenBy(Flags::fromString(Option));
      add("flags", Option, In);
    }
    for (const TargetFamily *Family : families(/*OnlyDefault=*/true))
      if (const absl::StatusOr<Program> Moved =
              readInput(Tools, {baseConfig(*Family), In.Ir});
          Moved.ok())
        add("target", Family->Name.str(), Moved->toInput());
  }

  const Program &Centre;
  const Toolchain &Tools;
  Type *Main;
  StringSet<> Seen;
  std::vector<Neighbour> Found;
};

} // namespace

std::vector<Neighbour> neighboursOf(const Program &Centre,
                                    const Toolchain &Tools) {
  return Neighbourhood(Centre, Tools).run();
}

} // namespace lanefuzz
