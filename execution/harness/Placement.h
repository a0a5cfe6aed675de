// Where the pointer arguments of one call lead.

#ifndef LANEFUZZ_EXECUTION_HARNESS_PLACEMENT_H
#define LANEFUZZ_EXECUTION_HARNESS_PLACEMENT_H

#include "execution/harness/Trial.h"
#include <set>

namespace lanefuzz {

struct Placement {
  /// Each pointer has an object of its own, with room on either side, and is
  /// aligned better than any access needs.
  static Placement usual(const Harness &Calls);
  /// One that suits the accesses of \p Seen, and no others: a pointer's object
  /// ends or starts at a fault, pointers are aligned no better than they must
  /// be, or they overlap. \p Variant says which. Nothing if that does not
  /// apply.
  static std::optional<Placement> exact(const Harness &Calls, const Trial &Seen,
                                        unsigned Variant);

  size_t Size;
  std::vector<Harness::Object> Objects;
  /// For each object, the offset in the block that its pointer has, and the
  /// object that this is a pointer into.
  struct Pointer {
    size_t Offset, Object;
  };
  std::vector<Pointer> Pointers;
  /// See Trial.
  unsigned ClosedPage = 0;
  bool IsFenced = false;
  /// In a vector of pointers, those with these offsets lead nowhere.
  std::set<size_t> Unused;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_HARNESS_PLACEMENT_H
