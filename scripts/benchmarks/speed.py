"""Measures how fast lanefuzz runs on the packaged LLVM."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from contestants import ONLY_FUZZING, TARGETS, campaign, json_lines
from edges import compiles, run_lines

LLC_SAMPLE = 300


def against_llc(program: Path, architecture: str, seconds: int,
                scratch: Path) -> dict[str, float]:
    def run(name: str, *options: str) -> dict[str, float]:
        return campaign(program, scratch / name, seconds, 1,
                        [*TARGETS[architecture], *options])

    one = run("one", *ONLY_FUZZING)
    json_lines(program, "export", "--dir", scratch / "one",
               "--out", scratch / "texts")
    texts = sorted((scratch / "texts").iterdir())
    sample = [(run_lines(path)[0], path.read_bytes())
              for path in random.Random(1).choices(texts, k=LLC_SAMPLE)]
    llc = Path(json_lines(program, "info")[0]["llc"])
    start = time.monotonic()
    for flags, module in sample:
        compiles(llc, flags, module)
    llc_speed = LLC_SAMPLE / (time.monotonic() - start)
    two = run("two", *ONLY_FUZZING, "--jobs", "2")
    return {
        "Inputs a second, one job": one["runs_per_second"],
        "The same, with execution and triage": run("all")["runs_per_second"],
        "Inputs a second, starting llc": llc_speed,
        "One job, to llc": one["runs_per_second"] / llc_speed,
        "Instructions in an input of the corpus":
            sum(module.count(b"\n  ") for _, module in sample) / LLC_SAMPLE,
        "Percent of the time in code generation":
            100 * one["codegen_seconds"] / one["seconds"],
        "Two jobs, to one": two["runs_per_second"] / one["runs_per_second"]}


def megabytes_of_children() -> float:
    """Pages that processes share count once."""
    total = 0
    for child in psutil.Process().children(recursive=True):
        try:
            total += child.memory_full_info().pss
        except psutil.Error:
            pass  # It has ended since.
    return total / 2**20


def endurance(program: Path, architecture: str, seconds: int,
              scratch: Path) -> dict[str, float]:
    peak = 0.0
    with ThreadPoolExecutor() as pool:
        running = pool.submit(campaign, program, scratch, seconds, 1,
                              [*TARGETS[architecture], *ONLY_FUZZING])
        while not running.done():
            peak = max(peak, megabytes_of_children())
            time.sleep(1)
        running.result()
    record = json.loads(next(scratch.glob("runs/*")).read_text())
    points: list[list[int]] = record["progress"]

    def speed(begin: float, end: float) -> float:
        first, last = (min(points, key=lambda point: abs(point[0] - moment))
                       for moment in (begin, end))
        return (last[1] - first[1]) / (last[0] - first[0])

    sixth = seconds / 6
    return {"Speed in the last sixth, to the first":
            speed(5 * sixth, seconds) / speed(0, sixth),
            "Megabytes at the peak": peak}
