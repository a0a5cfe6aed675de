// A real clang. It runs under the limits of time and memory, and writes no
// file.

#ifndef LANEFUZZ_SANDBOX_CLANG_H
#define LANEFUZZ_SANDBOX_CLANG_H

#include "sandbox/Compiler.h"

namespace lanefuzz {

/// As a Compiler, it generates code for IR that it has emitted itself.
class Clang : public Compiler {
public:
  /// Fails if the program is not a clang, or cannot compile a trivial input.
  static absl::StatusOr<Clang> open(const std::string &Path,
                                    const CompileLimits &Limits = {});

  /// The same clang with other options, which the caller has made sure are
  /// harmless.
  /// They may start with -cc1. It can open no files but its own headers, those
  /// of a cross toolchain, and those in \p SourceFolder and \p Others.
  Clang with(std::vector<std::string> Given, std::string SourceFolder = "",
             std::vector<std::string> Others = {}) const;

  /// Where it has the header \p Name of its own.
  std::string headerPath(llvm::StringRef Name) const {
    return Resources + "/include/" + Name.str();
  }

  /// Fails if a link in the source's folder leads \p Source to a file
  /// elsewhere.
  absl::Status checkIncludes(llvm::StringRef Source) const;

  /// \p Source is in the language that the options name, or else in C. The
  /// output is the IR that would reach the backend.
  CompileResult emitIr(llvm::StringRef Source, unsigned Patience) const;
  /// The log is in the words that llc would use.
  CompileResult compileSource(llvm::StringRef Source, unsigned Patience) const;

  CompileResult compile(const Input &In,
                        const CompileOptions &Options) override;

  /// Whether compile() runs the optimizer too.
  bool OptimizesIr = false;

private:
  Clang(CompilerIdentity Identity, const CompileLimits &Limits)
      : Compiler(std::move(Identity)), Limits(Limits) {}
  bool isInner() const {
    return !Arguments.empty() && Arguments.front() == "-cc1";
  }
  std::vector<std::string> readableFolders() const;
  /// What the linker makes of \p Ir, if that is the whole program.
  CompileResult optimizeAtLink(llvm::StringRef Ir, unsigned Patience) const;
  CompileResult run(llvm::StringRef Text, llvm::ArrayRef<std::string> Action,
                    unsigned Patience) const;

  CompileLimits Limits;
  std::vector<std::string> Arguments, IncludeFolders;
  std::string Resources, Folder;
};

} // namespace lanefuzz

#endif
