#include "support/Parallel.h"

#include "support/Children.h"
#include "support/Process.h"
#include "support/Shared.h"
#include "support/Status.h"

#include <atomic>

using namespace llvm;

namespace lanefuzz {

namespace {

struct Progress {
  std::atomic<size_t> Next;
  /// The item that each child works on.
  std::array<size_t, 1024> Current;
};

} // namespace

constexpr char Message = 'm', Error = 'e';

absl::Status ParallelWork::run() const {
  const Shared<Progress> State;
  Children Pool;
  auto Start = [&](size_t Slot) {
    Pool.start(Slot, [&] {
      size_t &Item = State->Current[Slot] = State->Next++;
      const Task Work =
          MakeTask([&](StringRef Text) { Pool.post(Message, Text); });
      for (; Item < Items && !stopRequested(); Item = State->Next++)
        if (const absl::Status Done = Work(Item); !Done.ok()) {
          Pool.post(Error, messageOf(Done));
          State->Next = Items;
        }
      return 0;
    });
  };
  for (size_t Slot = 0;
       Slot < std::min({size_t{Jobs}, Items, State->Current.size()}); ++Slot)
    Start(Slot);

  absl::Status Outcome;
  while (!Pool.empty()) {
    if (stopRequested())
      Pool.stopAll();
    const auto [Messages, Ends] = Pool.receive(absl::Milliseconds(10));
    for (const auto &[Kind, Text] : Messages)
      if (Kind == Error)
        Outcome.Update(failure(Text));
      else if (OnMessage)
        OnMessage(Text);
    for (const auto &[Slot, Status] : Ends)
      if (Status != 0 && State->Current[Slot] < Items && !stopRequested()) {
        if (OnDeath)
          OnDeath(State->Current[Slot]);
        Start(Slot);
      }
    if (OnProgress)
      OnProgress(std::min(State->Next.load(), Items));
  }
  return Outcome;
}

} // namespace lanefuzz
