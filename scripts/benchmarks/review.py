"""Counts the patches whose changed code fires and is executed."""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from contestants import json_lines
from patches import Piece, changed_pieces, drawn, named
from tables import saved, table


def run(options: argparse.Namespace, parts: Sequence[Piece], seconds: int,
        with_tests: bool, scratch: Path) -> dict[str, Any]:
    patch = scratch / "change.diff"
    patch.write_text("".join(each.diff() for each in parts))
    return json_lines(
        options.packaged, "run", "--dir", scratch / "work", "--patch", patch,
        "--llvm-source", options.tests_22, "--time", f"{seconds}s", "--seed",
        options.seeds[0],
        *(["--tests", options.tests_22] if with_tests else []))[-1]


def review(options: argparse.Namespace, name: str, parts: Sequence[Piece],
           limits: Sequence[int], with_tests: bool) -> str:
    """A longer run is made only if it could change the answer."""
    for seconds in limits:
        summary = saved(
            options.out / f"patch-{name}-{with_tests}-{seconds}s.json",
            partial(run, options, parts, seconds, with_tests))
        if None in summary["named"].values():
            return "cannot tell"
        if summary["fired_and_executed"]:
            return (f"executed {summary['fired_and_executed']:,} times in "
                    f"{seconds} s: {summary['review']}")
    return "not executed" if summary["fired"] else "never fired"


def patches(options: argparse.Namespace) -> str:
    pieces = changed_pieces(options.tests_19, options.tests_22)
    limits = [8, options.seconds // 5]
    rows = [[name, *(review(options, name, parts, limits, with_tests)
                     for with_tests in (True, False))]
            for name, parts in drawn(pieces, options.seeds[0]).items()]
    rows.append(["Executed", *(
        str(sum(row[column].startswith("executed") for row in rows))
        for column in (1, 2))])
    return table(["Patch", "Result"], (
        [name, review(options, name, parts, [120], False)]
        for name, parts in named(pieces).items())
    ) + table(["Drawn", "With LLVM's tests", "Without"], rows)
