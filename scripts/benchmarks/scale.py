#!/usr/bin/env python3
"""Times lanefuzz on large inputs and a large work directory, and on execution.

Usage: scale.py [function] [module] [ledger] [execution]   (default: all)
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import speed

ROOT = Path(__file__).resolve().parents[2]
LANEFUZZ = os.environ.get("LANEFUZZ", str(ROOT / "build/bin/lanefuzz"))
RUN = "; RUN: llc -mtriple=riscv64 -mattr=+m,+f,+d,+v < %s\n"
# Fails on LLVM 19 to 22.
FAILING = """\
  %bad = call i128 @llvm.vp.reduce.add.v1i128(i128 0, <1 x i128> %one, \
<1 x i1> splat (i1 true), i32 1)
  store i128 %bad, ptr %p
"""


def lanefuzz(*arguments: object) -> str:
    command = [LANEFUZZ, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode > 1:
        sys.exit(result.stderr)
    return result.stdout


def timed(label: str, *arguments: object) -> tuple[str, float]:
    start = time.monotonic()
    output = lanefuzz(*arguments)
    seconds = time.monotonic() - start
    print(f"{label}: {seconds:.1f} s", flush=True)
    return output, seconds


def function(name: str, length: int, fails: bool) -> str:
    lines = [f"define <4 x i32> @{name}(<4 x i32> %v0, <4 x i32> %w, "
             "<1 x i128> %one, ptr %p) {\n"]
    for index in range(length):
        operation = ("add", "mul", "xor", "sub")[index % 4]
        lines.append(
            f"  %v{index + 1} = {operation} <4 x i32> %v{index}, %w\n")
        if fails and index == length // 2:
            lines.append(FAILING)
    return "".join(lines) + f"  ret <4 x i32> %v{length}\n}}\n"


def reduce(label: str, path: Path) -> None:
    output, _ = timed(label, "reduce", path, "-o", path.parent / "out.ll",
                      "--json", "--", *RUN.split()[3:5])
    print(f"  {json.loads(output)['instructions']} instructions are left")


def long_function(scratch: Path) -> None:
    (scratch / "long.ll").write_text(RUN + function("f", 5000, True))
    reduce("reduce, 5,000 instructions", scratch / "long.ll")


def large_module(scratch: Path) -> None:
    llc = Path(json.loads(lanefuzz("info", "--json"))["llc"])
    count = 51000
    with open(scratch / "large.ll", "w") as text:
        for index in range(count):
            text.write(function(f"f{index}", 200, index == count // 2))
    subprocess.run([llc.with_name("llvm-as"), text.name], check=True)
    megabytes = (scratch / "large.bc").stat().st_size >> 20
    reduce(f"reduce, {megabytes} MB of bitcode", scratch / "large.bc")


def large_ledger(scratch: Path) -> None:
    """Multiplies the findings and the corpus of a short campaign."""
    work = scratch / "work"
    lanefuzz("run", "--dir", work, "--time", "10s", "--seed", 1)
    findings = sorted((work / "findings").glob("[!.]*"))
    for index in range(len(findings), 2000):
        copy = work / "findings" / f"{index:010x}"
        shutil.copytree(findings[index % len(findings)], copy)
        record = json.loads((copy / "record.json").read_text())
        record.update(id=copy.name, essence=copy.name)
        (copy / "record.json").write_text(json.dumps(record))
    corpus = sorted((work / "corpus").glob("*.bc"))
    for index in range(len(corpus), 50000):
        shutil.copy(corpus[index % len(corpus)],
                    work / "corpus" / f"{index:020x}.bc")
    timed("findings", "findings", "--dir", work)
    timed("merge", "merge", work, "--dir", scratch / "merged")
    timed("report", "report", "--dir", work, "--out", scratch / "site")


def execution(scratch: Path) -> None:
    for measure, value in speed.execution(Path(LANEFUZZ), 1, scratch).items():
        print(f"{measure}: {value:.1f}")


BENCHMARKS = {"function": long_function, "module": large_module,
              "ledger": large_ledger, "execution": execution}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(BENCHMARKS):
        sys.exit(__doc__)
    for chosen in sys.argv[1:] or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            BENCHMARKS[chosen](Path(folder))
