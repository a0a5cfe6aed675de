// The step in LLVM that is at fault.

#ifndef LANEFUZZ_STORE_BLAME_H
#define LANEFUZZ_STORE_BLAME_H

#include "support/Names.h"

namespace lanefuzz {

enum class Stage : uint8_t {
  Unknown,
  IrPass,
  DagBuilding,
  Combine,
  TypeLegalization,
  OperationLegalization,
  Selection,
  MachinePass,
  Frame,
  Generic,
};
constexpr auto namesOf(Stage) {
  return std::array{"",           "ir-pass",           "dag-building",
                    "combine",    "type-legalization", "operation-legalization",
                    "selection",  "machine-pass",      "frame",
                    "global-isel"};
}

/// It is certain where all was right before the step, and the value or the code
/// was seen to go bad in it. It is likely where the step is wrong by itself, or
/// is needed and no later one is.
enum class Confidence : uint8_t { None, Likely, Certain };
constexpr auto namesOf(Confidence) {
  return std::array{"", "likely", "certain"};
}

/// Each part is empty where it is not known.
struct Blame {
  Stage In = Stage::Unknown;
  Confidence Sureness = Confidence::None;
  std::string Pass;
  /// For a loop, each of those that undo each other, with commas between.
  std::string Function;
  /// The functions that it was called from or inlined into, the nearest first.
  std::vector<std::string> Callers;
  std::string File;
  int64_t Line = 0;
  /// The node that was rewritten, and the few nodes or instructions before and
  /// after.
  std::string Node, Before, After;
  /// A sentence on how it is known.
  std::string Evidence;
  /// The function, and what tells its rewrites apart at first sight. Failures
  /// that share it are listed side by side.
  std::string Place;
  /// Both are empty unless the step is shown to be at fault. Two failures that
  /// share one are one bug. The first is made of names, and the second stands
  /// for an address in one build of LLVM.
  std::string Rewrite, Site;

  /// Not stored: the nodes that the function has made, the last first, and
  /// those that it has done away with.
  std::vector<std::string> Made, Matched;
  /// Not stored: where in this process a machine pass has made its last edit,
  /// or 0.
  uint64_t EditedAt = 0;

  bool isKnown() const { return In != Stage::Unknown; }
  /// The function or, failing that, the pass.
  const std::string &step() const { return Function.empty() ? Pass : Function; }
};

/// As users get it, with null for what is not known.
llvm::json::Value toJSON(const Blame &Fault);
bool fromJSON(const llvm::json::Value &Json, Blame &Fault,
              llvm::json::Path Path);

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_BLAME_H
