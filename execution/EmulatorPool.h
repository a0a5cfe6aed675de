// The emulators that are running, and code made ready for them.

#ifndef LANEFUZZ_EXECUTION_EMULATORPOOL_H
#define LANEFUZZ_EXECUTION_EMULATORPOOL_H

#include "execution/Hardware.h"
#include "execution/Harness.h"
#include "execution/Runner.h"
#include "sandbox/Compiler.h"

#include <map>
#include <set>

namespace lanefuzz {

class EmulatorPool {
public:
  /// \p Command is the user's emulator, or empty for qemu-user.
  explicit EmulatorPool(std::string Command) : Command(std::move(Command)) {}

  /// Starts it if need be. The pointer lasts until the next call. \p Rank 1 is
  /// the second best emulator of this machine.
  absl::StatusOr<Runner *> get(const llvm::Triple &Triple, unsigned Bits,
                               unsigned Rank = 0);

  /// Ends each emulator in which code may have damaged the guest. False if
  /// there was none.
  bool dropDamaged();

private:
  std::string Command;
  std::set<llvm::Triple::ArchType> HasWorked;
  std::map<std::tuple<llvm::Triple::ArchType, unsigned, unsigned>,
           absl::StatusOr<std::unique_ptr<Runner>>>
      Runners;
};

struct LoadableCode {
  Image Code;
  bool UsesHelpers = false;
  std::string Log;
};

/// Compiles \p Harnessed, which is from \p Calls, and links it for \p Guest.
absl::StatusOr<LoadableCode>
compileForGuest(const Program &Harnessed, const Harness &Calls,
                Compiler &Tested, const GuestSymbols &Guest, unsigned Mode);

} // namespace lanefuzz

#endif
