// The one source of randomness. A seed gives the same draws on every machine,
// which the standard distributions do not promise.

#ifndef LANEFUZZ_SUPPORT_RANDOM_H
#define LANEFUZZ_SUPPORT_RANDOM_H

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

namespace lanefuzz {

class Random {
public:
  explicit Random(uint64_t Seed) : Engine(Seed) {}

  uint64_t bits() { return Engine(); }
  /// A number from 0 to \p Limit - 1.
  unsigned below(uint64_t Limit) { return bits() % Limit; }
  unsigned between(unsigned Low, unsigned High) {
    return Low + below(High - Low + 1);
  }
  /// A number from 0 up to 1.
  double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  bool percent(unsigned Chance) { return below(100) < Chance; }

  template <typename Range> decltype(auto) pick(Range &Items) {
    return *std::next(std::begin(Items), below(std::size(Items)));
  }
  template <typename T> T pick(std::initializer_list<T> Items) {
    return Items.begin()[below(Items.size())];
  }

  /// Picks an item with a chance in proportion to its Weight member.
  template <typename Range> decltype(auto) pickWeighted(Range &Items) {
    double Total = 0;
    for (const auto &Item : Items)
      Total += Item.Weight;
    double Left = fraction() * Total;
    for (auto &Item : Items) {
      Left -= Item.Weight;
      if (Left < 0)
        return Item;
    }
    return *std::begin(Items);
  }

  template <typename Range> void shuffle(Range &Items) {
    for (size_t Count = std::size(Items); Count > 1; --Count)
      std::swap(Items[Count - 1], Items[below(Count)]);
  }

private:
  std::mt19937_64 Engine;
};

/// Mixes numbers into a hash that, unlike llvm::hash_combine, is the same in
/// every process.
template <typename... T> constexpr uint64_t stableHash(T... Parts) {
  uint64_t Hash = 0;
  for (const uint64_t Part : {static_cast<uint64_t>(Parts)...}) {
    Hash = (Hash + Part + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
    Hash ^= Hash >> 29;
  }
  return Hash;
}

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_RANDOM_H
