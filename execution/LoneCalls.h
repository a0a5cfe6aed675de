// Gives the meaning of a target intrinsic, by running a call of it alone at
// -O0.

#ifndef LANEFUZZ_EXECUTION_LONECALLS_H
#define LANEFUZZ_EXECUTION_LONECALLS_H

#include "execution/EmulatorPool.h"
#include "execution/Loader.h"
#include "execution/Subject.h"

namespace lanefuzz {

class LoneCalls : public CallOracle {
public:
  struct Built;
  /// The calls that have been compiled, for many programs to share.
  using Cache = llvm::StringMap<std::shared_ptr<Built>>;

  /// For calls in \p Subject, which is run on \p Chip.
  LoneCalls(const Program &Subject, const Hardware &Chip, Compiler &Tested,
            EmulatorPool &Pool, Loader &Code, Cache &Compiled)
      : Subject(Subject), Chip(Chip), Tested(Tested), Pool(Pool), Code(Code),
        Compiled(Compiled) {}

  Outcome run(const llvm::CallBase &Call, llvm::ArrayRef<Lanes> Operands,
              unsigned VScale, Window *Behind) override;

  bool wasUsed() const { return !ByCall.empty(); }
  /// Why a call could not be run, if one could not.
  absl::Status problem() const {
    return Problem.ok() && Illegal
               ? failure("instruction that the emulator may lack")
               : Problem;
  }

private:
  std::shared_ptr<Built> build(const llvm::CallBase &Call,
                               const GuestSymbols &Guest);

  const Program &Subject;
  const Hardware &Chip;
  Compiler &Tested;
  EmulatorPool &Pool;
  Loader &Code;
  Cache &Compiled;
  llvm::DenseMap<const llvm::CallBase *, std::shared_ptr<Built>> ByCall;
  absl::Status Problem;
  unsigned Illegal = 0;
};

} // namespace lanefuzz

#endif
