"""Measures lanefuzz, and writes a table for each section.

Each measurement is saved as it ends, so the same command resumes.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import hunts
from peers import peers
from review import patches
from sweep import sweep

# What writes each, and what benchmark.sh has to get for it.
SECTIONS: dict[str, tuple[Callable[[argparse.Namespace], str], str]] = {
    "sweep": (sweep, "packaged"),
    "known": (hunts.known, "on-19 tests-19"),
    "newest": (hunts.newest, "on-main tests-22"),
    "rediscovery": (hunts.rediscovery, "instrumented"),
    "patches": (patches, "packaged tests-19 tests-22"),
    "peers": (peers, "instrumented peers")}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/benchmark.sh",
                                     description=__doc__)
    parser.add_argument("--only", action="append", choices=SECTIONS,
                        help="a section to measure (default: all)")
    parser.add_argument("--quick", action="store_true",
                        help="only the sweep of neon; needs no LLVM but the "
                        "packaged one")
    parser.add_argument("--seconds", type=int, default=600,
                        help="the length of a run of peers; 6 times that for "
                        "known, newest and rediscovery, and a fifth for a "
                        "drawn patch (default: 600)")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--jobs", type=int, default=1,
                        help="runs of peers at a time, each on one core")
    parser.add_argument("--out", type=Path, default=Path("lanefuzz-benchmark"))
    # benchmark.sh asks what to build, and then says where it is.
    parser.add_argument("--needs", action="store_true", help=argparse.SUPPRESS)
    for need in ("packaged", "instrumented", "llvm", "on-19", "on-main",
                 "tests-19", "tests-22"):
        parser.add_argument(f"--{need}", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    options.only = ["sweep"] if options.quick else options.only or [*SECTIONS]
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
