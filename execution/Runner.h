// An emulator that stays alive, and runs the code that it is sent.

#ifndef LANEFUZZ_EXECUTION_RUNNER_H
#define LANEFUZZ_EXECUTION_RUNNER_H

#include "execution/Linker.h"
#include "ir/Input.h"
#include "support/Names.h"
#include "support/Shared.h"
#include "targets/Backend.h"

#include <sys/types.h>

namespace lanefuzz {

/// How a call of compiled code ended.
enum class Ending : uint8_t {
  Returned,
  ClobberedRegister,
  IllegalInstruction,
  Crash,
  EndlessLoop,
  EmulatorFailed,
  /// Only further runs can tell this from the others.
  StorePastSlot,
};
constexpr auto namesOf(Ending) {
  return std::array{
      "a return",
      "a callee-saved register changed",
      "SIGILL",
      "SIGSEGV or another fault",
      "no return within a second",
      "a failure of the emulator",
      "a store past a stack slot, into what the function has saved"};
}

class Runner {
public:
  /// Starts the guest program with vectors of \p Bits bits. \p Command is an
  /// emulator, as docs/execution.md describes.
  static absl::StatusOr<std::unique_ptr<Runner>>
  start(const llvm::Triple &Triple, unsigned Bits, const std::string &Command);
  ~Runner();

  const GuestSymbols &symbols() const { return Symbols; }

  /// Shell commands that run ./demo in the same way. They suit any version of
  /// qemu, unless the user's command chose the CPU.
  const std::string &demoCommand() const { return DemoCommand; }

  /// The words that run \p Program in the same way.
  std::vector<std::string> commandFor(const std::string &Program) const;

  /// The length of its scalable vectors, as measured; 0 if it has none.
  unsigned vectorBits() const { return VectorBits; }

  /// Whether a probe has shown that it has \p Feature, which has its sign.
  bool has(llvm::StringRef Feature) const;

  /// Calls the entry of \p Code on \p Block, which lies at \p Base. \p
  /// Mode has the bits of CallMode.
  Ending run(const Image &Code, std::string &Block, uint64_t Base,
             unsigned Mode);

  /// Whether the emulator is gone, and whether code has gone astray in it.
  bool hasFailed() const { return HasFailed; }
  bool mayBeDamaged() const { return MayBeDamaged; }

private:
  explicit Runner(const llvm::Triple &Triple)
      : ByteOrder(Triple.isLittleEndian() ? llvm::endianness::little
                                          : llvm::endianness::big) {}
  absl::Status launch(const std::vector<std::string> &Words);
  bool receive(char *Bytes, size_t Size) const;
  void probe(const Emulation &Rules);

  const llvm::endianness ByteOrder;
  MemoryFile Guest, Errors;
  pid_t Child = 0;
  int Socket = -1;
  GuestSymbols Symbols;
  std::string DemoCommand, LoadedCode;
  /// With {program} still in them.
  std::vector<std::string> Command;
  unsigned VectorBits = 0;
  bool HasFailed = false, MayBeDamaged = false;
  std::vector<llvm::StringRef> Features;
};

} // namespace lanefuzz

#endif
