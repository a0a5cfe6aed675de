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
  Entry->second.LastUse = ++Uses;
  if (IsNew)
    dropIdle();
  if (IsNew ||
      (Entry->second.Started.ok() && (*Entry->second.Started)->hasFailed())) {
    std::vector<std::string> Commands = {Command};
    if (Command.empty()) {
      Commands = findQemus(Triple);
      transform(Commands, Commands.begin(), shellQuoted);
      Commands.resize(std::max<size_t>(Commands.size(), 1), "qemu-{arch}");
    }
    Entry->second.Started =
        Rank < Commands.size()
            ? Runner::start(Triple, Bits, Commands[Rank], Options)
            : failure("there is only one");
  }
  if (Entry->second.Started.ok()) {
    HasWorked.insert(Triple.getArch());
    return Entry->second.Started->get();
  }
  absl::Status Started =
      declined(Cause::NoEmulator, messageOf(Entry->second.Started.status()));
  // One that has worked before may only have been killed.
  if (stopRequested() || (Rank == 0 && HasWorked.contains(Triple.getArch())))
    Runners.erase(Entry);
  return Started;
}

void EmulatorPool::dropIdle() {
  // Each holds about 10 MB.
  constexpr size_t MaxRunning = 24;
  std::vector<uint64_t> Times;
  for (const Slot &Each : make_second_range(Runners))
    if (Each.Started.ok())
      Times.push_back(Each.LastUse);
  sort(Times, std::greater());
  if (Times.size() > MaxRunning)
    std::erase_if(Runners, [&](const auto &Each) {
      return Each.second.Started.ok() &&
             Each.second.LastUse <= Times[MaxRunning];
    });
}

bool EmulatorPool::dropDamaged() {
  return std::erase_if(Runners, [](const auto &Each) {
           return Each.second.Started.ok() &&
                  (*Each.second.Started)->mayBeDamaged();
         }) > 0;
}

} // namespace lanefuzz
