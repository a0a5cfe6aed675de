#include "support/Parallel.h"

#include "support/Process.h"
#include "support/Shared.h"
#include "support/Status.h"

#include "llvm/Support/Errno.h"

#include <atomic>
#include <map>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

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
  std::array<int, 2> Sockets = {};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, Sockets.data()) !=
      0)
    return failure("cannot make a socket: " + sys::StrError());
  const Shared<Progress> State;
  auto Post = [&](char Kind, StringRef Text) {
    const std::string Bytes = Kind + Text.take_front(MaxMessage).str();
    send(Sockets[1], Bytes.data(), Bytes.size(), MSG_NOSIGNAL);
  };
  std::map<pid_t, size_t> Children;
  auto Start = [&](size_t Slot) {
    Children[forkChild([&] {
      size_t &Item = State->Current[Slot] = State->Next++;
      const Task Work = MakeTask([&](StringRef Text) { Post(Message, Text); });
      for (; Item < Items && !stopRequested(); Item = State->Next++)
        if (const absl::Status Done = Work(Item); !Done.ok()) {
          Post(Error, messageOf(Done));
          State->Next = Items;
        }
      return 0;
    })] = Slot;
  };
  for (size_t Slot = 0;
       Slot < std::min({size_t{Jobs}, Items, State->Current.size()}); ++Slot)
    Start(Slot);

  absl::Status Outcome;
  for (std::string Buffer(MaxMessage + 1, '\0'); !Children.empty();) {
    pollfd Watched = {Sockets[0], POLLIN, 0};
    poll(&Watched, 1, 10);
    for (const auto &[Child, Slot] : std::map(Children)) {
      if (stopRequested())
        passStopTo(Child);
      int Status = 0;
      if (waitpid(Child, &Status, WNOHANG) != Child)
        continue;
      Children.erase(Child);
      if (Status != 0 && State->Current[Slot] < Items && !stopRequested()) {
        if (OnDeath)
          OnDeath(State->Current[Slot]);
        Start(Slot);
      }
    }
    for (ssize_t Size = 0; (Size = recv(Sockets[0], Buffer.data(),
                                        Buffer.size(), MSG_DONTWAIT)) > 0;) {
      const StringRef Text = StringRef(Buffer).slice(1, Size);
      if (Buffer.front() == Error)
        Outcome.Update(failure(Text));
      else if (OnMessage)
        OnMessage(Text);
    }
    if (OnProgress)
      OnProgress(std::min(State->Next.load(), Items));
  }
  close(Sockets[0]);
  close(Sockets[1]);
  return Outcome;
}

} // namespace lanefuzz
