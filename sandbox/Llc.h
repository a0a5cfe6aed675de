// A real llc, of this LLVM or of another.

#ifndef LANEFUZZ_SANDBOX_LLC_H
#define LANEFUZZ_SANDBOX_LLC_H

#include "sandbox/Compiler.h"
#include "llvm/ADT/StringSet.h"

namespace lanefuzz {

/// Inputs are spelt so that its version can read them. One that it still cannot
/// read, or would take for something else, ends as invalid.
class Llc : public Compiler {
public:
  /// Fails if the program is not an llc, or cannot compile a trivial input.
  static absl::StatusOr<std::shared_ptr<Llc>>
  open(const std::string &Path, const CompileLimits &Limits = {});

  /// The linked LLVM must be able to read \p In safely.
  CompileResult compile(const Input &In,
                        const CompileOptions &Options) override;

private:
  Llc(CompilerIdentity Identity, unsigned Major, const CompileLimits &Limits)
      : Compiler(std::move(Identity)), Major(Major), Limits(Limits) {}

  /// An old llc would compile such a call as one to an external function.
  std::string findUnknownIntrinsic(llvm::StringRef Text, const Flags &Config);

  unsigned Major;
  CompileLimits Limits;
  /// The declarations that it has been seen to know.
  llvm::StringSet<> KnownIntrinsics;
};

} // namespace lanefuzz

#endif
