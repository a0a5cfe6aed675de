#include "oracles/Optimizer.h"

#include "oracles/Judge.h"

using namespace llvm;

namespace lanefuzz {

constexpr CompileOptions Vectorizing = {.KeepOutput = true, .Vectorize = true};

absl::StatusOr<Program> vectorized(const Toolchain &Tools,
                                   const Program &Scalar) {
  const CompileResult Result =
      Tools.Tested.compile(Scalar.toInput(), Vectorizing);
  if (Result.Interrupted)
    return absl::CancelledError();
  return Result.Succeeded ? Program::parse({Scalar.Config, Result.Output})
                          : failure(Result.Log);
}

namespace {

/// Vectorizes, and then compiles with further flags.
class VectorizingCompiler : public Compiler {
public:
  VectorizingCompiler(Compiler &Linked, StringRef Backend)
      : Compiler(Linked.identity()), Linked(Linked),
        Backend(Flags::fromString(Backend)) {}

  CompileResult compile(const Input &In,
                        const CompileOptions &Options) override {
    const CompileResult Changed = Linked.compile(In, Vectorizing);
    return Changed.Succeeded
               ? Linked.compile(
                     {In.Config.overriddenBy(Backend), Changed.Output}, Options)
               : Changed;
  }

private:
  Compiler &Linked;
  Flags Backend;
};

} // namespace

std::string findOptimizerFault(const Toolchain &Tools, const Program &Scalar) {
  auto Run = [&](StringRef Backend) {
    VectorizingCompiler Both(Tools.Tested, Backend);
    return judgeExecution(Tools.testing(Both), Scalar, {CallPlan::FewSets});
  };
  const Diagnosis Found = Run("");
  if (!Found.isFinding() ||
      !Run("-O0 -global-isel=0 -fast-isel=0").isFinding() ||
      judgeExecution(Tools, Scalar).isFinding())
    return "";
  // The vector form gets other arguments, and a fault of the backend may need
  // rare ones.
  constexpr unsigned Sets = 1000;
  const absl::StatusOr<Program> Vector = vectorized(Tools, Scalar);
  const Diagnosis Alone =
      Vector.ok() ? judgeExecution(Tools, *Vector, {Sets}) : Found;
  return Alone.isFinding() || Alone.declined() ? "" : Found.Log;
}

} // namespace lanefuzz
