#include "fuzzers/search/LastWords.h"

#include "sandbox/Backtrace.h"
#include "llvm/ADT/StringExtras.h"

#include <csignal>
#include <execinfo.h>

using namespace llvm;

namespace lanefuzz {

void LastWords::catchSignals() {
  static LastWords *Own = nullptr;
  Own = this;
  // The first call loads the unwinder, which a handler must not do.
  backtrace(Frames.data(), 1);
  static std::array<char, 1U << 16> SpareStack;
  const stack_t Stack = {SpareStack.data(), 0, SpareStack.size()};
  sigaltstack(&Stack, nullptr);
  struct sigaction Action = {};
  Action.sa_handler = [](int Signal) {
    Own->Depth =
        backtrace(Own->Frames.data(), static_cast<int>(Own->Frames.size()));
    raise(Signal);
  };
  Action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (const int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(Signal, &Action, nullptr);
}

void LastWords::setInput(StringRef Bytes) {
  InputSize = Bytes.size() <= Input.size() ? Bytes.size() : 0;
  std::copy_n(Bytes.begin(), InputSize, Input.begin());
}

std::string LastWords::stack() const {
  return join(nameFrames({Frames.data(), static_cast<size_t>(Depth)},
                         /*WithOurs=*/true),
              "\n");
}

} // namespace lanefuzz
