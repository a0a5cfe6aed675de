"""Makes patches from the difference between two versions of LLVM."""

import difflib
import random
import re
from dataclasses import dataclass
from pathlib import Path

FUNCTION = re.compile(
    r"^(?:[A-Za-z][^;\n(){}=]*?[ *&\n])?((?:\w+::)*[A-Za-z]\w*)\("
    r"[^;{}]*\{\n.*?^\}\n", re.M | re.S)
PATTERN = re.compile(r"^ *def *: *Pat<[^;]*;\n", re.M)
# These have no part in compiling IR.
ELSEWHERE = re.compile(
    "AsmParser|Disassembler|MCTargetDesc|MCA|Utils|TargetInfo|"
    "TargetTransformInfo")


@dataclass
class Piece:
    path: str
    name: str
    old: str
    new: str
    line: int

    def diff(self) -> str:
        old, new = self.old.splitlines(True), self.new.splitlines(True)
        body = list(difflib.unified_diff(old, new, n=len(old) + len(new)))[3:]
        return (f"--- a/{self.path}\n+++ b/{self.path}\n"
                f"@@ -{self.line},{len(old)} +{self.line},{len(new)} @@\n"
                + "".join(body))


def essence(text: str) -> str:
    return re.sub(r"//.*|\s", "", text)


def changed_pieces(old_root: Path, new_root: Path) -> list[Piece]:
    pieces = []
    for backend in ("AArch64", "RISCV"):
        for file in sorted(new_root.glob(f"llvm/lib/Target/{backend}/**/*")):
            path = str(file.relative_to(new_root))
            if file.suffix not in (".cpp", ".td") or ELSEWHERE.search(path):
                continue
            before = old_root / path
            old = before.read_text() if before.exists() else ""
            new = file.read_text()
            is_table = file.suffix == ".td"
            kind = PATTERN if is_table else FUNCTION
            kept = {essence(each[0]) for each in kind.finditer(old)}
            former = {} if is_table else {
                each[1]: each[0] for each in kind.finditer(old)}
            for each in kind.finditer(new):
                line = new.count("\n", 0, each.start()) + 1
                name = f"{file.stem}-{line}" if is_table else each[1]
                if essence(each[0]) not in kept:
                    pieces.append(
                        Piece(path, name, former.get(name, ""), each[0], line))
    return pieces


def named(pieces: list[Piece]) -> dict[str, list[Piece]]:
    chosen = {
        name: [each for each in pieces if each.name.endswith(name)]
        for name in ("trySQDMULHCombine", "performVP_REVERSECombine",
                     "convertSameMaskVMergeToVMv")}
    chosen["shifts-to-rev"] = [
        each for each in pieces
        if re.search(r"\(or.*AArch64vshl.*\(REV", each.new, re.S)
        and each.path.endswith(".td")]
    return chosen


def drawn(pieces: list[Piece], seed: int) -> dict[str, list[Piece]]:
    in_dag = re.compile(r"ISelLowering|ISelDAGToDAG|SelectionDAGInfo|\.td$")
    rng = random.Random(seed)
    sample = rng.sample([p for p in pieces if in_dag.search(p.path)], 20)
    sample += rng.sample([p for p in pieces if not in_dag.search(p.path)], 10)
    return {each.name.replace("::", "-"): [each] for each in sample}
