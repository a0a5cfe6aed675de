#!/usr/bin/env python3
"""Give each early exit in LLVM 19.1.7's combines and lowering a switch.

Usage: guards.py PATH/TO/llvm

A guard is `if (...) return SDValue();` or `if (...) return false;`. Most fixes
in a backend add one, so dropping one makes a bug of the usual kind. One build
serves for all of them:

  LLVM_DROP_GUARD=N,...     these guards no longer return
  LLVM_GUARDS_TRIPPED=FILE  byte N of FILE becomes 1 when guard N's test holds

Guards are numbered in the order of the source, where each stands as GUARD(N).
A second run does nothing.
"""

import re
import sys
from pathlib import Path

FILES = [
    "lib/CodeGen/SelectionDAG/DAGCombiner.cpp",
    "lib/CodeGen/SelectionDAG/TargetLowering.cpp",
    "lib/Target/AArch64/AArch64ISelDAGToDAG.cpp",
    "lib/Target/AArch64/AArch64ISelLowering.cpp",
    "lib/Target/RISCV/RISCVCodeGenPrepare.cpp",
    "lib/Target/RISCV/RISCVGatherScatterLowering.cpp",
    "lib/Target/RISCV/RISCVISelDAGToDAG.cpp",
    "lib/Target/RISCV/RISCVISelLowering.cpp",
    "lib/Target/RISCV/RISCVInsertVSETVLI.cpp",
    "lib/Target/RISCV/RISCVVectorPeephole.cpp",
]

HEADER = """\
#include <cstdlib>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
namespace guards {
constexpr unsigned Most = 4096;
inline char *openMarks() {
  static char Spare[Most];
  const char *Path = std::getenv("LLVM_GUARDS_TRIPPED");
  int File = Path ? open(Path, O_RDWR | O_CREAT, 0666) : -1;
  if (File < 0 || ftruncate(File, Most) != 0)
    return Spare;
  return (char *)mmap(0, Most, PROT_READ | PROT_WRITE, MAP_SHARED, File, 0);
}
inline const bool *readDropped() {
  static bool Named[Most];
  for (char *At = std::getenv("LLVM_DROP_GUARD"); At && *At; At += *At != 0)
    Named[std::strtoul(At, &At, 10) % Most] = true;
  return Named;
}
inline char *const Tripped = openMarks();
inline const bool *const Dropped = readDropped();
}
#define GUARD(N) (guards::Tripped[N] = 1, !guards::Dropped[N])
""".splitlines()

EXIT = re.compile(r"( +)(return (?:SDValue\(\)|false);.*)")


def is_guard(lines: list[str], index: int) -> bool:
    """Whether the line is the whole body of an `if` that has no `else`."""
    above = next(line for line in reversed(lines[:index])
                 if not line.strip().startswith("//"))
    return (above.endswith(")")
            and not lines[index + 1].strip().startswith("else"))


def main(llvm: Path) -> None:
    number = 0
    for name in FILES:
        lines = (llvm / name).read_text().split("\n")
        if HEADER[-1] in lines:
            return
        first = next(index for index, line in enumerate(lines)
                     if line.startswith('#include "'))
        lines[first:first] = HEADER
        for index in range(first + len(HEADER), len(lines)):
            found = EXIT.fullmatch(lines[index])
            if found and is_guard(lines, index):
                number += 1
                lines[index] = f"{found[1]}if (GUARD({number})) {found[2]}"
        (llvm / name).write_text("\n".join(lines))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
