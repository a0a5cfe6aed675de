"""Measures what the vectorizers' output adds to what the mutators write."""

from pathlib import Path
from typing import Any

from batches import add_in_batches
from contestants import ONLY_FUZZING, campaign, json_lines
from edges import Edges

TARGETS = ("neon", "sve", "rvv")


def against_mutators(program: Path, llvm: Path, seconds: int,
                     scratch: Path) -> dict[str, Any]:
    """Each source gets the time once. The targets share the vectorizers'."""
    edges = Edges(llvm / "build")

    def replay(name: str) -> None:
        texts = scratch / f"{name}-texts"
        json_lines(program, "export", "--dir", scratch / name, "--out", texts)
        add_in_batches(edges, texts.iterdir())

    executed = {target: campaign(
        program, scratch / "vectorizer", seconds // len(TARGETS), 1,
        ["--source", "vectorizer", "--target", target])["vectorized"]
        for target in TARGETS}
    campaign(program, scratch / "mutators", seconds, 1,
             ["--source", "mutators", *ONLY_FUZZING])
    replay("mutators")
    before = edges.by_function()
    replay("vectorizer")
    findings = json_lines(program, "findings", "--dir", scratch / "vectorizer")
    return {"executed": executed, "mutators": before.total(),
            "gained": edges.by_function() - before,
            "findings": [each["title"] for each in findings]}
