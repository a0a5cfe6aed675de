"""Measures how fast lanefuzz runs on the packaged LLVM."""

import random
import time
from pathlib import Path

from contestants import ONLY_FUZZING, TARGETS, campaign, json_lines
from edges import compiles, llc_runs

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
    sample = [llc_runs(path)[0]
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
