"""The sections that measure whole campaigns by the bugs that they find.

Their work directories are kept, as the findings are there to be read.
"""

import argparse
import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

from contestants import json_lines
from known_bugs import known_in
from sweep import llc_speed
from tables import saved, table

OPERATION = re.compile(r"^  (?!ret |\S+ = extractvalue )\S", re.M)
UNUSUAL = re.compile(r"\b(i(?!(1|8|16|32|64)\b)\d+|bfloat|fp128)\b"
                     r"|<(vscale x )?(?!(1|2|4|8|16|32|64) )\d+ x "
                     r"|<1 x (?!i64|double)")


def megabytes_of_children() -> int:
    """Pages that processes share count once."""
    import psutil
    total = 0
    for child in psutil.Process().children(recursive=True):
        try:
            total += child.memory_full_info().pss
        except psutil.Error:
            pass  # It has ended since.
    return total // 2**20


def hunt(options: argparse.Namespace, name: str, program: Path,
         tests: Path) -> dict[str, Any]:
    """The summary of one job in a new directory, with default settings."""
    seed, seconds = options.seeds[0], 6 * options.seconds
    work = options.out / f"{name}-{seconds}s-{seed}"

    def measure(scratch: Path) -> dict[str, Any]:
        shutil.rmtree(work, ignore_errors=True)
        peak = 0
        with ThreadPoolExecutor() as pool:
            running = pool.submit(
                json_lines, program, "run", "--dir", work, "--seed", seed,
                "--time", f"{seconds}s", "--tests", tests)
            while not wait([running], timeout=3).done:
                peak = max(peak, megabytes_of_children())
        return running.result()[-1] | {
            "megabytes": peak, "llc": llc_speed(program, work, scratch)}

    return dict(saved(work.with_suffix(".json"), measure), work=work)


def has_ordinary_shape(bug: Mapping[str, Any]) -> bool:
    text = Path(bug["reproducer"]).read_text()
    return len(OPERATION.findall(text)) > 1 and not UNUSUAL.search(text)


def listing(program: Path, run: Mapping[str, Any]) -> str:
    wrong = json_lines(program, "findings", "--dir", run["work"], "--verdict",
                       "miscompile")
    shapes = [bug for bug in wrong
              if bug["reduced"] and has_ordinary_shape(bug)]
    counts = {
        "Programs executed": run["executed"],
        "The same, to starting `llc`":
            round(run["executed"] / run["seconds"] / run["llc"], 1),
        "Percent of the time in triage":
            round(100 * run["triage_seconds"] / run["seconds"]),
        "Megabytes at the peak": run["megabytes"],
        "Entries": run["findings"],
        "Miscompiles": len(wrong),
        "With two or more operations on ordinary types": len(shapes)}
    return table(["Measure", "Result"],
                 ([name, f"{count:,}"] for name, count in counts.items())
                 ) + table(["Id", "Two or more operations"],
                           ([bug["id"], bug["title"]] for bug in shapes))


def known(options: argparse.Namespace) -> str:
    run = hunt(options, "known", options.on_19, options.tests_19)
    return known_in(options.on_19, run["work"]) + listing(options.on_19, run)


def newest(options: argparse.Namespace) -> str:
    return listing(options.on_main,
                   hunt(options, "newest", options.on_main, options.tests_22))


def rediscovery(options: argparse.Namespace) -> str:
    command = [str(Path(__file__).parents[1] / "rediscover.sh"), "--seeds",
               " ".join(map(str, options.seeds)), "--time",
               f"{6 * options.seconds}s"]
    runs = {"shallow": ["62234", "104480"], "loop": [
        "--tests", str(options.llvm / "source/llvm/test/CodeGen"), "63491"]}

    def measure(extra: Sequence[str], _: Path) -> str:
        return subprocess.check_output(
            [*command, *extra], text=True,
            env=os.environ | {"LANEFUZZ": str(options.instrumented)})

    return "\n".join(
        saved(options.out / f"rediscovery-{name}-{options.seconds}s.json",
              partial(measure, extra)) for name, extra in runs.items())
