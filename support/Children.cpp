#include "support/Children.h"

#include "support/Process.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

Children::Children() : Sockets(makeSocketPair(SOCK_SEQPACKET)) {}

Children::~Children() { for_each(Sockets, close); }

void Children::start(size_t Index, function_ref<int()> Body) {
  Running[forkChild(Body)] = Index;
}

void Children::post(char Kind, StringRef Text) const {
  const std::string Packet = Kind + Text.take_front(MaxMessage).str();
  send(Sockets[1], Packet.data(), Packet.size(), MSG_NOSIGNAL);
}

Children::News Children::receive(absl::Duration MaxWait) {
  // Unlike waitUntilReadable(), this goes on waiting after a request to stop.
  pollfd Watched = {Sockets[0], POLLIN, 0};
  poll(&Watched, 1, static_cast<int>(absl::ToInt64Milliseconds(MaxWait)));
  News Found;
  for (const auto &[Child, Index] : std::map(Running))
    if (int Status = 0; waitpid(Child, &Status, WNOHANG) == Child) {
      Running.erase(Child);
      Found.Ends.emplace_back(Index, Status);
    }
  std::array<char, MaxMessage + 1> Packet;
  for (ssize_t Size = 0; (Size = recv(Sockets[0], Packet.data(), Packet.size(),
                                      MSG_DONTWAIT)) > 0;)
    Found.Messages.emplace_back(Packet[0],
                                std::string(Packet.data() + 1, Size - 1));
  return Found;
}

void Children::stopAll() const {
  for_each(make_first_range(Running), passStopTo);
}

} // namespace lanefuzz
