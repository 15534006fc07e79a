"""The record that a check leaves in its cell's output."""

from collections.abc import Iterable
from typing import Any

from nbformat import NotebookNode

from ..checker.verdict import Verdict


def record(name: str, verdict: Verdict) -> dict[str, Any]:
    """The output's metadata. A verdict is for the screen, and the hand-in does not print it."""
    facts = {key: getattr(verdict, key) for key in ("passed", "message", "written", "borrowed")}
    return {"mlhw": {"screen": True, "verdict": {"name": name, **facts}}}


def verdicts_in(cells: Iterable[NotebookNode]) -> dict[str, Verdict]:
    """The last verdict that these cells show on each task and short cell."""
    outputs = (output for cell in cells for output in cell.get("outputs", []))
    records = filter(None, (output.get("metadata", {}).get("mlhw", {}).get("verdict") for output in outputs))
    return {
        each["name"]: Verdict(each["passed"], each["message"], written=each["written"], borrowed=each["borrowed"])
        for each in records
    }
