// Makes functions and their harnesses ready for the guest.

#ifndef LANEFUZZ_EXECUTION_EMULATOR_LOADER_H
#define LANEFUZZ_EXECUTION_EMULATOR_LOADER_H

#include "execution/emulator/Inspection.h"
#include "execution/emulator/Runner.h"
#include "execution/harness/Harness.h"
#include "sandbox/Compiler.h"

namespace lanefuzz {

struct LoadableCode {
  /// A call on \p Block, in the state that \p Setup gives.
  Invocation invoke(GuestCall Setup, llvm::StringRef Block) const;

  /// Linked code, which other functions may share, and where in it to start.
  struct Part {
    std::shared_ptr<const Image> Code;
    uint64_t Entry = 0;
  };
  Part Caller, Callee;
  /// Where its block lies.
  uint64_t Base = 0;
  /// The functions of the guest's library that its image calls.
  std::vector<std::string> Helpers;
  std::optional<ForbiddenInstruction> Forbidden;
  /// What the compile of the function printed, and did.
  std::string Log;
  std::vector<uint32_t> Features;
};

/// Compiles many functions as one module, since most of a small compile is
/// spent on the module. Harnesses are compiled apart, once for each interface.
class Loader {
public:
  enum class Caller : uint8_t {
    Usual,
    /// Without optimization, in case the harness is what goes wrong.
    Unoptimized,
    /// The same, with SelectionDAG whatever selects the function.
    Plainest
  };

  struct Request {
    const Harness &Calls;
    /// Whether it may call helpers that take floats in the default ABI.
    bool HasFloatAbi;
  };

  /// The subjects share their flags and their context. An error is from
  /// declined().
  std::vector<absl::StatusOr<LoadableCode>>
  load(llvm::ArrayRef<Request> Wanted, Compiler &Tested,
       const GuestSymbols &Guest, const CompileOptions &Options = {},
       Caller Kind = Caller::Usual);

private:
  /// A range of the guest's code buffer that is filled from its start, over and
  /// over. An emulator has to forget what it knew of each page that is written.
  struct Arena {
    uint64_t Begin, End, Alignment, Next = Begin;
    /// Starts again if less than half is left, and says so.
    bool makeRoom();
  };
  class Builder;

  Arena ForHarnesses = {GuestPage, GuestCodeBytes / 4, 16},
        ForSubjects = {GuestCodeBytes / 4, GuestCodeBytes, GuestPage};
  llvm::StringMap<absl::StatusOr<LoadableCode::Part>> Harnesses;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_EMULATOR_LOADER_H
