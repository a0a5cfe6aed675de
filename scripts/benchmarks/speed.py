"""Measures how fast lanefuzz runs on the packaged LLVM."""

import json
import random
import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from contestants import ONLY_FUZZING, TARGETS, campaign, json_lines
from edges import compiles, llc_runs
from endurance import progress_of, watched_campaign

LLC_SAMPLE = 300
PROGRAMS = 600
CAMPAIGN_SECONDS = 60


def llc_speed(program: Path, paths: Sequence[Path]) -> float:
    llc = Path(json_lines(program, "info")[0]["llc"])
    runs = [llc_runs(path)[0] for path in paths]
    start = time.monotonic()
    for flags, module in runs:
        compiles(llc, flags, module)
    return len(runs) / (time.monotonic() - start)


def mean_size(paths: Sequence[Path]) -> float:
    return sum(path.read_text().count("\n  ") for path in paths) / len(paths)


def corpus_sample(program: Path, work: Path, texts: Path) -> list[Path]:
    json_lines(program, "export", "--dir", work, "--out", texts)
    return random.Random(1).choices(sorted(texts.iterdir()), k=LLC_SAMPLE)


def against_llc(program: Path, architecture: str, seconds: int, seed: int,
                scratch: Path) -> dict[str, float]:
    work = scratch / "work"
    ours, megabytes = watched_campaign(
        program, work, seconds, seed, [*TARGETS[architecture], *ONLY_FUZZING])
    sample = corpus_sample(program, work, scratch / "texts")
    theirs = llc_speed(program, sample)
    return {
        "Inputs a second, one job": ours["runs_per_second"],
        "Inputs a second, starting llc": theirs,
        "One job, to llc": ours["runs_per_second"] / theirs,
        "Instructions in an input of the corpus": mean_size(sample),
        "Instructions in an input that was run": ours["mean_instructions"],
        "Percent of the time in code generation":
            100 * ours["codegen_seconds"] / ours["seconds"],
        "Megabytes at the peak": max(megabytes)}


def seconds_to(coverage: int, progress: Sequence[Sequence[int]]) -> float:
    """Infinite if the run never got there."""
    for before, after in zip(progress, progress[1:]):
        if after[2] >= coverage:
            return before[0] + (after[0] - before[0]) * (
                coverage - before[2]) / (after[2] - before[2])
    return float("inf")


def two_llcs(program: Path, seed: int, inputs: Path) -> float:
    """What a second core gives to processes that share nothing."""
    json_lines(program, "generate", "--count", LLC_SAMPLE, "--seed", seed,
               "--out", inputs)
    paths = sorted(inputs.iterdir())
    with ThreadPoolExecutor() as pool:
        both = sum(pool.map(partial(llc_speed, program), [paths, paths]))
    return both / llc_speed(program, paths)


def two_jobs(program: Path, seconds: int, seed: int,
             scratch: Path) -> dict[str, float]:
    one, two = (campaign(program, scratch / jobs, seconds, seed,
                         [*ONLY_FUZZING, "--jobs", jobs]) for jobs in "12")
    return {
        "Inputs a second, one job": one["runs_per_second"],
        "Inputs a second, two jobs": two["runs_per_second"],
        "Two jobs to one, in inputs":
            two["runs_per_second"] / one["runs_per_second"],
        "Two jobs to one, in time to the same coverage": one["seconds"]
            / seconds_to(one["coverage"], progress_of(scratch / "2")),
        "Two llc at once, to one": two_llcs(program, seed, scratch / "texts")}


def checking(program: Path, seed: int, inputs: Path) -> dict[str, float]:
    json_lines(program, "generate", "--executable", "--count", PROGRAMS,
               "--seed", seed, "--out", inputs)
    check = [str(program), "check", "--execute", "--json", "--argument-sets",
             "8", str(inputs)]
    # check reduces a miscompile to name it, which is not what is timed here.
    for line in subprocess.run(check, capture_output=True).stdout.splitlines():
        judged = json.loads(line)
        if judged["verdict"] != "ok" or not judged["executed"]:
            Path(judged["input"]).unlink()
    paths, start = sorted(inputs.iterdir()), time.monotonic()
    subprocess.run(check, capture_output=True)
    judging = time.monotonic() - start
    return {
        "Programs a second, in `check --execute`": len(paths) / judging,
        "The same programs a second, only starting llc":
            llc_speed(program, paths[:LLC_SAMPLE]),
        "Instructions in one of those": mean_size(paths)}


def execution(program: Path, seed: int, scratch: Path) -> dict[str, float]:
    work = scratch / "work"
    fuzzed = campaign(program, work, CAMPAIGN_SECONDS, seed,
                      ["--no-triage", "--execute-share", "98"])
    sample = corpus_sample(program, work, scratch / "texts")
    ours = fuzzed["executed"] / fuzzed["seconds"]
    theirs = llc_speed(program, sample)
    return {
        "Programs written, executed and judged a second, in a campaign": ours,
        "Programs of its corpus a second, only starting llc": theirs,
        "The campaign, to llc": ours / theirs,
        "Instructions in a program of the campaign":
            fuzzed["mean_instructions"],
        **checking(program, seed, scratch / "inputs")}
