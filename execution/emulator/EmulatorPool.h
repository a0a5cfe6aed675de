// The emulators that are running.

#ifndef LANEFUZZ_EXECUTION_EMULATOR_EMULATORPOOL_H
#define LANEFUZZ_EXECUTION_EMULATOR_EMULATORPOOL_H

#include "execution/emulator/Runner.h"
#include "targets/Machine.h"

#include <map>
#include <set>

namespace lanefuzz {

class EmulatorPool {
public:
  /// \p Command is the user's emulator, or empty for qemu-user.
  explicit EmulatorPool(std::string Command) : Command(std::move(Command)) {}

  /// Starts it if need be. The pointer lasts until the next call. \p Rank 1 is
  /// the second best emulator of this machine.
  absl::StatusOr<Runner *> get(const Machine &Target, unsigned Bits,
                               unsigned Rank = 0);
  const std::string &command() const { return Command; }

  /// Ends each emulator in which code may have damaged the guest. False if
  /// there was none.
  bool dropDamaged();

private:
  void dropIdle();

  std::string Command;
  std::set<llvm::Triple::ArchType> HasWorked;
  struct Slot {
    absl::StatusOr<std::unique_ptr<Runner>> Started;
    uint64_t LastUse = 0;
  };
  uint64_t Uses = 0;
  std::map<
      std::tuple<llvm::Triple::ArchType, unsigned, unsigned, llvm::StringRef>,
      Slot>
      Runners;
};

} // namespace lanefuzz

#endif
