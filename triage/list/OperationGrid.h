// Which operations each target has been tried on, and with which types.

#ifndef LANEFUZZ_TRIAGE_LIST_OPERATIONGRID_H
#define LANEFUZZ_TRIAGE_LIST_OPERATIONGRID_H

#include "ir/Input.h"
#include "targets/Backend.h"

#include <array>
#include <atomic>
#include <map>

namespace lanefuzz {

/// The columns of the grid: these elements in fixed vectors, then in scalable
/// ones.
constexpr std::array GridElements = {"i1",  "i8",  "i16",  "i32",
                                     "i64", "iN",  "f16",  "bf16",
                                     "f32", "f64", "f128", "ptr"};

/// Starts as zero bytes and holds no pointers, so that jobs can share one.
class OperationGrid {
public:
  void add(const Program &P);
  /// For each "<target> <operation>", a bit for each column.
  std::map<std::string, int64_t> rows() const;

private:
  /// Instructions, and then the target-independent intrinsics.
  static constexpr unsigned Operations = 1024;
  std::array<std::array<std::atomic<uint32_t>, Operations>, MaxFamilies>
      Columns;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_LIST_OPERATIONGRID_H
