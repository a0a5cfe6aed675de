"""The sections that measure whole campaigns by the wrong code that they find.

Their work directories are kept, as the findings are there to be read.
"""

import argparse
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import wrong_code
from contestants import json_lines
from endurance import watched_campaign
from guard_list import dropping
from known_bugs import known_in
from tables import saved, table



def hunt(options: argparse.Namespace, name: str, program: Path, seconds: int,
         extra: Sequence[str] = ()) -> dict[str, Any]:
    """The summary of one job from an empty corpus, with default settings."""
    seed = options.seeds[0]
    work = options.out / f"{name}-{seconds}s-{seed}"

    def measure(_: Path) -> dict[str, Any]:
        shutil.rmtree(work, ignore_errors=True)
        summary, megabytes = watched_campaign(program, work, seconds, seed,
                                              extra)
        return summary | {"megabytes": max(megabytes)}

    return dict(saved(work.with_suffix(".json"), measure), work=work)


def listing(program: Path, run: Mapping[str, Any]) -> str:
    shapes = wrong_code.ordinary_shapes(program, run["work"])
    counts = {"Programs executed": run["executed"],
              "Rewrites that fired": run["rewrites"],
              "Rewrites that were executed": run["rewrites_executed"],
              "Megabytes at the peak": round(run["megabytes"]),
              "Findings": run["findings"],
              "Miscompiles": len(wrong_code.miscompiles(program, run["work"])),
              "With two or more operations on ordinary types": len(shapes)}
    return table(["Measure", "Result"],
                 ([name, f"{count:,}"] for name, count in counts.items())
                 ) + table(["Id", "Two or more operations"],
                           ([bug["id"], bug["title"]] for bug in shapes))


def known_on_19(options: argparse.Namespace, name: str,
                extra: Sequence[str]) -> str:
    run = hunt(options, name, options.on_19, 6 * options.seconds, extra)
    return known_in(options.on_19, run["work"]) + listing(options.on_19, run)


def known(options: argparse.Namespace) -> str:
    return known_on_19(options, "known", ["--tests", str(options.tests_19)])


def unseeded(options: argparse.Namespace) -> str:
    return known_on_19(options, "unseeded", [])


def newest(options: argparse.Namespace) -> str:
    return listing(options.on_main, hunt(
        options, "newest", options.on_main, 6 * options.seconds,
        ["--tests", str(options.tests_22)]))


def dropped(options: argparse.Namespace) -> str:
    with mock.patch.dict(os.environ, dropping(wrong_code.GUARDS)):
        run = hunt(options, "dropped", options.instrumented,
                   2 * options.seconds)
    found = wrong_code.exposed(options.instrumented, options.llvm, run["work"])
    return table(["Exposed as wrong code", "Guards"],
                 [[f"{len(found)} of {len(wrong_code.GUARDS)}",
                   " ".join(map(str, found))]])


def hunk(options: argparse.Namespace) -> str:
    name = "llvm/lib/Target/AArch64/AArch64ISelLowering.cpp"
    text = (options.source_22 / name).read_text()
    start = text.index("static SDValue trySQDMULHCombine(")
    lines = text[start:text.index("\n}\n", start) + 2].splitlines()
    place = text[:start].count("\n")
    patch = options.out / "hunk.diff"
    patch.write_text(f"--- a/{name}\n+++ b/{name}\n"
                     f"@@ -{place},0 +{place + 1},{len(lines)} @@\n"
                     + "".join(f"+{line}\n" for line in lines))
    run = hunt(options, "hunk", options.packaged, options.seconds // 5,
               ["--patch", str(patch)])
    related = run["related_findings"]
    return table(["Id", "Related to the patch"], [
        *([bug["id"], bug["title"]] for bug in json_lines(
            options.packaged, "findings", "--dir", run["work"])
          if bug["id"] in related),
        ["Other findings", str(run["findings"] - len(related))]])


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
