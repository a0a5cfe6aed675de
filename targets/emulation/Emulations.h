// The part of each backend that is about machine code.

#ifndef LANEFUZZ_TARGETS_EMULATION_EMULATIONS_H
#define LANEFUZZ_TARGETS_EMULATION_EMULATIONS_H

#include "targets/Backend.h"

namespace lanefuzz {

Emulation emulationOfAArch64();
Emulation emulationOfRISCV();

} // namespace lanefuzz

#endif // LANEFUZZ_TARGETS_EMULATION_EMULATIONS_H
