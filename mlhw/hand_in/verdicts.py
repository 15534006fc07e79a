"""The record that a check leaves in its cell's output."""

from collections.abc import Iterable, Sequence
from typing import Any

from nbformat import NotebookNode

from ..checker.verdict import Verdict
from ..course.supplied import fingerprint


def record(name: str, verdict: Verdict, cells: Sequence[str] = (), is_loan: bool = False) -> dict[str, Any]:
    """The output's metadata. `cells` are the fingerprints of the code that was judged. `my.borrow` records a loan."""
    facts = {key: getattr(verdict, key) for key in ("passed", "message", "written", "borrowed")}
    return {"mlhw": {"screen": True, "verdict": {"name": name, **facts, "cells": list(cells), "loan": is_loan}}}


def verdicts_in(cells: Iterable[NotebookNode]) -> dict[str, Verdict]:
    """The last verdict that these cells show on each task and short cell."""
    return {
        name: Verdict(each["passed"], each["message"], written=each["written"], borrowed=each["borrowed"])
        for name, each in _records(cells).items()
    }


def outdated_in(cells: Sequence[NotebookNode]) -> set[str]:
    """The names whose last verdict is about code that no longer stands above it."""
    above, outdated = set[str](), dict[str, bool]()
    for cell in cells:
        above.add(fingerprint(cell.source) if cell.cell_type == "code" else "")
        records = {name: each for name, each in _records([cell]).items() if not each["loan"]}
        outdated |= {name: not above.issuperset(each["cells"]) for name, each in records.items()}
    return {name for name, is_outdated in outdated.items() if is_outdated}


def _records(cells: Iterable[NotebookNode]) -> dict[str, dict[str, Any]]:
    """A loan's note may still stand below a check that has passed since."""
    records: dict[str, dict[str, Any]] = {}
    for output in (output for cell in cells for output in cell.get("outputs", [])):
        each = output.get("metadata", {}).get("mlhw", {}).get("verdict")
        if each and not (each["loan"] and records.get(each["name"], {}).get("passed")):
            records[each["name"]] = each
    return records
