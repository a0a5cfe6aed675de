// A clock and a compiler that do as a test says.

#ifndef LANEFUZZ_TESTS_FAKES_H
#define LANEFUZZ_TESTS_FAKES_H

#include "codegen/Notes.h"
#include "tests/Fixtures.h"

namespace lanefuzz {

struct FakeClock : Clock {
  absl::Time now() const override { return Now; }

  absl::Time Now = absl::FromUnixSeconds(1800000000);
};

/// Logs of the ways to fail.
inline std::string fatalError(const std::string &Message) {
  return "LLVM ERROR: " + Message + "\n" + note::line(note::Ended, note::Fatal);
}
inline std::string outOfTime() {
  return note::line(note::Ended, note::CpuLimit);
}

/// Generates no code. An input has a feature for each opcode and type in it.
struct FakeCompiler : Compiler {
  explicit FakeCompiler(CompilerIdentity Identity = {"1.0"})
      : Compiler(std::move(Identity)) {}

  CompileResult compile(const Input &In,
                        const CompileOptions &Options) override {
    const absl::StatusOr<Program> P = Program::parse(In);
    if (!P.ok())
      return {.Log = messageOf(P.status()) + "\n" +
                     note::line(note::Ended, note::Invalid)};
    if (Options.ReadOnly)
      return {.Succeeded = true};
    ++Compiles;
    Features.clear();
    for (const llvm::Function &F : P->module())
      for (const llvm::Instruction &I : llvm::instructions(F))
        Features.push_back(I.getOpcode() * 256 +
                           I.getType()->getScalarSizeInBits() % 256);
    std::string Log = Fault(P->toText(), Options);
    if (!Log.empty() && !identity().Path.empty())
      Log += note::line(note::Opaque, "it is a program");
    return {.Succeeded = Log.empty(), .Log = Log, .Features = Features};
  }

  void startAfresh() override { ++FreshStarts; }

  /// Makes every input whose text holds \p Word leave \p Log.
  void failOn(const std::string &Word, const std::string &Log) {
    Fault = [=](llvm::StringRef Text, const CompileOptions &) {
      return Text.contains(Word) ? Log : "";
    };
  }

  /// Gives the log for the text of an input, which is empty if it compiles.
  std::function<std::string(llvm::StringRef, const CompileOptions &)> Fault =
      [](llvm::StringRef, const CompileOptions &) { return ""; };
  unsigned Compiles = 0, FreshStarts = 0;
  std::vector<uint32_t> Features;
};

/// A function that adds, and then does \p Opcode.
inline Program programWith(const std::string &Opcode,
                           const std::string &Type = "<4 x i32>") {
  return programOf(llvm::formatv("define {1} @f({1} %a) {{\n%x = add {1} %a, "
                                 "%a\n%r = {0} {1} %x, %a\nret {1} %r\n}",
                                 Opcode, Type));
}

} // namespace lanefuzz

#endif
