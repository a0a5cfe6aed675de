"""Follows the speed and the memory of one job through a long run."""

import json
import statistics
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import psutil

from contestants import ONLY_FUZZING, TARGETS, campaign

SAMPLE_SECONDS = 3


def megabytes_of_children() -> int:
    """Pages that processes share count once."""
    total = 0
    for child in psutil.Process().children(recursive=True):
        try:
            total += child.memory_full_info().pss
        except psutil.Error:
            pass  # It has ended since.
    return total // 2**20


def pace(progress: Sequence[Sequence[int]], begin: int, end: int) -> float:
    """Each point of `progress` starts with seconds, and inputs until then."""
    first, last = (min(progress, key=lambda point: abs(point[0] - second))
                   for second in (begin, end))
    return (last[1] - first[1]) / (last[0] - first[0])


def over_six_spans(program: Path, architecture: str, span: int,
                   scratch: Path) -> dict[str, float]:
    work, megabytes = scratch / "work", []
    with ThreadPoolExecutor() as pool:
        running = pool.submit(campaign, program, work, 6 * span, 1,
                              [*TARGETS[architecture], *ONLY_FUZZING])
        while not wait([running], timeout=SAMPLE_SECONDS).done:
            megabytes.append(megabytes_of_children())
    summary = running.result()
    [record] = work.glob("runs/*")
    progress = [[0, 0], *json.loads(record.read_text())["progress"]]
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
