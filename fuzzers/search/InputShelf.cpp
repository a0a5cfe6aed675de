#include "fuzzers/search/InputShelf.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace lanefuzz {

constexpr unsigned CostBits = 20;
constexpr uint32_t MaxCost = (1U << CostBits) - 1;

bool InputShelf::isIntact(uint64_t Offset) const {
  return Written + MaxEntryBytes <= Offset + RingBytes;
}

std::optional<uint32_t> InputShelf::costOf(uint32_t Key) const {
  const uint64_t Entry = Entries[Key];
  if (!Entry || !isIntact(Entry >> CostBits))
    return std::nullopt;
  return Entry & MaxCost;
}

void InputShelf::put(ArrayRef<uint32_t> Keys, StringRef Bytes, uint32_t Cost) {
  const size_t Size = sizeof(uint32_t) + Bytes.size();
  if (Keys.empty() || Size > MaxEntryBytes)
    return;
  const uint64_t Offset = Written.fetch_add(Size);
  char *Place = &Ring[Offset % RingBytes];
  support::endian::write32le(Place, Bytes.size());
  copy(Bytes, Place + sizeof(uint32_t));
  for (const uint32_t Key : Keys)
    Entries[Key] = Offset << CostBits | std::clamp(Cost, 1U, MaxCost);
}

std::optional<std::string> InputShelf::get(uint32_t Key) {
  const uint64_t Entry = Entries[Key], Offset = Entry >> CostBits;
  const char *Place = &Ring[Offset % RingBytes];
  const uint32_t Size = support::endian::read32le(Place);
  if (!Entry || !isIntact(Offset))
    return std::nullopt;
  std::string Bytes(Place + sizeof Size, Size);
  // Another job may have come round the ring meanwhile.
  if (!isIntact(Offset))
    return std::nullopt;
  if (Written > Offset + RingBytes / 2)
    put(Key, Bytes, Entry & MaxCost);
  return Bytes;
}

} // namespace lanefuzz
