// What a call of a target intrinsic means. A few have a row of the reference.
// For the rest, the call alone at -O0 gives the lanes that the intrinsic
// defines.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_TARGETCALLS_H
#define LANEFUZZ_EXECUTION_REFERENCE_TARGETCALLS_H

#include "execution/reference/Semantics.h"
#include "llvm/IR/InstrTypes.h"

namespace lanefuzz {

/// Runs calls of target intrinsics alone.
class CallOracle {
public:
  /// The memory behind the pointer of a call.
  struct Window {
    std::string Bytes;
    size_t PointerOffset;
    /// Moves the window, and changes every byte around it.
    bool IsElsewhere = false;
  };

  virtual ~CallOracle() = default;

  /// The bits that \p Call gives for the bits of \p Operands. It may change
  /// \p Behind, which is null unless it has a pointer, and \p State, which is
  /// null
  /// unless it uses that. Nothing if it traps,
  /// writes elsewhere, or cannot be run.
  virtual MaybeLanes run(const llvm::CallBase &Call,
                         llvm::ArrayRef<Lanes> Operands, unsigned VScale,
                         Window *Behind, MachineState *State) = 0;
};

/// Whether \p F is an intrinsic that reads or sets FPMR.
bool usesFp8Mode(const llvm::Function &F);

bool isRunnableTargetCall(const llvm::CallBase &Call);

/// \p Oracle may be null, which leaves most calls undefined.
MaybeLanes runTargetCall(const Step &S, CallOracle *Oracle);

} // namespace lanefuzz

#endif
