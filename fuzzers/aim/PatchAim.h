// What a campaign takes from a patch.

#ifndef LANEFUZZ_FUZZERS_AIM_PATCHAIM_H
#define LANEFUZZ_FUZZERS_AIM_PATCHAIM_H

#include "corpus/reports/Patch.h"
#include "ir/Input.h"
#include "targets/Backend.h"

namespace lanefuzz {

/// Null for a file that the backends share.
const Backend *backendOfFile(llvm::StringRef Path);

/// The default families of the backends that \p Change touches. None if it
/// touches code that they share.
std::vector<const TargetFamily *> targetsOf(const Patch &Change);

/// Each whole function that \p Change shows of a test, with the first flags of
/// that test.
std::vector<Program> testsOf(const Patch &Change, const Flags &Overrides);

/// The instructions that \p Change adds to tests in MIR, as C++ would name
/// them.
std::string mirTestsOf(const Patch &Change);

} // namespace lanefuzz

#endif
