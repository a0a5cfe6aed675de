// A whole program, linked with the C library and run under qemu.

#ifndef LANEFUZZ_EXECUTION_EMULATOR_LINKEDPROGRAM_H
#define LANEFUZZ_EXECUTION_EMULATOR_LINKEDPROGRAM_H

#include "execution/emulator/EmulatorPool.h"

#include "llvm/Support/FileUtilities.h"

namespace lanefuzz {

class LinkedProgram {
public:
  /// Fails with a short cause.
  static absl::StatusOr<LinkedProgram> link(llvm::StringRef Object,
                                            const Machine &Target);

  /// What the world sees of a run.
  struct Behaviour {
    std::string Output;
    int ExitStatus = 0, Signal = 0;
    bool NeverEnds = false;

    /// The end of its standard error, which is not compared.
    std::string Errors;

    bool operator==(const Behaviour &Other) const {
      return std::tie(Output, ExitStatus, Signal, NeverEnds) ==
             std::tie(Other.Output, Other.ExitStatus, Other.Signal,
                      Other.NeverEnds);
    }
    /// The first way in which this differs from \p Right, in lines for a
    /// person.
    std::string differenceFrom(const Behaviour &Right) const;
  };

  /// The program is confined, as it may be a stranger's. \p Shift moves its
  /// stack.
  absl::StatusOr<Behaviour> run(EmulatorPool &Pool, unsigned Bits,
                                unsigned Shift = 0) const;

private:
  explicit LinkedProgram(const Machine &Target) : Target(&Target) {}

  const Machine *Target;
  llvm::SmallString<128> Path;
  std::unique_ptr<llvm::FileRemover> Remover;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_EMULATOR_LINKEDPROGRAM_H
