"""Chooses which figures stay in the text. Typst can float a figure, but cannot tell the room left on a page."""

import json
from pathlib import Path

import typst

MARKS = "query(<mark>).map(it => (..it.value, it.location().page()))"
MOST_TRIALS = 3


def plan_floats(compiler: typst.Compiler, record: Path) -> None:
    """Floats every figure, and puts those that land on the page of their text back in the text.

    There they take the same room, so the pages hardly move. A few more trials mend it if they do.
    """
    staying: dict[str, bool] = {}
    for _ in range(MOST_TRIALS):
        record.write_text(json.dumps(staying), encoding="utf-8")
        try:
            pages = {(kind, name): page for kind, name, page in json.loads(compiler.eval(MARKS))}
        except RuntimeError:
            compiler.compile()  # raises the same fault, but with its line
            raise
        fitting = {name: True for kind, name in pages if pages["landed", name] <= pages["made", name]}
        if fitting.keys() <= staying.keys():
            break
        staying |= fitting
    record.write_text(json.dumps(staying | {"final": True}), encoding="utf-8")
