// x

#include "fuzzers/search/sources/Sources.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct Sweep : Source {
  using Source::Source;
  void offer(std::vector<Offer> &, size_t) override {}
  bool isExhausted() const override { return true; }
};
} // namespace
std::unique_ptr<Source> sweepSource(Workplace &Place, Depth How) {
  return std::make_unique<Sweep>(Place, How);
}

} // namespace lanefuzz
