// A failed compile leaves one piece of evidence, its log: what LLVM printed,
// followed by notes of ours. A note is a line `lanefuzz: <key>: <text>`.

#ifndef LANEFUZZ_CODEGEN_NOTES_H
#define LANEFUZZ_CODEGEN_NOTES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <string>

namespace lanefuzz::note {

constexpr llvm::StringLiteral Prefix = "lanefuzz: ";

/// How the compile ended. The text starts with one of the words below.
constexpr llvm::StringLiteral Ended = "ended";
constexpr llvm::StringLiteral Invalid = "invalid";
constexpr llvm::StringLiteral ErrorReported = "error";
constexpr llvm::StringLiteral Fatal = "fatal";
constexpr llvm::StringLiteral Usage = "usage";
constexpr llvm::StringLiteral Signal = "signal";
constexpr llvm::StringLiteral DagLoop = "dag-loop";
constexpr llvm::StringLiteral CpuLimit = "cpu-limit";
constexpr llvm::StringLiteral MemoryLimit = "memory-limit";

/// The phase of instruction selection.
constexpr llvm::StringLiteral Phase = "phase";
/// The type legalizer's step, and the opcode and the type that it was given.
constexpr llvm::StringLiteral Legalizing = "legalizing";
/// The opcodes that a loop keeps rebuilding.
constexpr llvm::StringLiteral Cycle = "cycle";
/// The same for machine instructions, though only a limit shows it to be a
/// loop.
constexpr llvm::StringLiteral Inserting = "inserting";
/// A user, a producer and a result number that cannot be right.
constexpr llvm::StringLiteral WrongResult = "wrong-result";
/// A node that reads a later result of a node whose results differ in type:
/// its debug number, then as above, then the types of result 0 and of that one.
constexpr llvm::StringLiteral LaterResult = "later-result";
/// A function on the stack. The innermost comes first.
constexpr llvm::StringLiteral Frame = "frame";

/// The compiler cannot say where it was: there are no frames, and no probe.
constexpr llvm::StringLiteral Opaque = "opaque";

inline std::string line(llvm::StringRef Key, const llvm::Twine &Text) {
  return (Prefix + Key + ": " + Text + "\n").str();
}

} // namespace lanefuzz::note

#endif // LANEFUZZ_CODEGEN_NOTES_H
