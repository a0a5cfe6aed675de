// Reads machine code without running it.

#ifndef LANEFUZZ_EXECUTION_EMULATOR_INSPECTION_H
#define LANEFUZZ_EXECUTION_EMULATOR_INSPECTION_H

#include "targets/Machine.h"

namespace lanefuzz {

struct ForbiddenInstruction {
  /// Lines for a person.
  std::string Details;
  /// If it is a feature that is missing, the mnemonic, with # for its digits.
  std::string Unavailable;
};

/// The first instruction in \p Code, which is that of \p F, that the features
/// or the mode of F do not allow. Whatever the program itself asks for, with a
/// target intrinsic or with assembly, is its own affair.
std::optional<ForbiddenInstruction>
findForbiddenInstruction(llvm::StringRef Code, const Flags &Config,
                         const llvm::Function &F);
/// The same for an object file of any format, in which \p F is the only
/// function.
std::optional<ForbiddenInstruction>
findForbiddenInObject(llvm::StringRef Object, const Flags &Config,
                      const llvm::Function &F);

/// The instruction that \p Code starts with, as assembly or failing that as a
/// number.
std::string disassemble(llvm::StringRef Code, const Machine &Target);

/// The assembly for \p Word. Empty if \p Target has no such instruction.
std::string decodeExactly(uint32_t Word, const Machine &Target);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_EMULATOR_INSPECTION_H
