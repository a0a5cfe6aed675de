#include "triage/reach/OtherTypes.h"

#include "ir/IntrinsicSignature.h"
#include "ir/Retype.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "triage/Likeness.h"

using namespace llvm;

namespace lanefuzz {

std::optional<Program> retyped(const Program &P, Type *Element,
                               ElementCount Lanes) {
  Program Copy = P.clone();
  Type *Main = mainTypeOf(P);
  auto Body = [&]() -> Function & {
    return *find_if(Copy.module(),
                    [](const Function &F) { return !F.isDeclaration(); });
  };
  if (!Body().use_empty() ||
      (Element != Main->getScalarType() &&
       !changeElement(Body(), Main->getScalarType(), Element)))
    return std::nullopt;
  if (Main->isVectorTy() && !changeLanes(Body(), [&](ElementCount Old) {
        return ElementCount::get(
            std::max(1U, Old.getKnownMinValue() * Lanes.getKnownMinValue() /
                             lanesOf(Main)),
            Old.isScalable() && Lanes.isScalable());
      }))
    return std::nullopt;
  return Copy.verify().ok() &&
                 !findUnsupportedType(Body(), Machine::of(Copy.Config, &Body()))
             ? std::optional(std::move(Copy))
             : std::nullopt;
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
