// An emulator that stays alive, and runs the code that it is sent.

#ifndef LANEFUZZ_EXECUTION_EMULATOR_RUNNER_H
#define LANEFUZZ_EXECUTION_EMULATOR_RUNNER_H

#include "execution/emulator/Linker.h"
#include "ir/Input.h"
#include "support/Names.h"
#include "support/Shared.h"
#include "targets/Backend.h"
#include <map>

#include <sys/types.h>

namespace lanefuzz {

/// One call under the emulator.
struct Invocation {
  bool hasReturned() const { return Head.Ending == GuestReturned; }
  bool isLost() const { return Head.Ending == Lost; }

  /// The ending of a call whose emulator has died.
  static constexpr uint32_t Lost = UINT32_MAX;

  /// What must be loaded. Either may be null.
  std::array<std::shared_ptr<const Image>, 2> Code;
  GuestCall Head = {};
  std::string Block;
};

class Runner {
public:
  /// Starts the guest program with vectors of \p Bits bits. \p Command is an
  /// emulator, as docs/execution.md describes. It gets the first of \p Options
  /// that it can do.
  static absl::StatusOr<std::unique_ptr<Runner>>
  start(const llvm::Triple &Triple, unsigned Bits, const std::string &Command,
        llvm::ArrayRef<llvm::StringRef> Options);
  ~Runner();

  const GuestSymbols &symbols() const { return Symbols; }

  /// Those that it was started with.
  llvm::StringRef options() const { return Options; }
  /// Shell commands that run ./demo in the same way. Unless they are \p
  /// WithOptions, or the user's command chose the CPU, they suit any version of
  /// qemu.
  const std::string &demoCommand(bool WithOptions) const {
    return DemoCommands[WithOptions];
  }
  /// The words that run \p Program in the same way.
  std::vector<std::string> commandFor(const std::string &Program) const;

  /// The length of its scalable vectors, as measured; 0 if it has none.
  unsigned vectorBits() const { return VectorBits; }

  /// Whether a probe has shown that it has \p Feature, which has its sign.
  bool has(llvm::StringRef Feature) const;

  /// Makes the calls, in one message. Their blocks may have MaxBlockBytes in
  /// all, and their code must not overlap.
  void run(llvm::MutableArrayRef<Invocation> Calls);
  static constexpr size_t MaxBlockBytes = GuestCallBytes / 2;
  /// Whether these instructions can be run in \p Mode. \p Block is their
  /// argument.
  bool knows(llvm::ArrayRef<uint32_t> Instructions, uint32_t Mode,
             std::string *Block = nullptr);
  /// Whether the emulator is gone, and whether code has gone astray in it.
  bool hasFailed() const { return HasFailed; }
  bool mayBeDamaged() const { return MayBeDamaged; }

private:
  explicit Runner(const llvm::Triple &Triple)
      : Rules(findBackend(Triple)->Emulator),
        ByteOrder(Triple.isLittleEndian() ? llvm::endianness::little
                                          : llvm::endianness::big) {}
  absl::Status launch(const std::vector<std::string> &Words);
  bool receive(char *Bytes, size_t Size) const;
  void probe();
  /// Whether \p Code has to be sent, as it is from now on taken to be.
  bool replaces(const std::shared_ptr<const Image> &Code);

  const Emulation &Rules;
  const llvm::endianness ByteOrder;
  MemoryFile Guest, Errors;
  pid_t Child = 0;
  int Socket = -1;
  GuestSymbols Symbols;
  llvm::StringRef Options;
  std::array<std::string, 2> DemoCommands;
  /// By address.
  std::map<uint64_t, std::shared_ptr<const Image>> Loaded;
  /// With {program} still in them.
  std::vector<std::string> Command;
  unsigned VectorBits = 0;
  bool HasFailed = false, MayBeDamaged = false;
  std::vector<llvm::StringRef> Features;
};

} // namespace lanefuzz

#endif
