"""Times the sweep of all programs of one and of two operations.

Usage: sweep.py LANEFUZZ TARGET...

Triage is included. Run it with taskset, on one core of a quiet machine.
"""

import sys
import tempfile
from pathlib import Path

from contestants import json_lines
from speed import corpus_sample, llc_speed


def measure(program: Path, target: str, scratch: Path) -> str:
    sweep = ["run", "--source", "sweep", "--target", target]
    stages = json_lines(program, *sweep, "--dir", scratch / "totals",
                        "--runs", 1, "--no-triage")[-1]["sweep"][target]
    one, two, three = (stages[name]["total"] for name in "123")
    work = scratch / "work"
    run = json_lines(program, *sweep, "--dir", work, "--runs", one + two)[-1]
    if run["sweep"][target]["2"]["done"] != two:
        sys.exit(f"{target} is not finished: {run['sweep']}")
    ours = run["runs"] / run["seconds"]
    theirs = llc_speed(program,
                       corpus_sample(program, work, scratch / "texts"))
    return (f"| `{target}` | {one:,} | {two:,} | {run['seconds'] / 60:.1f} | "
            f"{ours:,.0f} | {ours / theirs:.0f} | {run['declined']:,} | "
            f"{run['sweep_held_back']:,} | {run['findings']} | "
            f"{three:,} | {three / ours / 3600:.1f} |")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    print("| Target | One operation | Two | Minutes | A second | To `llc` | "
          "Declined | Held back | Findings | Three | Hours for those |")
    print("|---" * 11 + "|")
    for name in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(Path(sys.argv[1]), name, Path(folder)), flush=True)
