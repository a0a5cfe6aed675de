// Keeps a program from a stranger away from the rest of the machine.

#ifndef LANEFUZZ_SUPPORT_CONFINEMENT_H
#define LANEFUZZ_SUPPORT_CONFINEMENT_H

namespace lanefuzz {

/// From now on this process can compute, read files and write to the streams
/// that it has. It can change no file, reach no network, and start or signal no
/// other process. It may still replace itself, once, with \p Program, given by
/// that very pointer. False if the system cannot promise this.
bool confineProcess(const char *Program);

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_CONFINEMENT_H
