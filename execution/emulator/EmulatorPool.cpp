#include "execution/emulator/EmulatorPool.h"

#include "execution/emulator/Emulators.h"
#include "store/Cause.h"
#include "support/Process.h"
#include "targets/Guest.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<Runner *> EmulatorPool::get(const Machine &Target, unsigned Bits,
                                           unsigned Rank) {
  const Triple &Triple = Target.triple();
  const std::vector<StringRef> Options =
      Target.backend().Emulator.OptionsFor(Target, Bits);
  const auto [Entry, IsNew] =
      Runners.try_emplace({Triple.getArch(), Bits, Rank, Options.front()});
  if (IsNew || (Entry->second.ok() && (*Entry->second)->hasFailed())) {
    std::vector<std::string> Commands = {Command};
    if (Command.empty()) {
      Commands = findQemus(Triple);
      transform(Commands, Commands.begin(), shellQuoted);
      Commands.resize(std::max<size_t>(Commands.size(), 1), "qemu-{arch}");
    }
    Entry->second = Rank < Commands.size()
                        ? Runner::start(Triple, Bits, Commands[Rank], Options)
                        : failure("there is only one");
  }
  if (Entry->second.ok()) {
    HasWorked.insert(Triple.getArch());
    return Entry->second->get();
  }
  absl::Status Started =
      declined(Cause::NoEmulator, messageOf(Entry->second.status()));
  // One that has worked before may only have been killed.
  if (stopRequested() || (Rank == 0 && HasWorked.contains(Triple.getArch())))
    Runners.erase(Entry);
  return Started;
}

bool EmulatorPool::dropDamaged() {
  // Those for a second opinion are needed in bursts, while a program is
  // reduced.
  constexpr ptrdiff_t MaxSecond = 2;
  auto IsSecond = [](const auto &Each) {
    return std::get<2>(Each.first) > 0 && Each.second.ok();
  };
  if (count_if(Runners, IsSecond) > MaxSecond)
    std::erase_if(Runners, IsSecond);
  return std::erase_if(Runners, [](const auto &Each) {
           return Each.second.ok() && (*Each.second)->mayBeDamaged();
         }) > 0;
}

} // namespace lanefuzz
