"""Measures how soon lanefuzz exposes the bug that a dropped guard makes."""

import json
import os
import random
import re
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from contestants import ONLY_FUZZING, json_lines
from edges import compiles, llc_runs
from endurance import progress_of
from guard_list import dropping, tripped

DRAWN = 30
CONTEXT = 3
# What only takes a result apart, or returns it, is not one.
OPERATION = re.compile(r"^  (?!ret |\S+ = extractvalue )\S", re.MULTILINE)


def draw(table: Path) -> list[int]:
    guards = [int(row.split()[0]) for row in table.read_text().splitlines()]
    return sorted(random.Random(1).sample(guards, DRAWN))


def diff_without(llvm: Path, guard: int) -> str:
    """What git would print for removing the guard from the source."""
    source, switch = llvm / "source", f"if (GUARD({guard})) "
    path = next(each for each in sorted(source.glob("llvm/lib/*/*/*.cpp"))
                if switch in each.read_text())
    text = path.read_text()
    lines = re.sub(r"if \(GUARD\(\d+\)\) ", "", text).splitlines()
    last = text[:text.index(switch)].count("\n")
    indent = len(lines[last]) - len(lines[last].lstrip())
    first = next(index for index in range(last - 1, 0, -1)
                 if re.match(rf" {{0,{indent - 1}}}\S", lines[index]))
    start, end = first - CONTEXT, last + 1 + CONTEXT
    heading = next(line for line in reversed(lines[:start])
                   if line[:1].isalpha())
    name = path.relative_to(source)
    return (f"--- a/{name}\n+++ b/{name}\n@@ -{start + 1},{end - start} "
            f"+{start + 1},{2 * CONTEXT} @@ {heading}\n") + "".join(
                f"{'-' if first <= index <= last else ' '}{lines[index]}\n"
                for index in range(start, end))


@dataclass
class Hunt:
    lanefuzz: Path
    llvm: Path
    guards: Sequence[int]
    seconds: int
    options: Sequence[str] = ()

    def exposed_by(self, reproducer: Path) -> list[int]:
        """The guards whose loss alone makes llc fail on it."""
        llc, run = self.llvm / "build/bin/llc", llc_runs(reproducer)[0]
        _, suspects = tripped(llc, *run, dropping(self.guards))
        suspects = [each for each in suspects if each in self.guards]
        if not suspects or not compiles(llc, *run, seconds=5):
            return []
        return [each for each in suspects
                if not compiles(llc, *run, dropping([each]), seconds=5)]

    def run(self, scratch: Path) -> dict[str, int]:
        """Runs one job with all the guards dropped. Gives the second in which
        each was exposed."""
        start, found = time.monotonic(), dict[str, int]()
        with subprocess.Popen(
                [self.lanefuzz, "run", "--json", "--dir", scratch / "work",
                 "--seed", "1", "--time", f"{self.seconds}s", *ONLY_FUZZING,
                 *self.options], env=os.environ | dropping(self.guards),
                stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as campaign:
            for line in campaign.stdout or ():
                now = round(time.monotonic() - start)
                if reproducer := json.loads(line).get("reproducer"):
                    for guard in self.exposed_by(Path(reproducer)):
                        found.setdefault(str(guard), now)
                if len(found) == len(self.guards):
                    campaign.terminate()
        return found

    def run_and_count(self, scratch: Path) -> dict[str, Any]:
        """Also counts the findings that fail with every guard in place."""
        guards, own = self.run(scratch), scratch / "own"
        found = json_lines(self.lanefuzz, "findings", "--dir",
                           scratch / "work")
        subprocess.run([self.lanefuzz, "triage", "--dir", own,
                        *(each["reproducer"] for each in found)],
                       capture_output=True)
        reduced = json_lines(self.lanefuzz, "findings", "--dir", own)
        sizes = [len(OPERATION.findall(Path(each["reproducer"]).read_text()))
                 for each in reduced if each["confirmation"] == "confirmed"]
        return {"guards": guards, "counts": {
            "Inputs": progress_of(scratch / "work")[-1][1],
            f"Dropped guards exposed, of {len(self.guards)}": len(guards),
            "Bugs of LLVM's own, once reduced": len(sizes),
            "Those of two or more operations":
                sum(size >= 2 for size in sizes)}}

    def run_on_patch(self, scratch: Path) -> dict[str, int]:
        patch = scratch / "change.diff"
        patch.write_text(diff_without(self.llvm, *self.guards))
        self.options = [*self.options, "--patch", str(patch)]
        return self.run(scratch)
