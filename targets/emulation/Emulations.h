// The part of each backend that is about machine code.

#ifndef LANEFUZZ_TARGETS_EMULATION_EMULATIONS_H
#define LANEFUZZ_TARGETS_EMULATION_EMULATIONS_H

#include "targets/Backend.h"

namespace lanefuzz {

Emulation emulationOfAArch64();
Emulation emulationOfRISCV();

std::optional<Emulation::Assembly>
aarch64InstructionNamedBy(const llvm::CallBase &Call, const Machine &Target);
std::optional<Emulation::Assembly>
riscvInstructionNamedBy(const llvm::CallBase &Call, const Machine &Target);

} // namespace lanefuzz

#endif // LANEFUZZ_TARGETS_EMULATION_EMULATIONS_H
