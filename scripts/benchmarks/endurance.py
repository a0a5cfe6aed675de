"""Follows the speed and the memory of one job through a long run."""

import json
import statistics
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from contestants import ONLY_FUZZING, TARGETS, campaign

SAMPLE_SECONDS = 3


def megabytes_of_children() -> int:
    """Pages that processes share count once."""
    import psutil
    total = 0
    for child in psutil.Process().children(recursive=True):
        try:
            total += child.memory_full_info().pss
        except psutil.Error:
            pass  # It has ended since.
    return total // 2**20


def pace(progress: Sequence[Sequence[int]], begin: int, end: int) -> float:
    first, last = (min(progress, key=lambda point: abs(point[0] - second))
                   for second in (begin, end))
    return (last[1] - first[1]) / (last[0] - first[0])


def watched_campaign(program: Path, work: Path, seconds: int, seed: int,
                     options: Sequence[str]
                     ) -> tuple[dict[str, Any], list[int]]:
    """Its summary, and samples of its megabytes."""
    megabytes = []
    with ThreadPoolExecutor() as pool:
        running = pool.submit(campaign, program, work, seconds, seed, options)
        while not wait([running], timeout=SAMPLE_SECONDS).done:
            megabytes.append(megabytes_of_children())
    return running.result(), megabytes


def progress_of(work: Path) -> list[list[int]]:
    """Each point starts with seconds, and inputs and coverage until then."""
    [record] = work.glob("runs/*")
    return [[0, 0, 0], *json.loads(record.read_text())["progress"]]


def over_six_spans(program: Path, architecture: str, span: int, seed: int,
                   scratch: Path) -> dict[str, float]:
    summary, megabytes = watched_campaign(
        program, scratch / "work", 6 * span, seed,
        [*TARGETS[architecture], *ONLY_FUZZING])
    progress = progress_of(scratch / "work")
    paces = [pace(progress, span * sixth, span * (sixth + 1))
             for sixth in range(6)]
    return {
        **{f"Inputs a second in sixth {sixth}": each
           for sixth, each in enumerate(paces, 1)},
        "The last sixth, to the first": paces[-1] / paces[0],
        "Megabytes, median": statistics.median(megabytes),
        "Megabytes at the peak": max(megabytes),
        "Percent of the time in code generation":
            100 * summary["codegen_seconds"] / summary["seconds"],
        "Distinct bugs": summary["findings"]}
