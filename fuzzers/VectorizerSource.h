// A source of inputs: what LLVM's vectorizers make of scalar code.

#ifndef LANEFUZZ_FUZZERS_VECTORIZERSOURCE_H
#define LANEFUZZ_FUZZERS_VECTORIZERSOURCE_H

#include "fuzzers/JobContext.h"

namespace lanefuzz {

class VectorizerSource {
public:
  VectorizerSource(const JobContext &Context, const Toolchain &Fast,
                   const Toolchain &Clean)
      : Context(Context), Fast(Fast), Clean(Clean) {}

  /// Nothing if the vectorizers left the code alone, or failed.
  std::optional<Program> next(const Flags &Config, Random &Rng);
  /// Compares the last result with its scalar form, once the backend has been
  /// found right.
  void checkOptimizer();

private:
  /// Keeps the scalar form for `opt`, if it is the first of its \p Kind. That
  /// is no
  /// finding, as llc has no part in it.
  void keep(llvm::StringRef What, llvm::StringRef Kind, llvm::StringRef Log);

  JobContext Context;
  Toolchain Fast, Clean;
  std::optional<Program> Scalar;
};

} // namespace lanefuzz

#endif
