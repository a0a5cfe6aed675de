"""Measures how much of other people's code lanefuzz can execute.

Usage: executed.py tests LANEFUZZ TESTS COUNT OUT
       executed.py csmith LANEFUZZ COUNT OUT

TESTS is LLVM's test/CodeGen. The inputs are left in the folder OUT.
"""

import json
import random
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

from edges import llc_runs

FUNCTION = re.compile(r"^define [^@]*@([\w.]+)\(.*?^}\n", re.M | re.S)
VECTOR = re.compile(r"<(vscale x )?\d+ x ")
NOT_LINUX = re.compile("apple|darwin|ios|macos|windows|win32|arm64_32|arm64ec")
TARGETS = ["--target=aarch64-linux-gnu",
           "--target=riscv64-linux-gnu -march=rv64gcv"]


def summarize(lanefuzz: str, files: list[Path], options: str = "") -> None:
    lines = subprocess.run(
        [lanefuzz, "check", "--json", *files, "--", *options.split()],
        capture_output=True, text=True).stdout.splitlines()
    counts = Counter[str]()
    for result in map(json.loads, lines):
        if result["verdict"] == "cannot-tell":
            counts["not run: " + result["not_executed"][0]["cause"][:60]] += 1
        else:
            counts[result["verdict"]] += 1
        if result["verdict"] not in ("ok", "invalid", "cannot-tell"):
            print(result["input"], result["verdict"], result["title"])
    for name, count in counts.most_common():
        print(count, name, sep="\t")
    run = counts["ok"] + counts["miscompile"]
    left = sum(count for name, count in counts.items() if "not run" in name)
    print(f"{run} of the {run + left} that compile were executed", flush=True)


def sample_tests(root: Path, count: int, out: Path) -> list[Path]:
    """Vector functions, each alone, with one of its file's RUN lines."""
    everything = [(test, each[1]) for backend in ("AArch64", "RISCV")
                  for test in sorted((root / backend).rglob("*.ll"))
                  for each in FUNCTION.finditer(test.read_text("latin-1"))
                  if VECTOR.search(each[0])]
    chance, files = random.Random(1), list[Path]()
    for test, name in chance.sample(everything, count):
        runs = [(flags, module.decode("latin-1"))
                for flags, module in llc_runs(test)
                if not NOT_LINUX.search(f"{flags} {module[:3000]!r}")]
        if not runs:
            continue
        flags, text = chance.choice(runs)
        alone = FUNCTION.sub(lambda each: each[0] * (each[1] == name), text)
        files.append(out / f"{test.stem}-{name[:100]}.ll")
        files[-1].write_text(f"; RUN: llc {shlex.join(flags)} < %s\n" +
                             re.sub(r"(?m)^\s*;.*\n", "", alone), "latin-1")
    return files


def write_programs(count: int, out: Path) -> list[Path]:
    """The first programs of csmith's that end within a second here."""
    files, seed = list[Path](), 0
    while len(files) < count:
        seed += 1
        source = out / f"{seed}.c"
        subprocess.run(["csmith", "--seed", str(seed), "-o", source], cwd=out)
        subprocess.run(["cc", "-w", "-I/usr/include/csmith", source, "-o",
                        out / "native"], check=True)
        if subprocess.run(["timeout", "1", out / "native"],
                          capture_output=True).returncode == 0:
            files.append(source)
    return files


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    folder, wanted = Path(sys.argv[-1]).resolve(), int(sys.argv[-2])
    folder.mkdir(parents=True, exist_ok=True)
    if sys.argv[1] == "tests":
        summarize(sys.argv[2], sample_tests(Path(sys.argv[3]), wanted, folder))
    else:
        programs = write_programs(wanted, folder)
        for target in TARGETS:
            summarize(sys.argv[2], programs,
                      f"{target} -O3 -I/usr/include/csmith")
