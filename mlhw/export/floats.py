"""Chooses which figures float, and which headings wait for them. Typst cannot tell the room left on a page."""

import json
from collections.abc import Iterator
from pathlib import Path

import typst

MARKS = "query(<mark>).map(it => (..it.value, it.location().page(), it.location().position().y.inches()))"
FULL_ENOUGH = 7.2  # inches from the top: a page that ends lower is less than a third blank


def settle_floats(compiler: typst.Compiler, record: Path) -> None:
    """Lays the pages out until the template's plan suits them. At first, every figure floats."""
    plan: dict[str, str] = {}
    given_up: set[str] = set()
    while True:
        record.write_text(json.dumps(plan), encoding="utf-8")
        try:
            marks = json.loads(compiler.eval(MARKS))
        except RuntimeError:
            compiler.compile()  # raises the same fault, but with its line
            raise
        better: dict[str, str] = {}
        for name, choice in _choices(marks):
            if choice and name not in given_up:
                better[name] = choice
            elif name in plan:
                given_up.add(name)
            # A figure that stays takes the room that it took afloat. Any other change moves all that follows.
            if better.get(name) not in (plan.get(name), "stay"):
                break
        if better == plan:
            break
        plan = better
    record.write_text(json.dumps(plan | {"final": True}), encoding="utf-8")


def _choices(marks: list[tuple[str, str, int, float]]) -> Iterator[tuple[str, str | None]]:
    """In reading order: whether each figure can stay in the text, and each heading should wait."""
    landed = {name: page for kind, name, page, _ in marks if kind == "foot"}
    full = {page for kind, _, page, depth in marks if kind == "foot" and depth > FULL_ENOUGH}
    latest = 0  # the page of the last figure so far
    for kind, name, page, depth in marks:
        if kind == "figure":
            latest = max(latest, landed[name])
            yield name, "stay" if latest <= page else None
        elif kind == "heading":
            costs_little = depth > FULL_ENOUGH and full.issuperset(range(page + 1, latest))
            yield name, "wait" if latest > page and costs_little else None
