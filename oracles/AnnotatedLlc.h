// An llc whose failures are named as well as those of the linked LLVM.

#ifndef LANEFUZZ_ORACLES_ANNOTATEDLLC_H
#define LANEFUZZ_ORACLES_ANNOTATEDLLC_H

#include "sandbox/Compiler.h"

namespace lanefuzz {

/// Where the linked LLVM fails in the same way, its frames and the notes of its
/// probe are added to what llc printed.
class AnnotatedLlc : public Compiler {
public:
  AnnotatedLlc(std::shared_ptr<Compiler> Llc, Compiler &Linked)
      : Compiler(Llc->identity()), Llc(std::move(Llc)), Linked(Linked) {}

  CompileResult compile(const Input &In,
                        const CompileOptions &Options) override;
  void startAfresh() override { Linked.startAfresh(); }

private:
  std::shared_ptr<Compiler> Llc;
  Compiler &Linked;
};

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_ANNOTATEDLLC_H
