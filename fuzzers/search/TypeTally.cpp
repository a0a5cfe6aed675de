#include "fuzzers/search/TypeTally.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

void TypeTally::add(Type *Ty) {
  if (!Ty)
    return;
  const std::string Name = to_string(*Ty);
  const uint64_t Hash = xxh3_64bits(Name);
  constexpr unsigned MaxProbes = 8;
  for (const unsigned Probe : seq(MaxProbes)) {
    Slot &Own = Slots[(Hash + Probe) % Slots.size()];
    if (uint64_t Held = 0; Own.Hash.compare_exchange_strong(Held, Hash))
      Name.copy(Own.Name.data(), Own.Name.size() - 1);
    if (Own.Hash == Hash) {
      ++Own.Count;
      return;
    }
  }
}

std::vector<std::string> TypeTally::names() const {
  std::vector<std::pair<uint64_t, std::string>> Counted;
  for (const Slot &Each : Slots)
    if (Each.Count)
      Counted.emplace_back(Each.Count, Each.Name.data());
  sort(Counted, std::greater());
  const auto Names = make_second_range(Counted);
  return {Names.begin(), Names.end()};
}

} // namespace lanefuzz
