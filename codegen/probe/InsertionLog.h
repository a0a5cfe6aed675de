// Names a loop in GlobalISel, or in another pass that keeps inserting machine
// instructions. Only a limit proves a loop, so this is asked afterwards.

#ifndef LANEFUZZ_CODEGEN_PROBE_INSERTIONLOG_H
#define LANEFUZZ_CODEGEN_PROBE_INSERTIONLOG_H

#include <array>
#include <cstdint>
#include <string>

namespace llvm {
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace lanefuzz {

class InsertionLog {
public:
  void note(const llvm::MachineFunction &Owner,
            const llvm::MachineInstr &Added);

  /// The opcodes that keep coming in the same order, as "a -> b". Empty if the
  /// latest do not.
  std::string cycle() const;

private:
  const llvm::MachineFunction *Current = nullptr;
  uint64_t Count = 0;
  std::array<unsigned, 1024> Latest;
};

} // namespace lanefuzz

#endif
