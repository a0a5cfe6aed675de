// Child processes that never outlive their parent, and the request to stop.

#ifndef LANEFUZZ_SUPPORT_PROCESS_H
#define LANEFUZZ_SUPPORT_PROCESS_H

#include "support/Status.h"

#include "absl/time/time.h"
#include "support/Clock.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <string>
#include <sys/types.h>
#include <vector>

namespace lanefuzz {

/// Makes SIGINT and SIGTERM request a stop. A second Ctrl-C ends the process.
void stopOnSignals();
void requestStop();
/// Whether this process should finish up. Long waits return early once it is.
bool stopRequested();

/// While it exists, a stop counts as requested once \p End has passed.
class TimeLimit {
public:
  explicit TimeLimit(Deadline End);
  ~TimeLimit();
  TimeLimit(const TimeLimit &) = delete;
  TimeLimit &operator=(const TimeLimit &) = delete;
};

/// Runs \p Body in a child that is killed when this process ends, and that
/// leaves SIGINT and SIGTERM to its parent. Body's result is the exit status.
pid_t forkChild(llvm::function_ref<int()> Body);

/// Two connected sockets of \p Type, which programs do not inherit.
std::array<int, 2> makeSocketPair(int Type);

/// Keeps this process and the programs that it starts from dumping core.
void forbidCoreDumps();

/// Requests a stop in a child of forkChild().
void passStopTo(pid_t Child);

struct Surrounding {
  /// Runs in the child, which shares our memory meanwhile. False ends it.
  llvm::function_ref<bool()> Prepare;
  /// As `NAME=value`. One of ours with that name comes first.
  const char *DefaultVariable;
  bool KeepsVariables = true;
};
/// Starts a child that dies with us. Sets \p StartError to errno if \p Program
/// cannot be run.
pid_t startProgram(const std::string &Program,
                   const std::vector<std::string> &Arguments,
                   const Surrounding &With, int &StartError);
/// Waits for \p Child to end, and returns its wait status.
int waitFor(pid_t Child);

/// Waits until \p Descriptor can be read. False if a stop was requested first.
bool waitUntilReadable(int Descriptor,
                       absl::Duration Timeout = absl::InfiniteDuration());

struct ProcessLimits {
  absl::Duration CpuTime = absl::Seconds(60);
  /// Memory that can be written, so not that of libraries; 0 for no limit.
  uint64_t Megabytes = 0;
  /// What it may write to any one file or stream; 0 for no limit.
  uint64_t OutputMegabytes = 0;
  /// See confineProcess(). It also gets no environment.
  bool IsConfined = false;
};

struct ProcessResult {
  int ExitStatus = 0;
  /// The signal that ended it, or 0.
  int Signal = 0;
  bool OutOfTime = false;
  bool Interrupted = false;
  std::string Output;
  /// The last part of standard error.
  std::string Errors;

  bool succeeded() const { return ExitStatus == 0 && Signal == 0; }
};

/// Runs a program, with no shell. Fails only if it cannot be started.
absl::StatusOr<ProcessResult>
runProgram(const std::vector<std::string> &Arguments,
           llvm::StringRef Input = "", const ProcessLimits &Limits = {});

/// \p Word as a POSIX shell must see it to leave it unchanged.
std::string shellQuoted(llvm::StringRef Word);

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_PROCESS_H
