// The formats of llvm.convert.to.arbitrary.fp that LLVM's backends lower.

#ifndef LANEFUZZ_IR_SMALLFLOATS_H
#define LANEFUZZ_IR_SMALLFLOATS_H

#include "llvm/ADT/APFloat.h"

namespace lanefuzz {

struct SmallFloat {
  llvm::StringLiteral Name;
  const llvm::fltSemantics &(*Format)();
};

constexpr SmallFloat SmallFloats[] = {
    {"Float8E5M2", llvm::APFloat::Float8E5M2},
    {"Float8E4M3FN", llvm::APFloat::Float8E4M3FN},
    {"Float6E3M2FN", llvm::APFloat::Float6E3M2FN},
    {"Float6E2M3FN", llvm::APFloat::Float6E2M3FN},
    {"Float4E2M1FN", llvm::APFloat::Float4E2M1FN}};

} // namespace lanefuzz

#endif // LANEFUZZ_IR_SMALLFLOATS_H
