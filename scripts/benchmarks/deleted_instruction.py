#!/usr/bin/env python3
"""Measures how much wrong code `lanefuzz check` sees.

Usage: deleted_instruction.py LANEFUZZ FOLDER COUNT SEED

FOLDER holds inputs of one function each, as `executed.py tests` leaves them.
For COUNT of them, one instruction is deleted from what llc-22 writes, and the
result is judged. Optimized code has few idle instructions, so nearly every
such program is wrong. Prints each one that is not caught, then the counts.

Called through a link named `llc`, it is that faulty compiler.
"""

import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

INSTRUCTION = re.compile(r"\t(?![./#])")
COMMENT = re.compile(r"\s+(//|# ).*")
NAME = re.compile(r"\.L\w+|(?<=\t)(bl?|call|tail)\t\S+$")


def instructions(lines: list[str]) -> dict[int, str]:
    """By line, less the names that differ in a renamed function."""
    return {number: NAME.sub("", COMMENT.sub("", line))
            for number, line in enumerate(lines) if INSTRUCTION.match(line)}


def act_as_llc(words: list[str]) -> int:
    if "-filetype=obj" not in words:
        os.execvp("llc-22", ["llc-22", *words])
    words[words.index("-filetype=obj")] = "-filetype=asm"
    done = subprocess.run(["llc-22", *words], stdout=subprocess.PIPE,
                          text=True, close_fds=False)
    if done.returncode:
        return done.returncode
    plan = Path(os.environ["PLAN"])
    body, index = json.loads(plan.read_text())
    lines = done.stdout.splitlines()
    found = instructions(lines)
    # check also compiles the input as it is, but runs only a renamed copy.
    if list(found.values()) == body and "lanefuzz" in done.stdout:
        del lines[list(found)[index]]
        plan.with_suffix(".planted").touch()
    triple = next(each.split("=")[1] for each in words if "mtriple=" in each)
    machine = ["-mattr=+all"] if "riscv" not in triple else [
        each for each in words if re.match("-(mattr|mcpu|target-abi)=", each)]
    return subprocess.run(
        ["llvm-mc-22", f"-triple={triple}", *machine, "-filetype=obj"],
        input="\n".join(lines) + "\n", text=True, close_fds=False).returncode


def judge(program: str, case: Path, chance: random.Random,
          scratch: Path) -> tuple[str, str] | None:
    """The outcome and what was deleted. None if the input does not serve."""
    flags = shlex.split(re.findall(r"RUN: llc(.*)< %s", case.read_text())[0])
    plain = subprocess.run(["llc-22", *flags, case, "-o", "-"],
                           capture_output=True, text=True)
    body = list(instructions(plain.stdout.splitlines()).values())
    if plain.returncode or len(body) < 2 or "-O0" in flags:
        return None
    plan = scratch / "plan"

    def check(*extra: str) -> Any:
        done = subprocess.run(
            [program, "check", "--json", "--no-reduce", *extra, case],
            capture_output=True, text=True,
            env={**os.environ, "PLAN": str(plan)})
        return json.loads(done.stdout or '{"verdict": "invalid"}')

    index = chance.randrange(len(body) - 1)
    right = check()
    if right["verdict"] == "cannot-tell":
        return "not run", right["not_executed"][0]["cause"]
    if right["verdict"] != "ok":
        return None
    plan.write_text(json.dumps([body, index]))
    plan.with_suffix(".planted").unlink(missing_ok=True)
    verdict = check("--llc", str(scratch / "llc"))["verdict"]
    if not plan.with_suffix(".planted").exists():
        return None
    outcome = {"miscompile": "caught", "ok": "passed"}.get(verdict, "not run")
    return outcome, " ".join(body[index].split())


def main(program: str, folder: str, count: str, seed: str) -> None:
    cases = sorted(Path(folder).glob("*.ll"))
    random.Random(int(seed)).shuffle(cases)
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "llc").symlink_to(Path(__file__).resolve())
        for case in cases:
            if counts.total() == int(count):
                break
            chance = random.Random(f"{seed} {case.name}")
            if result := judge(program, case, chance, Path(scratch)):
                counts[result[0]] += 1
                if result[0] != "caught":
                    print(result[0], case.name, result[1], sep="\t",
                          flush=True)
    print(f"{counts['caught']} caught, {counts['passed']} passed, "
          f"{counts['not run']} not run, of {counts.total()}")


if __name__ == "__main__":
    if Path(sys.argv[0]).name == "llc":
        sys.exit(act_as_llc(sys.argv[1:]))
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
