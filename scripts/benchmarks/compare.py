"""Compares lanefuzz with its peers, and writes tables and a plot.

Each measurement is saved as it ends, so the same command resumes.
"""

import argparse
import statistics
import subprocess
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import contestants
import dropped_guards
import endurance
import hunts
import speed
import vectorizer
from contestants import TARGETS, Reach, Trial
from edges import members_of
from tables import saved, spread, table

Contestant = Callable[[Trial], Reach]
Section = Callable[[argparse.Namespace], str]
# From a seed and a scratch folder.
Measure = Callable[[int, Path], dict[str, float]]
TOOLS: dict[str, Contestant] = {
    "lanefuzz": contestants.lanefuzz,
    "llvm-isel-fuzzer": contestants.isel_fuzzer,
    "llvm-stress": contestants.stress}
VARIANTS: dict[str, Contestant] = {
    options: partial(contestants.lanefuzz, options=options.split())
    for options in ("--feedback none", "--feedback dag", "--feedback edges",
                    "--feedback all", "--no-steering", "--no-shortcuts")}
HOLES = 25


def reach_of(out: Path, name: str, tool: Contestant, trial: Trial) -> Reach:
    label = "-".join([*name.replace("--", "").split(), trial.architecture,
                      f"{trial.seconds}s", str(trial.seed)])
    return Reach(**saved(out / f"{label}.json", lambda scratch: asdict(
        tool(replace(trial, scratch=scratch)))))


def most_edges(heading: str, functions: Mapping[str, int]) -> str:
    gaps = sorted(((edges, name) for name, edges in functions.items()),
                  reverse=True)[:HOLES]
    names = subprocess.check_output(
        ["c++filt", "--no-params", *(name for _, name in gaps)],
        text=True).splitlines()
    return table(["Function", heading],
                 ([f"`{name}`", str(gap)]
                  for name, (gap, _) in zip(names, gaps)))


class Benchmark:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.architectures = options.architecture or list(TARGETS)

    def race(self, tools: dict[str, Contestant], seconds: int,
             seeds: Sequence[int]) -> dict[tuple[str, str], list[Reach]]:
        options = self.options
        with ProcessPoolExecutor(options.jobs) as pool:
            running = {(architecture, name): [
                pool.submit(reach_of, options.out, name, tool, Trial(
                    options.instrumented, options.llvm, architecture, seconds,
                    seed, Path())) for seed in seeds]
                for architecture in self.architectures
                for name, tool in tools.items()}
        return {key: [each.result() for each in trials]
                for key, trials in running.items()}

    @staticmethod
    def standings(results: dict[tuple[str, str], list[Reach]]) -> str:
        return table(
            ["Architecture", "Tool", "Edges in SelectionDAG",
             "With the target's", "Inputs", "Distinct bugs"],
            ([*key, spread(each.curve[-1][1] for each in trials),
              spread(sum(each.curve[-1][1:]) for each in trials),
              spread(each.inputs for each in trials),
              spread(each.bugs for each in trials)]
             for key, trials in results.items()))

    def plot(self, results: dict[tuple[str, str], list[Reach]]) -> None:
        from matplotlib.figure import Figure
        figure = Figure(figsize=(10, 4), layout="constrained")
        panels = dict(zip(self.architectures, figure.subplots(
            1, len(self.architectures), sharey=True, squeeze=False)[0]))
        for (architecture, name), trials in results.items():
            minutes = [point[0] / 60 for point in trials[0].curve]
            edges = [[sum(point[1:]) for point in points]
                     for points in zip(*(each.curve for each in trials))]
            panel = panels[architecture]
            panel.plot(minutes, [*map(statistics.median, edges)], label=name)
            panel.fill_between(minutes, [*map(min, edges)],
                               [*map(max, edges)], alpha=0.2)
            panel.set(title=architecture, xlabel="Core-minutes",
                      ylabel="Edges in SelectionDAG and the target")
            panel.legend()
        figure.savefig(self.options.out / "coverage.svg")

    def peers(self) -> str:
        results = self.race(TOOLS, self.options.seconds, self.options.seeds)
        self.plot(results)

        def edges(architecture: str, name: str) -> float:
            return statistics.median(sum(each.curve[-1][1:])
                                     for each in results[architecture, name])

        return self.standings(results) + self.by_architecture([
            {f"lanefuzz's edges, to those of {name}":
                edges(each, "lanefuzz") / edges(each, name)
             for name in TOOLS if name != "lanefuzz"}
            for each in self.architectures]) + "![Coverage](coverage.svg)\n"

    def parts(self) -> str:
        results = self.race(VARIANTS, self.options.seconds // 2,
                            self.options.seeds)
        return self.standings(results) + table(
            ["Architecture", "Tool", "Bugs in the passes after selection"],
            ([*key, spread(each.late_bugs for each in trials)]
             for key, trials in results.items()))

    def gaps(self, architecture: str, tested: Reach,
             fuzzed: Reach) -> dict[str, int]:
        """Only in the libraries whose edges are counted."""
        build = self.options.llvm / "build"
        counted = members_of(build, "dag") | members_of(build, architecture)
        return {name: edges for name, edges in (
            Counter(tested.functions) - Counter(fuzzed.functions)).items()
            if name in counted}

    def tests(self) -> str:
        theirs = self.race({"LLVM's tests": contestants.llvm_tests}, 0, [0])
        ours = self.race({"lanefuzz": contestants.lanefuzz},
                         3 * self.options.seconds, self.options.seeds[:1])
        pairs = [(tested, fuzzed) for [tested], [fuzzed]
                 in zip(theirs.values(), ours.values())]
        return self.standings(ours | theirs) + self.by_architecture([{
            "lanefuzz's edges in SelectionDAG, to the tests'":
                fuzzed.curve[-1][1] / tested.curve[-1][1],
            "The same in the target's library":
                fuzzed.curve[-1][2] / tested.curve[-1][2]}
            for tested, fuzzed in pairs]) + "".join(
                most_edges(f"Edges more in LLVM's {name} tests",
                           self.gaps(name, tested, fuzzed))
                for name, (tested, fuzzed) in zip(self.architectures, pairs))

    def vectorizer(self) -> str:
        options = self.options
        result = saved(options.out / f"vectorizer-{options.seconds}s.json",
                       partial(vectorizer.against_mutators,
                               options.instrumented, options.llvm,
                               options.seconds))
        counts = {**{f"Vectorized and executed for {target}": count
                     for target, count in result["executed"].items()},
                  "Edges that the mutators reach": result["mutators"],
                  "Edges that only the vectorizers reach":
                      sum(result["gained"].values())}
        return table(["Measure", "Result"], (
            [name, f"{count:,}"] for name, count in counts.items())
        ) + most_edges("Edges of the vectorizers alone", result["gained"]
                       ) + table(["Finding"], zip(result["findings"]))

    def on_guards(self,
                  runs: Mapping[str, Callable[[Path], Any]]) -> list[Any]:
        with ProcessPoolExecutor(self.options.jobs) as pool:
            return list(pool.map(saved, (
                self.options.out / f"guards-{name}.json" for name in runs),
                runs.values()))

    def feedback(self) -> str:
        options = self.options
        drawn = dropped_guards.draw(options.guards)
        seconds = 3 * options.seconds
        kinds = ("all", "none")
        results = self.on_guards({
            f"{kind}-{seconds}s": dropped_guards.Hunt(
                options.instrumented, options.llvm, drawn, seconds,
                ["--feedback", kind]).run_and_count for kind in kinds})
        headings = [f"`--feedback {kind}`" for kind in kinds]
        return table(["Measure", *headings], (
            [row, *(f"{each['counts'][row]:,}" for each in results)]
            for row in results[0]["counts"])
        ) + table(["Seconds to expose guard", *headings], (
            [guard, *(str(each["guards"].get(guard, "")) for each in results)]
            for guard in map(str, drawn)))

    def guards(self) -> str:
        options = self.options
        drawn = dropped_guards.draw(options.guards)
        seconds = options.seconds // 5
        results = self.on_guards({
            f"{each}-{seconds}s": dropped_guards.Hunt(
                options.instrumented, options.llvm, [each], seconds
            ).run_on_patch for each in drawn})
        return table(["Guard", "Seconds to expose it with `--patch`"], [
            *([guard, str(each.get(guard, ""))]
              for guard, each in zip(map(str, drawn), results)),
            ["Exposed", f"{sum(map(len, results))} of {len(drawn)}"]])

    def on_packaged(self, name: str, measures: Mapping[str, Measure],
                    seeds: Sequence[int], jobs: int) -> str:
        """A column for each of `measures`, with the median of the seeds."""
        options = self.options
        with ProcessPoolExecutor(jobs) as pool:
            running = [[pool.submit(
                saved, options.out / "-".join(
                    [name, *column.split(), f"{options.seconds}s",
                     f"{seed}.json"]), partial(measure, seed))
                for seed in seeds] for column, measure in measures.items()]
        columns = [[each.result() for each in runs] for runs in running]
        return table(["Measure", *measures], (
            [row, *(spread((each[row] for each in runs), digits=2)
                    for runs in columns)] for row in columns[0][0]))

    def for_each_architecture(self, measure: Callable[..., dict[str, float]]
                              ) -> dict[str, Measure]:
        return {each: partial(measure, self.options.packaged, each,
                              self.options.seconds)
                for each in self.architectures}

    def long(self) -> str:
        return self.on_packaged(
            "long", self.for_each_architecture(endurance.over_six_spans),
            self.options.seeds[:1], self.options.jobs)

    def speed(self) -> str:
        return self.on_packaged(
            "speed", self.for_each_architecture(speed.against_llc),
            self.options.seeds, self.options.jobs)

    def scaling(self) -> str:
        options = self.options
        return self.on_packaged("scaling", {"All targets": partial(
            speed.two_jobs, options.packaged, options.seconds)},
            options.seeds, jobs=1)

    def execution(self) -> str:
        return self.on_packaged("execution", {"All targets": partial(
            speed.execution, self.options.packaged)},
            self.options.seeds, jobs=1)

    def by_architecture(self, columns: Sequence[dict[str, float]]) -> str:
        return table(["Measure", *self.architectures],
                     ([row, *(f"{column[row]:.2f}" for column in columns)]
                      for row in columns[0]))


def of_benchmark(method: Callable[[Benchmark], str]) -> Section:
    return lambda options: method(Benchmark(options))


# What writes each, and what benchmark.sh has to get for it.
SECTIONS: dict[str, tuple[Section, str]] = {
    "known": (hunts.known, "on-19 tests-19"),
    "unseeded": (hunts.unseeded, "on-19"),
    "newest": (hunts.newest, "on-main tests-22"),
    "dropped": (hunts.dropped, "instrumented"),
    "hunk": (hunts.hunk, "packaged source-22"),
    "rediscovery": (hunts.rediscovery, "instrumented"),
    "peers": (of_benchmark(Benchmark.peers), "instrumented peers"),
    "parts": (of_benchmark(Benchmark.parts), "instrumented"),
    "tests": (of_benchmark(Benchmark.tests), "instrumented"),
    "feedback": (of_benchmark(Benchmark.feedback), "instrumented"),
    "guards": (of_benchmark(Benchmark.guards), "instrumented"),
    "vectorizer": (of_benchmark(Benchmark.vectorizer), "instrumented"),
    "long": (of_benchmark(Benchmark.long), "packaged"),
    "speed": (of_benchmark(Benchmark.speed), "packaged"),
    "scaling": (of_benchmark(Benchmark.scaling), "packaged"),
    "execution": (of_benchmark(Benchmark.execution), "packaged")}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/benchmark.sh",
                                     description=__doc__)
    parser.add_argument("--only", action="append", choices=SECTIONS,
                        help="a section to measure (default: all)")
    parser.add_argument("--quick", action="store_true",
                        help="only the speed, in runs of 20 seconds; needs "
                        "no LLVM but the packaged one")
    parser.add_argument("--architecture", action="append", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=600,
                        help="the length of a run; half that for parts, 3 "
                        "times for tests and feedback, a fifth for a patch, "
                        "twice for dropped, and 6 times for long, known, "
                        "unseeded, newest and rediscovery (default: 600)")
    parser.add_argument("--guards", type=Path,
                        default=Path(__file__).with_name("even-guards.tsv"),
                        help="a list from guard_list.py, to draw from")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--jobs", type=int, default=1,
                        help="runs at a time, each on one core; scaling and "
                        "execution always take one")
    parser.add_argument("--out", type=Path, default=Path("lanefuzz-benchmark"))
    # benchmark.sh asks what to build, and then says where it is.
    parser.add_argument("--needs", action="store_true", help=argparse.SUPPRESS)
    for need in ("packaged", "instrumented", "llvm", "on-19", "on-main",
                 "tests-19", "tests-22", "source-22"):
        parser.add_argument(f"--{need}", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.quick:
        options.only, options.seconds = ["speed"], 20
        options.seeds = options.seeds[:1]
    options.only = options.only or list(SECTIONS)
    return options


def main() -> None:
    options = parse_options()
    if options.needs:
        print(*sorted({need for name in options.only
                       for need in SECTIONS[name][1].split()}))
        return
    options.out.mkdir(parents=True, exist_ok=True)
    for name in options.only:
        text = f"## {name.title()}\n\n{SECTIONS[name][0](options)}"
        (options.out / f"{name}.md").write_text(text)
        print(text, flush=True)


if __name__ == "__main__":
    main()
