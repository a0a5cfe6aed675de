#include "codegen/probe/Breakpoints.h"

#include "codegen/probe/Stacks.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Endian.h"
#include <csignal>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

// NOLINTBEGIN(performance-no-int-to-ptr)
static uint8_t &byteAt(uintptr_t Address) {
  return *reinterpret_cast<uint8_t *>(Address);
}
static void *pageOf(uintptr_t Address) {
  return reinterpret_cast<void *>(alignDown(Address, getpagesize()));
}
// NOLINTEND(performance-no-int-to-ptr)

namespace {
struct Breakpoint {
  uint8_t Original;
  bool WasReached = false;
};
} // namespace

static DenseMap<uintptr_t, Breakpoint> Breakpoints;
static struct sigaction FormerAction;

static void onTrap(int Signal, siginfo_t *, [[maybe_unused]] void *Context) {
#ifdef __x86_64__
  greg_t &Next = static_cast<ucontext_t *>(Context)->uc_mcontext.gregs[REG_RIP];
  if (const auto Own = Breakpoints.find(Next - 1); Own != Breakpoints.end()) {
    byteAt(--Next) = Own->second.Original;
    Own->second.WasReached = true;
    return;
  }
#endif
  sigaction(Signal, &FormerAction, nullptr);
  raise(Signal);
}

void setBreakpoints(ArrayRef<uintptr_t> Addresses) {
  constexpr uint8_t Trap = 0xcc;
  for (const uintptr_t Address : Addresses) {
    if (!Breakpoints.contains(Address)) {
      if (!HasBreakpoints ||
          mprotect(pageOf(Address), 1, PROT_READ | PROT_WRITE | PROT_EXEC))
        continue;
      if (Breakpoints.empty()) {
        struct sigaction Action = {};
        Action.sa_sigaction = onTrap;
        Action.sa_flags = SA_SIGINFO | SA_ONSTACK;
        sigaction(SIGTRAP, &Action, &FormerAction);
      }
      Breakpoints[Address] = {byteAt(Address)};
    }
    // A write to code flushes the processor's pipeline.
    if (byteAt(Address) != Trap)
      byteAt(Address) = Trap;
  }
}

std::vector<uintptr_t> takeReachedBreakpoints() {
  std::vector<uintptr_t> Reached;
  for (auto &[Address, Each] : Breakpoints)
    if (std::exchange(Each.WasReached, false))
      Reached.push_back(Address);
  return Reached;
}

std::vector<DirectCall> directCallsIn(uintptr_t Start, uintptr_t End) {
  constexpr uint8_t Opcode = 0xe8, Size = 5;
  std::vector<DirectCall> Calls;
  // Chance hardly gives five bytes that lead to the very start of a function,
  // so nothing need be disassembled.
  for (uintptr_t At = Start; HasBreakpoints && At + Size <= End; ++At)
    if ((Breakpoints.contains(At) ? Breakpoints[At].Original : byteAt(At)) ==
        Opcode)
      if (const StringRef Callee = functionStartingAt(
              At + Size +
              static_cast<int32_t>(support::endian::read32le(&byteAt(At + 1))));
          !Callee.empty())
        Calls.push_back({At, At + Size, Callee});
  return Calls;
}

} // namespace lanefuzz
