"""Races lanefuzz against LLVM's own fuzzers, and plots their coverage."""

import argparse
import statistics
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path

import contestants
from contestants import TARGETS, Reach, Trial
from tables import saved, spread, table

TOOLS: dict[str, Callable[[Trial], Reach]] = {
    "lanefuzz": contestants.lanefuzz,
    "llvm-isel-fuzzer": contestants.isel_fuzzer,
    "llvm-stress": contestants.stress}
# By architecture and tool, one for each seed.
Results = dict[tuple[str, str], list[Reach]]


def reach_of(out: Path, name: str, trial: Trial) -> Reach:
    label = f"{name}-{trial.architecture}-{trial.seconds}s-{trial.seed}"
    return Reach(**saved(out / f"{label}.json", lambda scratch: asdict(
        TOOLS[name](replace(trial, scratch=scratch)))))


def plot(results: Results, path: Path) -> None:
    from matplotlib.figure import Figure
    figure = Figure(figsize=(10, 4), layout="constrained")
    panels = dict(zip(TARGETS, figure.subplots(
        1, len(TARGETS), sharey=True, squeeze=False)[0]))
    for (architecture, name), trials in results.items():
        minutes = [point[0] / 60 for point in trials[0].curve]
        edges = [[sum(point[1:]) for point in points]
                 for points in zip(*(each.curve for each in trials))]
        panel = panels[architecture]
        panel.plot(minutes, [*map(statistics.median, edges)], label=name)
        panel.fill_between(minutes, [*map(min, edges)], [*map(max, edges)],
                           alpha=0.2)
        panel.set(title=architecture, xlabel="Core-minutes",
                  ylabel="Edges in SelectionDAG and the target")
        panel.legend()
    figure.savefig(path)


def peers(options: argparse.Namespace) -> str:
    with ProcessPoolExecutor(options.jobs) as pool:
        running = {(architecture, name): [
            pool.submit(reach_of, options.out, name, Trial(
                options.instrumented, options.llvm, architecture,
                options.seconds, seed, Path())) for seed in options.seeds]
            for architecture in TARGETS for name in TOOLS}
    results = {key: [each.result() for each in trials]
               for key, trials in running.items()}
    plot(results, options.out / "coverage.svg")
    return table(
        ["Architecture", "Tool", "Edges", "Inputs", "Distinct bugs"],
        ([*key, spread(sum(each.curve[-1][1:]) for each in trials),
          spread(each.inputs for each in trials),
          spread(each.bugs for each in trials)]
         for key, trials in results.items())) + "![Coverage](coverage.svg)\n"
