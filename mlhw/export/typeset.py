"""Compiles a draft with Typst, and traces Typst's complaints to the cell that caused them."""

import json
import logging
import re
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from .draft import Draft, Line
from .floats import plan_floats
from .fonts import fonts_for, why_missing
from .source import ExportError, LocalError
from .syntax import Code, as_code, call, sequence

LOG = logging.getLogger("mlhw.export")
Complaint = typst.TypstError | typst.TypstWarning


def typeset(draft: Draft, log: logging.Logger = LOG) -> bytes:
    """The PDF. Whatever it shows only as a note is also a warning in `log`."""
    lines = draft.finish()
    with TemporaryDirectory() as name:
        folder = Path(name)
        for template in Path(__file__).parent.glob("*.typ"):
            shutil.copyfile(template, folder / template.name)
        for file, data in {**draft.files, "options.json": json.dumps(draft.options).encode(), "main.typ": b""}.items():
            (folder / file).write_bytes(data)
        fonts, missing = fonts_for(draft.first_seen, folder / "fonts")
        document = _Document(folder, fonts, _marks_for(missing, draft))
        while not isinstance(result := document.attempt(lines), bytes):
            _stand_in_for_culprit(result, lines, draft, document)
        notes = json.loads(document.compiler.query("<unprintable>", "value")) if draft.keep_going else []
    for warning in dict.fromkeys([*draft.warnings, *notes]):
        log.warning("%s", warning)
    return result


class _Document:
    def __init__(self, folder: Path, fonts: typst.Fonts, marks: dict[str, str]) -> None:
        self.folder, self.marks = folder, marks
        self.compiler = typst.Compiler(folder / "main.typ", folder, fonts)

    def attempt(self, lines: list[Line]) -> bytes | Complaint:
        code = "\n".join(map(str, lines))
        for missing, mark in self.marks.items():
            code = code.replace(missing, mark)
        (self.folder / "main.typ").write_text(code, encoding="utf-8")
        try:
            plan_floats(self.compiler, self.folder / "plan.json")
            pdf, warnings = self.compiler.compile_with_warnings(timestamp=0)
        except typst.TypstError as error:
            return error
        assert isinstance(pdf, bytes)
        # Typst only warns when it leaves out part of an image.
        return next((warning for warning in warnings if "image" in warning.message), pdf)


def _marks_for(missing: list[str], draft: Draft) -> dict[str, str]:
    """What to print for each character that no font has, keyed by its spelling in Typst code."""
    problems = {draft.first_seen[character]: why_missing(character) for character in reversed(missing)}
    for place, problem in reversed(problems.items()):
        if not draft.keep_going:
            raise LocalError(f"{place}: {problem}")
        draft.warnings.append(f"{place}: {problem}")
    return {as_code(character)[1:-1]: f"⟨U+{ord(character):04X}⟩" for character in missing}


def _stand_in_for_culprit(complaint: Complaint, lines: list[Line], draft: Draft, document: _Document) -> None:
    """Replaces the line that Typst rejects by a note, or stops."""
    if complaint.message.startswith("assertion failed: "):  # the template's own checks name their cell
        raise LocalError(complaint.message.removeprefix("assertion failed: "))
    if named := re.search(r"main\.typ:(\d+)", complaint.diagnostic):
        at = int(named[1]) - 1
    elif file := next((file for file in draft.files if file in complaint.diagnostic), None):
        at = next(at for at, line in enumerate(lines) if line.name and file in line.code)
    else:
        at = _search(complaint, lines, document)
    line, problem = lines[at], f"cannot be typeset: {complaint.message}"
    if line.written is None:
        raise ExportError(f"{line.place}: {problem}")
    note = draft.give_up(line.place, problem, line.written)
    lines[at] = replace(line, code=sequence([*(call("anchor", label) for label in line.labels), note]), written=None)


def _search(complaint: Complaint, lines: list[Line], document: _Document) -> int:
    """Finds by halving the line that causes a complaint, for when Typst names none."""
    suspects = [at for at, line in enumerate(lines) if line.written is not None and not line.name]
    innocent = [line if line.written is None or line.name else replace(line, code=Code("none")) for line in lines]

    def recurs(kept: set[int]) -> bool:
        result = document.attempt([lines[at] if at in kept else line for at, line in enumerate(innocent)])
        return not isinstance(result, bytes) and result.message == complaint.message

    while len(suspects) > 1:
        half = len(suspects) // 2
        suspects = suspects[:half] if recurs(set(suspects[:half])) else suspects[half:]
    return suspects[0] if suspects and recurs(set(suspects)) else 0
