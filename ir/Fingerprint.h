// Tells programs apart far faster than writing them out does.

#ifndef LANEFUZZ_IR_FINGERPRINT_H
#define LANEFUZZ_IR_FINGERPRINT_H

#include "ir/Input.h"

namespace lanefuzz {

/// Equal for programs with the same flags and code, whatever their names. It
/// holds in one process only.
uint64_t fingerprintOf(const Program &P);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_FINGERPRINT_H
