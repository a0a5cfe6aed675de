// An emulator that stays alive, and runs the code that it is sent.

#ifndef LANEFUZZ_EXECUTION_RUNNER_H
#define LANEFUZZ_EXECUTION_RUNNER_H

#include "execution/Linker.h"
#include "support/Shared.h"

#include <memory>
#include <vector>

namespace lanefuzz {

class Runner {
public:
  /// Starts the guest program with vectors of \p Bits bits. \p Command is the
  /// user's emulator (see docs/execution.md), or empty for qemu-user.
  static absl::StatusOr<std::unique_ptr<Runner>>
  start(bool Riscv, unsigned Bits, const std::string &Command);
  ~Runner();

  const GuestSymbols &symbols() const { return Symbols; }
  /// The emulator and its options, for a shell.
  const std::string &commandLine() const { return CommandLine; }
  /// The length of its scalable vectors, as measured; 0 if it has none.
  unsigned vectorBits() const { return VectorBits; }
  /// Whether a probe has shown that it has \p Feature, such as "+sve2".
  bool has(llvm::StringRef Feature) const;

  /// Calls the entry of \p Code on \p Block, which lies at Memory::Base.
  /// Returns 0, or SIGILL, SIGSEGV for any other crash, or SIGVTALRM for a
  /// loop. Returns nothing if the emulator itself failed. Start another then,
  /// or after a crash.
  std::optional<int> run(const Image &Code, std::string &Block);

private:
  Runner() = default;
  absl::Status launch(std::vector<std::string> Words);
  bool receive(char *Bytes, size_t Size) const;
  void probe(bool Riscv);

  MemoryFile Guest, Errors;
  pid_t Child = 0;
  int Socket = -1;
  GuestSymbols Symbols;
  std::string CommandLine, LoadedCode;
  unsigned VectorBits = 0;
  std::vector<llvm::StringRef> Features;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_RUNNER_H
