// Makes a function and its harness ready for the guest.

#ifndef LANEFUZZ_EXECUTION_LOADER_H
#define LANEFUZZ_EXECUTION_LOADER_H

#include "execution/Harness.h"
#include "execution/Runner.h"
#include "sandbox/Compiler.h"

namespace lanefuzz {

struct LoadableCode {
  /// Its entry is that of the harness.
  Image Code;
  /// The address of the function, in the guest's form.
  std::string Callee;
  /// Where its block lies.
  uint64_t Base = 0;
  /// The functions of the guest's library that it calls.
  std::vector<std::string> Helpers;
  /// What the compile of the function printed, and did.
  std::string Log;
  std::vector<uint32_t> Features;

  /// Calls it on \p Block.
  Ending run(Runner &Emulator, std::string &Block, unsigned Mode) const;
};

/// The cause for a function that fails to compile once it stands alone.
constexpr llvm::StringLiteral DoesNotCompile = "it does not compile by itself";

/// The harness is compiled apart, once for each interface.
class Loader {
public:
  struct Request {
    const Harness &Calls;
    llvm::RoundingMode Rounding;
    /// The bits of CallMode.
    unsigned Mode;
    CompileOptions Options = {};
    /// Compile the harness without optimization, in case it is what goes wrong.
    bool PlainHarness = false;
  };

  absl::StatusOr<LoadableCode> load(const Request &Wanted, Compiler &Tested,
                                    const GuestSymbols &Guest);

private:
  llvm::StringMap<absl::StatusOr<Image>> Harnesses;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_LOADER_H
