"""Lists the guards whose loss is a bug that few of LLVM's tests would notice.

Usage: guard_list.py LLVM even|odd > guards.tsv

LLVM is the folder of scripts/build-llvm.sh --planted. A guard qualifies if at
most three vector tests under 150 KB trip it, and one of them stops compiling
once it is dropped. It then stands for a fix and its regression test. A row
gives its number and the tests that trip it, the failing one first.
"""

import os
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from edges import compiles, llc_runs

Run = tuple[list[str], bytes]


def runs_of(test: Path) -> list[Run]:
    """The first two compiles of a test for a 64-bit target with vectors."""
    text = test.read_bytes()
    if len(text) > 150_000 or not re.search(rb"<(vscale x )?\d+ x ", text):
        return []
    unfit = re.compile("%t|riscv32|arm64_32|-debug|windows")
    return [run for run in llc_runs(test)
            if not unfit.search(" ".join(run[0]))][:2]


def dropping(guards: Sequence[int]) -> dict[str, str]:
    return {"LLVM_DROP_GUARD": ",".join(map(str, guards))}


def tripped(llc: Path, flags: Sequence[str], module: bytes,
            switches: Mapping[str, str] = {}) -> tuple[bool, list[int]]:
    """Whether it compiles, and the guards whose conditions held."""
    with tempfile.NamedTemporaryFile() as marks:
        passes = compiles(llc, flags, module,
                          {"LLVM_GUARDS_TRIPPED": marks.name, **switches})
        return passes, [guard for guard, mark in enumerate(marks.read())
                        if mark]


def main(llvm: Path, remainder: int) -> None:
    llc, root = llvm / "build/bin/llc", llvm / "source/llvm/test/CodeGen"
    runs = [(str(test.relative_to(root)), run)
            for target in ("AArch64", "RISCV")
            for test in sorted((root / target).rglob("*.ll"))
            for run in runs_of(test)]
    witnesses: dict[int, dict[str, Run]] = defaultdict(dict)

    def trips(run: Run) -> list[int]:
        # The verifier takes a third of the time, and has no guards.
        flags = [flag for flag in run[0] if "verify-machine" not in flag]
        passes, guards = tripped(llc, flags, run[1])
        return guards if passes else []

    def proof(guard: int) -> str | None:
        return next((test for test, run in witnesses[guard].items()
                     if not compiles(llc, *run, dropping([guard]))
                     and compiles(llc, *run)), None)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for (test, run), guards in zip(
                runs, pool.map(trips, (run for _, run in runs))):
            for guard in guards:
                witnesses[guard].setdefault(test, run)
        rare = sorted(guard for guard, tests in witnesses.items()
                      if len(tests) <= 3 and guard % 2 == remainder)
        for guard, failing in zip(rare, pool.map(proof, rare)):
            if failing:
                print(guard, failing, *sorted({*witnesses[guard]} - {failing}),
                      sep="\t", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[2] not in ("even", "odd"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2] == "odd"))
