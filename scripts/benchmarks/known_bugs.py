"""Says which of the known bugs of LLVM 19 a campaign has found, and when.

A pattern can match another bug too, so read the findings that it names.
"""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from contestants import json_lines
from tables import table

KNOWN = [row.split("\t") for row in Path(__file__).with_name(
    "known-bugs.tsv").read_text().splitlines()[1:]]


def sightings(program: Path, work: Path) -> Iterator[tuple[float, str, str]]:
    """The time, the id and the text of each finding that llc confirms."""
    for bug in json_lines(program, "findings", "--dir", work):
        for variant in map(Path, bug["variants"]):
            record = json.loads(variant.with_name("record.json").read_text())
            if bug["verdict"] != "miscompile" or record["reduced"]:
                yield (datetime.fromisoformat(record["recorded"]).timestamp(),
                       record["id"], f"{bug['verdict']} {record['title']} "
                       f"{record['blame']} {variant.read_text()}")


def known_in(program: Path, work: Path) -> str:
    found = sorted(sightings(program, work))
    rows = []
    for title, *signs in KNOWN:
        hits = [(time, name) for time, name, text in found
                if all(re.search(sign, text, re.S) for sign in signs)]
        rows.append([title,
                     f"{(hits[0][0] - found[0][0]) / 60:.1f}" if hits else "",
                     " ".join(name for _, name in hits[:3])])
    return table(["Known bug", "Minutes", "Findings that look like it"], rows)
