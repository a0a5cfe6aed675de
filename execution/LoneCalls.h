// Gives the meaning of a target intrinsic, by running a call of it alone.

#ifndef LANEFUZZ_EXECUTION_LONECALLS_H
#define LANEFUZZ_EXECUTION_LONECALLS_H

#include "execution/emulator/EmulatorPool.h"
#include "execution/emulator/Loader.h"
#include "execution/reference/TargetCalls.h"

namespace lanefuzz {

/// What running code needs, and keeps from one program to the next.
struct Workshop {
  struct LoneCall;

  EmulatorPool Pool;
  Loader Code;
  llvm::StringMap<std::shared_ptr<LoneCall>> LoneCalls;
};

class LoneCalls : public CallOracle {
public:
  /// For calls in \p Subject, which is run on \p Chip.
  LoneCalls(const Program &Subject, const Hardware &Chip, Compiler &Tested,
            Workshop &Shop)
      : Subject(Subject), Chip(Chip), Tested(Tested), Shop(Shop) {}

  MaybeLanes run(const llvm::CallBase &Call, llvm::ArrayRef<Lanes> Operands,
                 unsigned VScale, Window *Behind, MachineState *State) override;

  /// Whether a call in the subject is an illegal instruction by itself, in \p
  /// Mode.
  bool hasIllegalCall(unsigned Bits, uint32_t Mode);
  /// Whether a meaning has come from the compiler's own lowering.
  bool hasAskedCompiler() const;
  bool wasUsed() const { return !ByCall.empty(); }
  /// Why a call could not be run, if one could not.
  absl::Status problem() const;

private:
  std::shared_ptr<Workshop::LoneCall> prepare(const llvm::CallBase &Call,
                                              llvm::ArrayRef<bool> IsFixed,
                                              const GuestSymbols &Guest);
  /// Null if it cannot be had.
  const Workshop::LoneCall *find(const llvm::CallBase &Call,
                                 const GuestSymbols &Guest);

  const Program &Subject;
  const Hardware &Chip;
  Compiler &Tested;
  Workshop &Shop;
  llvm::DenseMap<const llvm::CallBase *, std::shared_ptr<Workshop::LoneCall>>
      ByCall;
  absl::Status Problem;
  unsigned Illegal = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_LONECALLS_H
