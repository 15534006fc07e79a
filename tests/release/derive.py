"""Writes mlhw/upgrade/releases.json, the list of what each release supplied: `python tests/release/derive.py`.

Today's cells keep the IDs of format 3, so each old cell is given the ID of the cell of that format which it resembles.
"""

import json
import re
import runpy
from copy import deepcopy
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from mlhw.course.editions import questions
from mlhw.upgrade.places import one_section_each, places, questions_above
from mlhw.upgrade.releases import digest, marks

OLD = runpy.run_path(str(Path(__file__).with_name("old.py")))
FORMS = {1: [], 2: ["", "--nbgrader"], 3: ["", "--nbgrader", "--one-file"]}
ALIKE = 0.6  # the least share of words in common


def commands(format):
    options = [f"{form} {part}" for form in FORMS[format] for part in ("", "--assignment hw2", "--assignment a1")]
    return ["init solved", *(f"exercises set-{at} {each}" for at, each in enumerate(options) if each != "--one-file ")]


def place_of(cell, question, latest, is_exercise):
    """`latest` holds the solved cells of format 3."""
    if "**Your turn.**" in cell.source:
        if task := re.search(r"Write `(\w+)`, then run", cell.source):
            return f"{task[1]}-prompt"
        prompts = {each.metadata.get("mlhw", {}).get("prompt"): each.id for each in latest}
        name = prompts.get(cell.source.removeprefix("**Your turn.** ").replace("`my.", "`"))
        return f"{name}-prompt" if name else "how-to-answer"
    named = [place for place in places(cell, question) if not place.startswith("heading-")]
    if is_exercise and (not cell.source or {"answer", "yours"} & {*cell.metadata.get("tags", [])}):
        return ""
    if is_exercise and cell.source.startswith(("Previous: ", "Next: ")):
        return "onwards"
    is_made_for_students = is_exercise and {"source", "notebook-only"} & {*cell.metadata.tags}
    if named and (is_made_for_students or named[0].startswith("question-")):
        return named[0]
    if not is_exercise and cell in latest:
        return cell.id
    alike = [each for each in latest if each.cell_type == cell.cell_type]
    scores = [likeness(cell.source.replace("my.", ""), each.source) for each in alike]
    return alike[scores.index(max(scores))].id if max(scores, default=0) >= ALIKE else ""


@cache
def likeness(text, solved):
    matcher = SequenceMatcher(None, re.findall(r"\w+", text), re.findall(r"\w+", solved), autojunk=False)
    return matcher.ratio() if matcher.quick_ratio() >= ALIKE else 0


def entries(notebook, latest, is_exercise):
    for cell, question in zip(notebook.cells, questions_above(notebook.cells), strict=True):
        place = place_of(cell, question, latest, is_exercise)
        yield ":".join([digest(cell.source), "" if is_exercise else cell.id, place, marks(cell)])


def derive(scratch):
    listed = {"solved": {}, "exercises": {}}
    for format in FORMS:
        (scratch / str(format)).mkdir()
        OLD["write"](format, scratch / str(format), commands(format))
    latest = {path.name: nbformat.read(path, 4) for path in sorted(scratch.glob("3/solved/**/*.ipynb"))}
    for format in FORMS:
        folder, supplied = scratch / str(format), {}
        for path in sorted(folder.glob("solved/**/*.ipynb")):
            notebook = nbformat.read(path, 4)
            notebook.cells = one_section_each(notebook) if format == 1 else notebook.cells
            listed["solved"][f"{format} {path.name}"] = " ".join(entries(notebook, latest[path.name].cells, False))
        for path in sorted(folder.glob("set-*/**/*.ipynb")):
            notebook = nbformat.read(path, 4)
            chapters = [each for each in latest.values() if {*questions(each)} & {*questions(notebook)}]
            for form in notebook, OLD["released"](deepcopy(notebook)):
                supplied |= dict.fromkeys(entries(form, [cell for each in chapters for cell in each.cells], True))
        if supplied:
            listed["exercises"][str(format)] = " ".join(supplied)
    texts = [path for path in scratch.glob("*/s*/**/*") if path.suffix in (".md", ".toml")]
    listed["files"] = " ".join(sorted({digest(path.read_text(encoding="utf-8")) for path in texts}))
    return listed


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        text = json.dumps(derive(Path(scratch)), indent=0)
    (OLD["ROOT"] / "mlhw" / "upgrade" / "releases.json").write_text(f"{text}\n", encoding="utf-8")
