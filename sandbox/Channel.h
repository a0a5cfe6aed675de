// What a Sandbox and its child processes share. Internal to this folder.

#ifndef LANEFUZZ_SANDBOX_CHANNEL_H
#define LANEFUZZ_SANDBOX_CHANNEL_H

#include "codegen/probe/Coverage.h"
#include "sandbox/Sandbox.h"
#include "support/Shared.h"

#include "llvm/Support/Errno.h"

#include <array>
#include <atomic>
#include <sys/socket.h>
#include <sys/types.h>

namespace lanefuzz {

/// Text that survives the death of its writer.
template <size_t Capacity> struct FixedText {
  size_t Size;
  std::array<char, Capacity> Bytes;

  /// Text that does not fit is dropped whole.
  void append(llvm::StringRef Text) {
    if (Text.size() > Capacity - Size)
      return;
    llvm::copy(Text, Bytes.begin() + Size);
    Size += Text.size();
  }
  llvm::StringRef str() const { return {Bytes.data(), Size}; }
};

/// Adds up the CPU time of one process after another.
struct CpuStopwatch {
  absl::Duration Total;
  std::optional<absl::Duration> Began;

  void start() { Began = now(); }
  /// Safe in a signal handler, and when it is not running.
  void stop() {
    if (const auto Start = std::exchange(Began, std::nullopt))
      Total += now() - *Start;
  }

private:
  static absl::Duration now() {
    timespec Used = {};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Used);
    return absl::DurationFromTimespec(Used);
  }
};

/// Deep enough that only runaway recursion fills it.
constexpr unsigned MaxFrames = 400;

struct Exchange {
  enum class Stage : uint8_t { Idle, Requested, Reading, Compiling };
  /// Whose turn it is. This alone decides, and the sockets only wake a process
  /// to look at it, because a worker may be killed just after it has taken a
  /// byte, or just before it sends one.
  std::atomic<Stage> Progress;

  // Written by the parent.
  CompileOptions Options;
  size_t FlagsSize;

  // Written by the worker.
  bool Succeeded;
  /// The worker left the request for a fresh process.
  bool Declined;
  FixedText<1U << 15> Notes;
  int FrameCount;
  std::array<void *, MaxFrames> Frames;
  FeatureList Features;
  uint32_t FiredHooks;
  /// Runs while LLVM's passes are built and run.
  CpuStopwatch Codegen;
  /// Lines of flags that compiled, for the supervisor to prepare machines for.
  FixedText<1U << 16> WorkingFlags;

  // Written by the supervisor.
  pid_t Worker;
  /// The wait status of a worker that died at work.
  std::optional<int> DeathStatus;
  bool DiedReading;
};

/// Wakes the other end. A full socket will wake it anyway.
inline void ring(int Socket) {
  send(Socket, "!", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

/// Waits for one ring. False if the other end is gone.
inline bool awaitRing(int Socket) {
  char Byte = 0;
  return llvm::sys::RetryAfterSignal(-1, recv, Socket, &Byte, 1, 0) == 1;
}

struct Channel {
  Shared<Exchange> State;
  /// The flags, then the module.
  MemoryFile Request;
  MemoryFile Output;
  /// The standard output and error of the worker.
  MemoryFile Log;
  int ParentSocket = -1;
  int ChildSocket = -1;
};

} // namespace lanefuzz

#endif // LANEFUZZ_SANDBOX_CHANNEL_H
