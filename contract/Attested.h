// The calls of target intrinsics that LLVM's own tests make. LLVM's table of
// intrinsics says nothing of types, immediates and features, but these calls
// are known to be proper. tools/Attest.cpp writes attested.tsv. Only the types
// count of an intrinsic that always gets a constant for some other operand than
// an immediate.

#ifndef LANEFUZZ_CONTRACT_ATTESTED_H
#define LANEFUZZ_CONTRACT_ATTESTED_H

#include "targets/Flags.h"
#include "targets/Machine.h"
#include "llvm/IR/InstrTypes.h"

namespace lanefuzz {

/// One overload, on one machine.
struct AttestedCall {
  /// The name of the declaration, types and all.
  std::string Name;
  /// The least that a test gave for it, as flags.
  const Flags *Machine;
  /// The values that each immediate has had.
  std::vector<std::vector<uint64_t>> Immediates;
};

/// Those of the newest release in the table that is no newer than the linked
/// LLVM.
llvm::ArrayRef<AttestedCall> attestedCalls();

/// Whether the tests of any release make a call with these types.
bool hasAttestedTypes(const llvm::CallBase &Call);
/// Whether they call its intrinsic, but only ever with other types.
bool isAttestedOnOtherTypes(const llvm::CallBase &Call);
/// Whether \p Target has all that \p Row was seen with, and is in its mode.
bool isAttestedOn(const AttestedCall &Row, const Machine &Target);
/// Whether one of attestedCalls() has the types and the immediates of \p Call,
/// and its machine under \p Config has all that the test's had.
bool isAttested(const llvm::CallBase &Call, const Flags &Config);

} // namespace lanefuzz

#endif // LANEFUZZ_CONTRACT_ATTESTED_H
