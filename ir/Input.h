// An input is a module plus the flags that compile it.

#ifndef LANEFUZZ_IR_INPUT_H
#define LANEFUZZ_IR_INPUT_H

#include "support/Files.h"
#include "targets/Flags.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

#include <memory>
#include <string>

namespace lanefuzz {

struct Input {
  Flags Config;
  /// The module, as text or as bitcode.
  std::string Ir;
  /// The report or test that this input descends from, if any.
  std::string Origin;

  /// The stored form of an input whose Ir is bitcode. The flags and the origin
  /// sit in LLVM's bitcode wrapper, so LLVM's tools can still read the file.
  std::string encode() const;

  /// Reads a stored input, plain bitcode, or text with or without a RUN line.
  /// The module itself is not parsed.
  static absl::StatusOr<Input> decode(llvm::StringRef Bytes);
};

/// Reads a user's file, and lets \p Overrides win over its own flags.
absl::StatusOr<Input>
loadInput(const std::string &Path, const Flags &Overrides = {},
          uint64_t MaxMegabytes = DefaultMaxInputMegabytes);

/// The distinct flags of the RUN lines in \p Text after the first, each with \p
/// Overrides.
std::vector<absl::StatusOr<Flags>> furtherRunLinesOf(llvm::StringRef Text,
                                                     const Flags &Overrides);

/// A parsed input. Its flags always name a supported triple.
class Program {
public:
  /// A program with an empty module.
  explicit Program(Flags Config);

  /// Parses as llc does. LLVM's readers can crash on damaged files, so parse
  /// a user's file here only after a Sandbox has.
  /// The result shares the context of \p Sibling, if one is given.
  static absl::StatusOr<Program> parse(const Input &In,
                                       const Program *Sibling = nullptr);

  Program(Program &&) = default;
  Program &operator=(Program &&Other) noexcept;

  llvm::Module &module() const { return *Module; }
  llvm::LLVMContext &context() const { return *Context; }

  /// A copy that shares this program's context. If \p KeepsDefinition is given,
  /// the globals that it rejects become declarations.
  Program clone(llvm::function_ref<bool(const llvm::GlobalValue *)>
                    KeepsDefinition = nullptr) const;
  /// A copy with only \p F and what it refers to. Other functions become
  /// declarations. The time it takes does not depend on the rest of the module.
  /// With \p WithCallees, the functions and the constants that it needs keep
  /// their definitions, and F is the first function.
  Program extract(const llvm::Function &F, bool WithCallees = false) const;
  /// An empty program with the same flags, context and origin.
  Program emptySibling() const;

  /// Runs the IR verifier.
  absl::Status verify() const;

  /// With the module as bitcode.
  Input toInput() const;
  /// A .ll file whose first line is `; RUN: llc <flags> < %s`.
  std::string toText() const;
  /// The same, as LLVM \p Major spells it.
  std::string toTextFor(unsigned Major) const;

  Flags Config;
  std::string Origin;

private:
  Program() = default;
  void matchModuleToFlags() const;

  std::shared_ptr<llvm::LLVMContext> Context;
  std::unique_ptr<llvm::Module> Module;
};

/// One module with copies of \p Parts, which share their flags and their
/// context. Each name but that of a declared function ends in suffixOfPart().
Program mergePrograms(llvm::ArrayRef<const Program *> Parts);
inline std::string suffixOfPart(size_t Index) {
  return "." + std::to_string(Index);
}

/// The instructions in all functions of \p M.
size_t countInstructions(const llvm::Module &M);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_INPUT_H
