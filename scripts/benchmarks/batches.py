"""Joins exported inputs into larger modules, since starting llc costs more
than compiling one of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from edges import Edges, llc_runs

SIZE = 24
# Functions that are optimised for size are outlined together, which would take
# edges that no single input does. Metadata would need renumbering.
STAYS_ALONE = re.compile(r"\bminsize\b|^!", re.MULTILINE)


def joined(modules: Sequence[str]) -> str:
    def renamed(index: int, text: str) -> str:
        text = re.sub(r"(?m)^declare .*@llvm\..*", "", text)
        text = re.sub(r"@(?!llvm\.)", f"@m{index}.", text)
        return re.sub(r"#(\d+)",
                      lambda group: f"#{int(group[1]) * SIZE + index}", text)

    return "".join(renamed(*each) for each in enumerate(modules))


def batches(paths: Iterable[Path]) -> Iterator[tuple[list[str], list[str]]]:
    """Flags, and modules that can be joined."""
    by_flags = defaultdict(list)
    for path in paths:
        flags, module = llc_runs(path)[0]
        text = module.decode()
        if STAYS_ALONE.search(text):
            yield flags, [text]
        else:
            by_flags[tuple(flags)].append(text)
    for shared, texts in by_flags.items():
        for start in range(0, len(texts), SIZE):
            yield list(shared), texts[start:start + SIZE]


def add_in_batches(edges: Edges, paths: Iterable[Path]) -> None:
    pending = list(batches(paths))
    while pending:
        flags, texts = pending.pop()
        if len(texts) == 1:
            edges.add(flags, texts[0].encode())
        elif not edges.add(flags, joined(texts).encode()):
            pending += [(flags, texts[::2]), (flags, texts[1::2])]
