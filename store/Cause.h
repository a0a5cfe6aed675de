// Why code was not judged.

#ifndef LANEFUZZ_STORE_CAUSE_H
#define LANEFUZZ_STORE_CAUSE_H

#include "support/Names.h"
#include "support/Status.h"

namespace lanefuzz {

enum class Cause : uint8_t {
  Interrupted,
  NoFunction,
  NoEmulator,
  NotElf,
  OtherMachine,
  Option,
  VectorLength,
  Attribute,
  UnusualGlobal,
  UnusualType,
  ConstantExpression,
  InlineAssembly,
  UnusualCall,
  PackedLanes,
  CallingConvention,
  RoundingMode,
  UnknownOperation,
  TargetIntrinsic,
  TooLarge,
  LibraryFunction,
  ObjectFile,
  DoesNotCompile,
  HarnessDoesNotCompile,
  AlwaysUndefined,
  NothingSpecified,
  BlocksUnreached,
  MissingInstruction,
  EmulatorCrashed,
  EmulatorsDisagree,
  HarnessAtFault,
  WrongOnlyInBatch,
  WholeProgram,
  DiffersAtO0,
  OptionLeftOut,
  MirUnlikeIr,
};

constexpr auto namesOf(Cause) {
  return std::array{"interrupted",
                    "no function",
                    "no emulator",
                    "not ELF",
                    "machine that the emulator is not set up as",
                    "option",
                    "vector length",
                    "attribute",
                    "unusual global",
                    "unusual type",
                    "constant expression",
                    "inline assembly",
                    "indirect or unusual call",
                    "access to packed lanes",
                    "calling convention",
                    "rounding mode",
                    "unknown operation",
                    "target intrinsic",
                    "too large",
                    "library function",
                    "object file",
                    "it does not compile by itself",
                    "harness does not compile",
                    "undefined on every set of arguments",
                    "no result is specified",
                    "no set of arguments reaches some of its vector code",
                    "instruction that the emulator may lack",
                    "the emulator crashed",
                    "the emulators disagree",
                    "the harness is what goes wrong",
                    "it is wrong only beside other functions",
                    "the whole program cannot be compared",
                    "it behaves differently at -O0",
                    "an option was left out",
                    "MIR that cannot be compared"};
}

/// Whether something went wrong, though it may not be a bug in the code for
/// this input.
constexpr bool hasFailedInSomeWay(Cause Why) {
  return Why == Cause::DoesNotCompile ||
         (Why >= Cause::MissingInstruction && Why <= Cause::WrongOnlyInBatch);
}

/// A failure that carries its cause. The message is the name of that, and then
/// \p Detail.
absl::Status declined(Cause Why, const llvm::Twine &Detail = "");

/// Code of an input that nothing was learnt of.
struct Unjudged {
  /// \p Declined is from declined().
  static Unjudged of(llvm::StringRef Function, const absl::Status &Declined);

  /// Empty if it is the input as a whole.
  std::string Function;
  Cause Why;
  /// For a person.
  std::string Message;
  /// If the rest of the function was compared, the blocks that were not.
  std::vector<std::string> Blocks;
};

Cause causeOf(const absl::Status &Declined);

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_CAUSE_H
