#include "fuzzers/search/LibFuzzer.h"

#include "codegen/probe/Coverage.h"

#include "llvm/ADT/STLExtras.h"

#include <array>
#include <cstdlib>
#include <unistd.h>

using namespace llvm;
using namespace lanefuzz;

static FuzzTarget *Active = nullptr;

// libFuzzer clears and scans this section around each input. It sorts a counter
// into one of eight ranges, so one byte can stand for eight features.
__attribute__((section("__libfuzzer_extra_counters"), used, retain,
               aligned(64))) static std::array<uint8_t, FeatureLimit / 8>
    Counters;

static StringRef bytes(const uint8_t *Data, size_t Size) {
  return {reinterpret_cast<const char *>(Data), Size};
}

// OSS-Fuzz and ClusterFuzzLite know a target by this name.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  constexpr std::array<uint8_t, 8> RangeStarts = {1, 2, 3, 4, 8, 16, 32, 128};
  const ArrayRef<uint32_t> Features = Active->test(bytes(Data, Size));
  // A byte holds one feature at a time, so neighbouring edges get two bytes.
  for (const uint32_t Feature : Features)
    static_cast<volatile uint8_t &>(Counters[Feature % Counters.size()]) =
        RangeStarts[Feature / Counters.size()];
  return Features.empty() ? -1 : 0;
}

/// A size of 0 makes libFuzzer ask again.
static size_t handOver(const std::optional<std::string> &Next, uint8_t *Out,
                       size_t MaxSize) {
  // libFuzzer never returns, and would take exit() for a crash.
  if (!Next)
    _exit(0);
  if (Next->size() > MaxSize)
    return 0;
  copy(*Next, Out);
  return Next->size();
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerRunDriver(int *Argc, char ***Argv,
                                   int (*Test)(const uint8_t *, size_t));

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned) {
  return handOver(Active->next(bytes(Data, Size), ""), Data, MaxSize);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *First,
                                            size_t FirstSize,
                                            const uint8_t *Second,
                                            size_t SecondSize, uint8_t *Out,
                                            size_t MaxSize, unsigned Seed) {
  // libFuzzer would cross over half the time, which is far more than it earns.
  if (Seed % 16 != 0)
    return 0;
  return handOver(
      Active->next(bytes(First, FirstSize), bytes(Second, SecondSize)), Out,
      MaxSize);
}
// NOLINTEND(readability-identifier-naming)

void lanefuzz::runLibFuzzer(FuzzTarget &Target,
                            std::vector<std::string> Arguments) {
  Active = &Target;
  // Later arguments win, so the caller's can change these.
  Arguments.insert(
      Arguments.begin() + 1,
      {"-max_len=" + std::to_string(MaxFuzzedBytes), "-len_control=0"});
  std::vector<char *> Pointers;
  Pointers.reserve(Arguments.size() + 1);
  for (std::string &Argument : Arguments)
    Pointers.push_back(Argument.data());
  Pointers.push_back(nullptr);
  int Argc = static_cast<int>(Arguments.size());
  char **Argv = Pointers.data();
  std::exit(LLVMFuzzerRunDriver(&Argc, &Argv, LLVMFuzzerTestOneInput));
}
