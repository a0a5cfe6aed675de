// What a Sandbox and its child processes share. Internal to this folder.

#ifndef LANEFUZZ_CODEGEN_CHANNEL_H
#define LANEFUZZ_CODEGEN_CHANNEL_H

#include "codegen/Coverage.h"
#include "codegen/Sandbox.h"
#include "support/Shared.h"

#include <array>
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

/// Deep enough that only runaway recursion fills it.
constexpr unsigned MaxFrames = 400;

struct Exchange {
  enum class Stage : uint8_t { Idle, Reading, Compiling };

  // Written by the parent.
  CompileOptions Options;
  size_t FlagsSize;

  // Written by the worker.
  Stage Progress;
  bool Succeeded;
  /// The worker left the request for a fresh process.
  bool Declined;
  FixedText<1U << 15> Notes;
  int FrameCount;
  std::array<void *, MaxFrames> Frames;
  FeatureList Features;
  /// The CPU time that all workers have spent in compiles that ended.
  absl::Duration CodegenTime;
  /// Lines of flags that compiled, for the supervisor to prepare machines for.
  FixedText<1U << 16> WorkingFlags;

  // Written by the supervisor.
  pid_t Worker;
  /// The wait status of a worker that died at work.
  int DeathStatus;
  bool DiedReading;
};

/// The parent sends one byte on its socket for each request, and gets one back.
enum class Reply : char { Done = 'D', Died = 'X' };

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

#endif // LANEFUZZ_CODEGEN_CHANNEL_H
