#!/usr/bin/env python3
"""Reviews each patch in a folder, and counts those that fire and are executed.

  review.py LANEFUZZ PATCHES SOURCE [RUN OPTIONS]

A patch gets 15 seconds, and if that is not enough a new run of 2 minutes. One
of which lanefuzz cannot tell gets no second run.
"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any


def review(patch: Path, time: str) -> dict[str, Any]:
    lanefuzz, _, source = sys.argv[1:4]
    with tempfile.TemporaryDirectory() as work:
        printed = subprocess.run(
            [lanefuzz, "run", "--dir", work, "--patch", str(patch), "--json",
             "--llvm-source", source, "--time", time, "--seed", "7",
             *sys.argv[4:]],
            check=True, capture_output=True, text=True).stdout
    summary: dict[str, Any] = json.loads(printed.splitlines()[-1])
    return summary


def main() -> None:
    print("| Patch | Time | Fired | Executed | Verdict |\n" + "| --- " * 5 + "|")
    patches = sorted(Path(sys.argv[2]).glob("*.diff"))
    executed = 0
    for patch in patches:
        for time in ("15s", "2m"):
            summary = review(patch, time)
            is_told = None not in summary["named"].values()
            if summary["fired_and_executed"] or not is_told:
                break
        executed += summary["fired_and_executed"] > 0
        print(f"| {patch.stem} | {time} | "
              f"{summary['fired'] if is_told else 'cannot tell'} | "
              f"{summary['fired_and_executed']} | {summary['review']} |",
              flush=True)
    print(f"\n{executed} of {len(patches)} fired and were executed.")


if __name__ == "__main__":
    main()
