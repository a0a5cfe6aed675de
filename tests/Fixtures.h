// What the unit tests share.

#ifndef LANEFUZZ_TESTS_FIXTURES_H
#define LANEFUZZ_TESTS_FIXTURES_H

#include "ir/Input.h"
#include "oracles/Judge.h"
#include "support/Files.h"
#include "support/Status.h"

#include "targets/Configurations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "gmock/gmock.h"

namespace lanefuzz {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char *Neon = "-mtriple=aarch64-linux-gnu";
constexpr const char *Sve = "-mtriple=aarch64-linux-gnu -mattr=+sve";
constexpr const char *Rvv = "-mtriple=riscv64-linux-gnu -mattr=+m,+f,+d,+v";
constexpr const char *Rvv32 = "-mtriple=riscv32-linux-gnu -mattr=+m,+f,+d,+v";

/// Ends the test program if \p Result is an error.
template <typename T> T must(absl::StatusOr<T> Result) {
  if (!Result.ok())
    llvm::report_fatal_error(llvm::Twine(messageOf(Result.status())), false);
  return std::move(*Result);
}

inline Input inputOf(const std::string &Ir, const std::string &Options = Neon) {
  return {Flags::fromString(Options), Ir};
}

/// \p Ir must be valid.
Program programOf(const std::string &Ir, const std::string &Options = Neon);

struct TemporaryFolder {
  TemporaryFolder();
  ~TemporaryFolder();
  std::string Path;
};

/// Whether the test program was given --update, to rewrite expectations.
bool updatesExpectations();

/// Empty if all of the code was.
inline std::string whyNotJudged(const Diagnosis &Found) {
  return Found.Skipped.empty() ? "" : Found.Skipped.front().Message;
}

} // namespace lanefuzz

#endif // LANEFUZZ_TESTS_FIXTURES_H
