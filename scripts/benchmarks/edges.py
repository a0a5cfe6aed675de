"""Counts the edges that inputs take in an llc from scripts/build-llvm.sh."""

import bisect
import os
import re
import shlex
import subprocess
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

LIBRARIES = {"dag": "LLVMSelectionDAG", "aarch64": "LLVMAArch64CodeGen",
             "riscv64": "LLVMRISCVCodeGen"}
# RVV's tests get the width of a register through a substitution.
RUN_LINE = re.compile(
    r"^;+ *RUN: *(?:sed 's/(\w+)/(\w+)/g' %s *\| *)?llc ([^|\n]*)",
    re.MULTILINE)


def functions_in(path: Path) -> list[tuple[int, str]]:
    listing = subprocess.check_output(
        ["nm", "--defined-only", "--numeric-sort", path], text=True,
        stderr=subprocess.DEVNULL)
    return [(int(address, 16), name) for address, name
            in re.findall(r"^(\w+) [tTwW] (\S+)$", listing, re.MULTILINE)]


def members_of(llvm_build: Path, part: str) -> set[str]:
    return {name for _, name
            in functions_in(llvm_build / f"lib/lib{LIBRARIES[part]}.a")}


def compiles(llc: Path, flags: Sequence[str], module: bytes,
             switches: Mapping[str, str] = {}, seconds: int = 20) -> bool:
    variables = {"LLVM_DISABLE_SYMBOLIZATION": "1", **switches}
    try:
        return subprocess.run(
            [llc, *flags, "-o", os.devnull], input=module, timeout=seconds,
            capture_output=True, env=os.environ | variables).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def llc_runs(path: Path) -> list[tuple[list[str], bytes]]:
    """Each RUN line's flags for llc, without files, and llc's input."""
    module = path.read_bytes()
    text = re.sub(r"\\\s*;+ *RUN:", "", module.decode(errors="replace"))
    files = re.compile(r"(-o[= ]|\d?[<>]) *\S+|%s")
    return [(shlex.split(files.sub("", line)),
             module.replace(old.encode(), new.encode()))
            for old, new, line in RUN_LINE.findall(text)]


class Edges:
    """The edges of all the inputs that have been compiled so far."""

    def __init__(self, llvm_build: Path) -> None:
        self.llc = llvm_build / "bin/llc"
        self.marks = tempfile.NamedTemporaryFile()
        self.functions = functions_in(self.llc)
        self.members = {part: members_of(llvm_build, part)
                        for part in LIBRARIES}

    def add(self, flags: Sequence[str], module: bytes) -> bool:
        """An input that fails adds no edge."""
        return compiles(self.llc, flags, module,
                        {"LANEFUZZ_EDGES": self.marks.name}, seconds=60)

    def by_function(self) -> Counter[str]:
        starts = [address for address, _ in self.functions]
        marks = memoryview(Path(self.marks.name).read_bytes()).cast("I")
        return Counter(self.functions[bisect.bisect(starts, address) - 1][1]
                       for address in marks if address)

    def count(self, architecture: str) -> tuple[int, int]:
        """In SelectionDAG, and in the rest of the target's library."""
        dag = self.members["dag"]
        target = self.members[architecture] - dag
        taken = self.by_function()
        return (sum(taken[name] for name in dag),
                sum(taken[name] for name in target))
