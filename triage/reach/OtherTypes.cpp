#include "triage/reach/OtherTypes.h"

#include "ir/IntrinsicSignature.h"
#include "ir/MainOperations.h"
#include "ir/Retype.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "triage/Title.h"

using namespace llvm;

namespace lanefuzz {

/// Nothing if \p Change fails, or leaves a program that is not valid.
static std::optional<Program> changed(const Program &P,
                                      function_ref<bool(Function &)> Change) {
  Program Copy = P.clone();
  Function &Body = *firstBodyOf(Copy);
  return Body.use_empty() && Change(Body) && Copy.verify().ok()
             ? std::optional(std::move(Copy))
             : std::nullopt;
}

static std::optional<Program> withOtherElement(const Program &P, Type *From,
                                               Type *To) {
  if (From == To)
    return P.clone();
  if (std::optional<Program> Other =
          changed(P, [&](Function &F) { return changeElement(F, From, To); }))
    return Other;
  // A length or an index may have the type of the elements by chance.
  return changed(P, [&](Function &F) {
    return retype(F, [&](Type *Ty) {
      return Ty->isVectorTy() && Ty->getScalarType() == From
                 ? Ty->getWithNewType(To)
                 : Ty;
    });
  });
}

std::optional<Program> retyped(const Program &P, Type *Element,
                               ElementCount Lanes) {
  Type *Main = mainTypeOf(P);
  std::optional<Program> Other =
      withOtherElement(P, Main->getScalarType(), Element);
  if (Other && Main->isVectorTy())
    Other = changed(*Other, [&](Function &F) {
      return changeLanes(F, [&](ElementCount Old) {
        return ElementCount::get(
            std::max(1U, Old.getKnownMinValue() * Lanes.getKnownMinValue() /
                             lanesOf(Main)),
            Old.isScalable() && Lanes.isScalable());
      });
    });
  if (Other && any_of(Other->module(), [&](const Function &F) {
        return !F.isDeclaration() &&
               findUnsupportedType(F, Machine::of(P.Config, &F));
      }))
    return std::nullopt;
  return Other;
}

std::optional<Program> withWiderFloats(const Program &P) {
  return changed(P, [](Function &F) {
    return retype(F, [](Type *Ty) {
      Type *Element = Ty->getScalarType();
      if (!Element->is16bitFPTy() && !Element->isFloatTy())
        return Ty;
      return Ty->getWithNewType(Element->isFloatTy()
                                    ? Type::getDoubleTy(Ty->getContext())
                                    : Type::getFloatTy(Ty->getContext()));
    });
  });
}

SmallVector<Type *> kinOf(Type *Element) {
  LLVMContext &Context = Element->getContext();
  if (Element->isFloatingPointTy())
    return {Type::getFloatTy(Context), Type::getDoubleTy(Context),
            Type::getHalfTy(Context)};
  return {Type::getInt32Ty(Context), Type::getInt8Ty(Context),
          Type::getInt64Ty(Context), Type::getInt16Ty(Context)};
}

} // namespace lanefuzz
