"""Keeps measurements, and writes them as Markdown."""

import json
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any


def saved(path: Path, measure: Callable[[Path], Any]) -> Any:
    """What `measure` gives in a scratch folder, now or in an earlier run."""
    if not path.exists():
        sys.stderr.write(f"Measuring {path.stem}\n")
        with tempfile.TemporaryDirectory() as scratch:
            path.write_text(json.dumps(measure(Path(scratch))))
    return json.loads(path.read_text())


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n"
                   for row in (header, ["---"] * len(header), *rows)) + "\n"


def spread(values: Iterable[float], digits: int = 0) -> str:
    ordered = sorted(values)
    middle, least, most = (f"{each:,.{digits}f}" for each in (
        statistics.median(ordered), ordered[0], ordered[-1]))
    return f"{middle} ({least} to {most})" if len(ordered) > 1 else middle
