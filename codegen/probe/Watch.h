// Something that LLVM may do in a compile, and that has a feature to itself.

#ifndef LANEFUZZ_CODEGEN_PROBE_WATCH_H
#define LANEFUZZ_CODEGEN_PROBE_WATCH_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace lanefuzz {

/// A rewrite of the DAG, or an edit of an instruction.
struct SeenStep {
  /// A return address in the watched code.
  uintptr_t Site;
  /// As LLVM prints them, the roots first. Both are empty for an edit.
  std::vector<std::string> Matched, Made;
};

/// It is seen when any one of its groups of conditions holds. Nodes and
/// instructions are named as by plainName().
struct Watch {
  /// As the source has it: "ISD::SRA" or "performANDCombine".
  std::string Name;
  /// 0 for changed code. Other watches only show the way there.
  unsigned Distance = 0;

  /// This code is on the stack when a node that replaces another is made, or
  /// when an instruction is edited.
  std::vector<std::pair<uintptr_t, uintptr_t>> Code;
  /// If it is set, it must accept the step too.
  std::function<bool(const SeenStep &)> Claims;
  /// Or one of these addresses is reached.
  std::vector<uintptr_t> Stops;
  /// If there are any, both of those need one of these nodes or instructions
  /// too.
  std::vector<std::string> Marks;

  /// An instruction that starts with one of these is selected. If there are
  /// Roots, it is for one of them, with all of Nodes below it.
  std::vector<std::string> Instructions, Roots;
  /// That of the root, such as "v4i32", if it is known. It then does without
  /// instructions.
  std::string Type;

  /// Or so many of Nodes feed each other.
  unsigned Together = 0;
  std::vector<std::string> Nodes;

  bool canBeSeen() const {
    return !Code.empty() || !Stops.empty() || !Instructions.empty() ||
           (!Type.empty() && !Roots.empty()) || Together > 0;
  }
};

/// What the source's name of a node, an intrinsic or an instruction has in
/// common with the one that LLVM prints.
std::string plainName(llvm::StringRef Name);

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_WATCH_H
