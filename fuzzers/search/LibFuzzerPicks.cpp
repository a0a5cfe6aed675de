#include "fuzzers/search/LibFuzzerPicks.h"

#include "support/Files.h"

using namespace llvm;

namespace lanefuzz {

LibFuzzerPicks::LibFuzzerPicks(uint64_t Seed) : Seed(Seed), Stack(Megabyte) {
  static LibFuzzerPicks *Only = nullptr;
  Only = this;
  getcontext(&Inside);
  Inside.uc_stack = {.ss_sp = Stack.data(), .ss_size = Stack.size()};
  Inside.uc_link = nullptr;
  makecontext(
      &Inside,
      [] {
        // Limits and crashes are the sandbox's business, and signals are ours.
        std::vector<std::string> Arguments = {
            "lanefuzz",
            "-verbosity=0",
            "-timeout=0",
            "-rss_limit_mb=0",
            "-malloc_limit_mb=0",
            "-reload=0",
            "-entropic=0",
            "-mutate_depth=1",
            "-cross_over=0",
            "-detect_leaks=0",
            "-report_slow_units=100000000",
            "-seed=" + std::to_string(Only->Seed % INT32_MAX + 1)};
        for (const char *Signal : {"segv", "bus", "abrt", "ill", "fpe", "int",
                                   "term", "xfsz", "usr1", "usr2"})
          Arguments.push_back(std::string("-handle_") + Signal + "=0");
        runLibFuzzer(*Only, Arguments);
      },
      0);
}

std::string LibFuzzerPicks::pick() {
  swapcontext(&Outside, &Inside);
  return Picked;
}

/// To libFuzzer, what is added looks like a mutant of its pick.
std::optional<std::string> LibFuzzerPicks::next(StringRef Parent, StringRef) {
  if (Waiting.empty()) {
    Picked = Parent;
    swapcontext(&Inside, &Outside);
  }
  if (Waiting.empty())
    return "\n";
  auto [Bytes, Own] = std::move(Waiting.front());
  Waiting.pop_front();
  Features =
      Bytes.size() <= MaxFuzzedBytes ? std::move(Own) : std::vector<uint32_t>();
  return Bytes;
}

ArrayRef<uint32_t> LibFuzzerPicks::test(StringRef Bytes) {
  return Bytes.size() > 1 ? ArrayRef(Features) : ArrayRef<uint32_t>();
}

} // namespace lanefuzz
