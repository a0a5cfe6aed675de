// Turns a function into a program that can be run with nothing else.

#ifndef LANEFUZZ_EXECUTION_HARNESS_SELFCONTAINED_H
#define LANEFUZZ_EXECUTION_HARNESS_SELFCONTAINED_H

#include "ir/Input.h"

namespace lanefuzz {

/// \p P is from Program::extract(), with callees. Afterwards:
///
/// - Each call of a function that P only declares has a callee, which writes
///   its arguments to variables, destroys what registers it may, and reads its
///   result from a variable.
/// - Every variable is a declaration, and nothing has the name of a helper.
/// - Promises that the reference does not check are gone, such as memory(none)
///   and !tbaa. A program that breaks one is undefined, and could seem
///   miscompiled.
///
/// Fails, with a short cause, on what cannot be taken away.
absl::Status makeSelfContained(Program &P, unsigned MaxVScale);

} // namespace lanefuzz

#endif
