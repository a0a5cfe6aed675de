#include "codegen/Vectorizers.h"

#include "compat/Passes.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<std::string> runVectorizers(Program &P, TargetMachine &Machine) {
  {
    LoopAnalysisManager Loops;
    FunctionAnalysisManager Functions;
    CGSCCAnalysisManager Components;
    ModuleAnalysisManager Modules;
    PassBuilder Builder = compat::createPassBuilder(P.context(), Machine);
    Builder.registerModuleAnalyses(Modules);
    Builder.registerCGSCCAnalyses(Components);
    Builder.registerFunctionAnalyses(Functions);
    Builder.registerLoopAnalyses(Loops);
    Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
    ModulePassManager Passes;
    if (Error Failed = Builder.parsePassPipeline(Passes, VectorizerPasses))
      return failure(toString(std::move(Failed)));
    Passes.run(P.module(), Modules);
  }
  RETURN_IF_ERROR(P.verify());
  return P.toInput().Ir;
}

} // namespace lanefuzz
