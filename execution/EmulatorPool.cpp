#include "execution/EmulatorPool.h"

#include "execution/Emulators.h"
#include "support/Process.h"
#include "targets/Guest.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<Runner *> EmulatorPool::get(const Triple &Triple, unsigned Bits,
                                           unsigned Rank) {
  const auto [Entry, IsNew] =
      Runners.try_emplace({Triple.getArch(), Bits, Rank});
  if (IsNew || (Entry->second.ok() && (*Entry->second)->hasFailed())) {
    std::vector<std::string> Commands = {Command};
    if (Command.empty()) {
      Commands = findQemus(Triple);
      transform(Commands, Commands.begin(), shellQuoted);
      Commands.resize(std::max<size_t>(Commands.size(), 1), "qemu-{arch}");
    }
    Entry->second = Rank < Commands.size()
                        ? Runner::start(Triple, Bits, Commands[Rank])
                        : failure("there is only one");
  }
  absl::Status Started = about("no emulator", Entry->second.status());
  if (Started.ok()) {
    HasWorked.insert(Triple.getArch());
    return Entry->second->get();
  }
  // One that has worked before may only have been killed.
  if (Rank == 0 && HasWorked.contains(Triple.getArch()))
    Runners.erase(Entry);
  return Started;
}

bool EmulatorPool::dropDamaged() {
  return std::erase_if(Runners, [](const auto &Each) {
           return Each.second.ok() && (*Each.second)->mayBeDamaged();
         }) > 0;
}

absl::StatusOr<LoadableCode>
compileForGuest(const Program &Harnessed, const Harness &Calls,
                Compiler &Tested, const GuestSymbols &Guest, unsigned Mode) {
  const CompileResult Object =
      Tested.compile(Harnessed.toInput(), {.KeepOutput = true});
  if (!Object.Succeeded)
    return failure("harness does not compile: " +
                   StringRef(Object.Log).split('\n').first);
  const StringMap<uint64_t> Variables = Calls.variables();
  bool UsesHelpers = false;
  LET_OR_RETURN(Code, link(Object.Output, Harness::EntryName, Guest.CodeAddress,
                           [&](StringRef Name) {
                             if (Variables.contains(Name))
                               return Memory::Base + Variables.lookup(Name);
                             UsesHelpers = true;
                             return Guest.IntegerHelpers.lookup(Name) |
                                    (Mode & FloatAbiMode
                                         ? Guest.FloatHelpers.lookup(Name)
                                         : 0);
                           }));
  return LoadableCode{std::move(Code), UsesHelpers, Object.Log};
}

} // namespace lanefuzz
