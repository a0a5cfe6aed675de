"""Times the sweep of all programs of one and of two operations."""

import argparse
import random
import sys
import time
from functools import partial
from pathlib import Path

from contestants import json_lines
from edges import compiles, llc_runs
from tables import saved, table


def llc_speed(program: Path, work: Path, scratch: Path) -> float:
    """Programs a second, when llc is started for each of a corpus."""
    texts = scratch / "texts"
    json_lines(program, "export", "--dir", work, "--out", texts)
    llc = Path(json_lines(program, "info")[0]["llc"])
    runs = [llc_runs(path)[0] for path
            in random.Random(1).choices(sorted(texts.iterdir()), k=300)]
    start = time.monotonic()
    for flags, module in runs:
        compiles(llc, flags, module)
    return len(runs) / (time.monotonic() - start)


def measure(program: Path, target: str, scratch: Path) -> list[str]:
    command = ["run", "--source", "sweep", "--target", target]
    stages = json_lines(program, *command, "--dir", scratch / "totals",
                        "--runs", 1, "--no-triage")[-1]["sweep"][target]
    one, two, three = (stages[name]["total"] for name in "123")
    work = scratch / "work"
    run = json_lines(program, *command, "--dir", work, "--runs", one + two)[-1]
    if run["sweep"][target]["2"]["done"] != two:
        sys.exit(f"{target} is not finished: {run['sweep']}")
    ours = run["runs"] / run["seconds"]
    return [f"`{target}`", f"{one:,}", f"{two:,}",
            f"{run['seconds'] / 60:.1f}", f"{ours:,.0f}",
            f"{ours / llc_speed(program, work, scratch):.0f}",
            f"{three:,}", f"{three / ours / 3600:.1f}"]


def sweep(options: argparse.Namespace) -> str:
    return table(
        ["Target", "One operation", "Two", "Minutes for both", "A second",
         "To starting `llc`", "Three", "Hours for those"],
        (saved(options.out / f"sweep-{target}.json",
               partial(measure, options.packaged, target))
         for target in (["neon"] if options.quick
                        else ["neon", "sve", "rvv"])))
