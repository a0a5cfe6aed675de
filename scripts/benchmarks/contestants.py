"""Runs one fuzzer on one core, and measures what it reached."""

import json
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from batches import add_in_batches
from edges import Edges

TARGETS = {"aarch64": ["--target", "neon", "--target", "sve"],
           "riscv64": ["--target", "rvv"]}
# The peers take one configuration, so they get a rich one.
PEER_FLAGS = {"aarch64": ["-mtriple=aarch64", "-mattr=+sve2", "-O2"],
              "riscv64": ["-mtriple=riscv64", "-mattr=+m,+f,+d,+v", "-O2"]}
ONLY_FUZZING = ["--execute-share", "0", "--no-triage"]
CHECKPOINTS = 20


@dataclass
class Trial:
    lanefuzz: Path
    llvm: Path
    architecture: str
    seconds: int
    seed: int
    scratch: Path

    def checkpoints(self) -> list[int]:
        return sorted({self.seconds * step // CHECKPOINTS
                       for step in range(CHECKPOINTS + 1)})


@dataclass
class Reach:
    inputs: int = 0
    bugs: int = 0
    # Seconds, edges in SelectionDAG, and edges in the target.
    curve: list[tuple[int, int, int]] = field(default_factory=list)


def json_lines(*command: object) -> list[dict[str, Any]]:
    output = subprocess.check_output([*map(str, command), "--json"],
                                     stderr=subprocess.DEVNULL)
    return [json.loads(line) for line in output.splitlines()]


def campaign(program: Path, work: Path, seconds: int, seed: int,
             options: Sequence[str]) -> dict[str, Any]:
    return json_lines(program, "run", "--no-seeds", "--dir", work, "--time",
                      f"{seconds}s", "--seed", seed, *options)[-1]


def replay(trial: Trial, inputs: Iterable[tuple[float, Path]],
           add: Callable[[Edges, Iterable[Path]], None]) -> Reach:
    """Each input comes with the second in which it was found."""
    edges, reach = Edges(trial.llvm / "build"), Reach()
    pending = sorted(inputs, reverse=True)
    for checkpoint in trial.checkpoints():
        due = []
        while pending and pending[-1][0] <= checkpoint:
            due.append(pending.pop()[1])
        add(edges, due)
        reach.curve.append((checkpoint, *edges.count(trial.architecture)))
    return reach


def count_bugs(trial: Trial, failures: Path) -> int:
    """A peer's failures are told apart by the same rules as ours."""
    output = subprocess.run(
        [trial.lanefuzz, "check", "--json", failures, "--",
         *PEER_FLAGS[trial.architecture]], capture_output=True).stdout
    return len({json.loads(line)["signature"]
                for line in output.splitlines()} - {""})


def lanefuzz(trial: Trial) -> Reach:
    work, texts = trial.scratch / "work", trial.scratch / "texts"
    start = time.time()
    summary = campaign(trial.lanefuzz, work, trial.seconds, trial.seed,
                       [*TARGETS[trial.architecture], *ONLY_FUZZING])
    json_lines(trial.lanefuzz, "export", "--dir", work, "--out", texts)
    reach = replay(
        trial, ((path.stat().st_mtime - start, texts / f"{path.stem}.ll")
                for path in work.glob("corpus/*.bc")),
        add_in_batches)
    reach.inputs, reach.bugs = summary["runs"], summary["findings"]
    return reach


def isel_fuzzer(trial: Trial) -> Reach:
    corpus, failures = trial.scratch / "corpus", trial.scratch / "failures"
    corpus.mkdir()
    failures.mkdir()
    flags, start, inputs = PEER_FLAGS[trial.architecture], time.time(), 0
    # It stops at a crash, and is started again on its corpus.
    for seed in count(1000 * trial.seed):
        if (left := round(start + trial.seconds - time.time())) < 1:
            break
        log = subprocess.run(
            [trial.llvm / "peers/llvm-isel-fuzzer", corpus, f"-seed={seed}",
             f"-max_total_time={left}", "-timeout=20", "-print_final_stats=1",
             f"-artifact_prefix={failures}/", "-ignore_remaining_args=1",
             *flags], capture_output=True).stderr
        inputs += int(log.split(b"number_of_executed_units:")[1].split()[0])
    for failure in list(failures.iterdir()):
        failure.rename(failure.with_suffix(".bc"))

    def add_each(edges: Edges, paths: Iterable[Path]) -> None:
        for path in paths:
            edges.add(flags, path.read_bytes())

    reach = replay(trial, ((path.stat().st_mtime - start, path)
                           for path in corpus.iterdir()), add_each)
    reach.inputs, reach.bugs = inputs, count_bugs(trial, failures)
    return reach


def stress(trial: Trial) -> Reach:
    """It keeps no corpus, so edges are counted as it runs, off the clock."""
    edges, reach = Edges(trial.llvm / "build"), Reach()
    spent = 0.0
    for checkpoint in trial.checkpoints():
        while spent < checkpoint:
            start = time.monotonic()
            reach.inputs += 1
            module = subprocess.check_output(
                [trial.llvm / "build/bin/llvm-stress", "-size=100",
                 f"-seed={1_000_000 * trial.seed + reach.inputs}"])
            if not edges.add(PEER_FLAGS[trial.architecture], module):
                (trial.scratch / f"{reach.inputs}.ll").write_bytes(module)
            spent += time.monotonic() - start
        reach.curve.append((checkpoint, *edges.count(trial.architecture)))
    reach.bugs = count_bugs(trial, trial.scratch)
    return reach
