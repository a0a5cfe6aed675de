"""Measures how well lanefuzz finds wrong code, and names the step at fault.

Usage: wrong_code.py blame LANEFUZZ LLVM
       wrong_code.py owners LANEFUZZ LLVM WORK

LLVM is the folder of scripts/build-llvm.sh --planted, and WORK holds a
campaign. docs/benchmark.md says how each is run, and what it counts.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from contestants import json_lines
from dropped_guards import OPERATION, draw
from edges import functions_in, llc_runs
from guard_list import dropping, tripped

HERE = Path(__file__).parent
ROWS = [row.split() for row in
        (HERE / "wrong-code-guards.tsv").read_text().splitlines()]
GUARDS = [int(row[0]) for row in ROWS]
DEFINITION = re.compile(r"^(?:[A-Za-z][^;\n(]*?)?(\w+)\([^;{]*\{$", re.M)
UNUSUAL = re.compile(r"\b(i(?!(1|8|16|32|64)\b)\d+|bfloat|fp128)\b"
                     r"|<(vscale x )?(?!(1|2|4|8|16|32|64) )\d+ x "
                     r"|<1 x (?!i64|double)")


def answer(lanefuzz: Path, guards: Sequence[int], *words: object) -> Any:
    run = subprocess.run([lanefuzz, *map(str, words), "--json"],
                         env=os.environ | dropping(guards),
                         capture_output=True)
    return json.loads(run.stdout or "{}")


def hosts_of(llvm: Path, guard: int, symbols: str) -> list[str]:
    """The guard's function, and then those that it is inlined into."""
    switch = f"GUARD({guard})"
    text = next(text for each in sorted(llvm.glob("source/llvm/lib/*/*/*.cpp"))
                if switch in (text := each.read_text()))
    starts = [(each.start(), each[1]) for each in DEFINITION.finditer(text)]

    def function_at(place: int) -> str:
        return [name for start, name in starts if start <= place][-1]

    names = [function_at(text.index(switch))]
    for name in names:
        if f"{len(name)}{name}" not in symbols:
            names += {function_at(call.start()) for call
                      in re.finditer(rf"[^\w:]{name}\(", text)} - {*names}
    return names


def witnesses(llvm: Path, name: str) -> list[str]:
    """The function of LLVM's tests, alone, with each of its RUN lines."""
    stem, function = name.rsplit("__", 1)
    root = llvm / "source/llvm/test/CodeGen"
    test = next(
        each for each in root.glob(stem.split("_")[0] + "/**/*.ll")
        if re.sub(r"\W", "_", str(each.relative_to(root))[:-3]) == stem)
    others = re.compile(rf"^define [^@]*@(?!{function}\().*?^}}", re.M | re.S)
    return [f"; RUN: llc {shlex.join(flags)} < %s\n" +
            re.sub(r"(?m)^;.*\n", "", others.sub("", module.decode()))
            for flags, module in llc_runs(test)]


def blame(lanefuzz: Path, llvm: Path) -> None:
    symbols = " ".join(name for _, name in functions_in(lanefuzz))
    right = wrong = 0
    for guard, (_, _, name) in zip(GUARDS, ROWS):
        hosts, step = hosts_of(llvm, guard, symbols), dict[str, Any]()
        for text in witnesses(llvm, name):
            with tempfile.NamedTemporaryFile("w", suffix=".ll") as file:
                print(text, file=file, flush=True)
                found = answer(lanefuzz, [guard], "blame", file.name)
            if found.get("verdict") == "miscompile":
                step = found["blame"]
                break
        named = re.findall(r"\w+", f"{step.get('function')} "
                           f"{(step.get('place') or '').split(',')[0]}")
        hit = bool({*named} & {*hosts})
        right += hit
        wrong += not hit and step.get("confidence") == "certain"
        print(guard, "right" if hit else "MISSED", hosts[0],
              step.get("function") or step.get("pass"),
              step.get("confidence"), sep="\t", flush=True)
    print(f"{right} of {len(GUARDS)} named; {wrong} wrong and certain")


def causes(lanefuzz: Path, llvm: Path, guards: Sequence[int],
           reproducer: str) -> list[int]:
    """The guards whose loss alone makes it fail."""
    def fails(dropped: Sequence[int]) -> bool:
        return bool(answer(lanefuzz, dropped, "check", reproducer)
                    .get("signature"))

    _, suspects = tripped(llvm / "build/bin/llc",
                          *llc_runs(Path(reproducer))[0], dropping(guards))
    suspects = [each for each in suspects if each in guards]
    if not suspects or fails([]):
        return []
    return [each for each in suspects if fails([each])]


def miscompiles(lanefuzz: Path, work: Path) -> list[dict[str, Any]]:
    return json_lines(lanefuzz, "findings", "--dir", work,
                      "--verdict", "miscompile")


def exposed(lanefuzz: Path, llvm: Path, work: Path) -> list[int]:
    return sorted({guard for bug in miscompiles(lanefuzz, work)
                   for variant in bug["variants"]
                   for guard in causes(lanefuzz, llvm, GUARDS, variant)})


def owners(lanefuzz: Path, llvm: Path, work: Path) -> None:
    guards = draw(HERE / "even-guards.tsv")
    bugs = {bug["id"]: {guard for variant in bug["variants"] for guard
                        in causes(lanefuzz, llvm, guards, variant)}
            for bug in json_lines(lanefuzz, "findings", "--dir", work)}
    for guard in sorted(set[int]().union(*bugs.values())):
        own = [name for name, each in bugs.items() if each == {guard}]
        shared = [name for name, each in bugs.items() if each > {guard}]
        print(guard, f"owns {len(own)}", f"shares {len(shared)}", *own,
              sep="\t")


def ordinary_shapes(lanefuzz: Path, work: Path) -> list[dict[str, Any]]:
    """The miscompiles that need two or more operations on ordinary types."""
    return [bug for bug in miscompiles(lanefuzz, work)
            for text in [Path(bug["reproducer"]).read_text()]
            if bug["reduced"] and len(OPERATION.findall(text)) >= 2
            and not UNUSUAL.search(text)]


if __name__ == "__main__":
    COMMANDS: dict[str, Any] = {"blame": blame, "owners": owners}
    if len(sys.argv) < 4 or sys.argv[1] not in COMMANDS:
        sys.exit(__doc__)
    COMMANDS[sys.argv[1]](*map(Path, sys.argv[2:]))
