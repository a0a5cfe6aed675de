// Writes the calls of target intrinsics with the functions of the target's
// header. Clang is asked which of the candidates gives each call.

#ifndef LANEFUZZ_TRIAGE_REACH_CINTRINSICS_H
#define LANEFUZZ_TRIAGE_REACH_CINTRINSICS_H

#include "oracles/Toolchain.h"
#include "triage/reach/CPrototypes.h"

namespace lanefuzz {

class CIntrinsics {
public:
  /// \p P has one function, which clang compiles with \p Options.
  CIntrinsics(const Program &P, const Clang &Frontend,
              std::vector<std::string> Options, const Toolchain &Tools);

  /// The lines that include the headers which \p P needs.
  static std::string includesFor(const Program &P);

  /// An expression of the type that \p Types gives the call. \p NameOf gives
  /// the same for an argument.
  std::string
  write(const llvm::CallBase &Call, CTypes &Types,
        llvm::function_ref<std::string(const llvm::Value *)> NameOf) const;

private:
  llvm::DenseMap<const llvm::CallBase *, Prototype> Chosen;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REACH_CINTRINSICS_H
