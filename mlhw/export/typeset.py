"""Compiles a draft with Typst, and turns Typst's complaints into ones that name a cell."""

import json
import logging
import re
import shutil
import unicodedata
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from .draft import Draft
from .floats import settle_floats
from .source import ExportError
from .syntax import as_code

LOG = logging.getLogger("mlhw.export")
# Named one by one, because matplotlib also ships a font that draws a box for every character.
SPARE_FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "STIXGeneral.ttf")


def typeset(draft: Draft) -> bytes:
    lines = draft.finish()
    with TemporaryDirectory() as name:
        folder = Path(name)
        for template in Path(__file__).parent.glob("*.typ"):
            shutil.copyfile(template, folder / template.name)
        (folder / "options.json").write_text(json.dumps(draft.options), encoding="utf-8")
        for file, data in draft.files.items():
            (folder / file).write_bytes(data)
        main = folder / "main.typ"
        fonts = _fonts_for(draft.first_seen, folder)
        main.write_text("\n".join(code for _, code in lines), encoding="utf-8")
        try:
            compiler = typst.Compiler(main, folder, fonts)
            settle_floats(compiler, folder / "plan.json")
            pdf, warnings = compiler.compile_with_warnings(timestamp=0)
            for problem in json.loads(compiler.query("<unprintable>", "value")) if draft.keep_going else []:
                LOG.warning("%s", problem)
        except typst.TypstError as error:
            raise _blame(error, lines) from None
    # Typst only warns when it leaves out part of an image.
    for warning in warnings:
        if "image" in warning.message:
            raise _blame(warning, lines)
    assert isinstance(pdf, bytes)
    return pdf


def _blame(fault: typst.TypstError | typst.TypstWarning, lines: list[tuple[str, str]]) -> ExportError:
    if fault.message.startswith("assertion failed: "):  # the template's own checks name their cell
        return ExportError(fault.message.removeprefix("assertion failed: "))
    line = re.search(r"main\.typ:(\d+)", fault.diagnostic)
    place = lines[int(line[1]) - 1][0] if line else "the report"
    return ExportError(f"{place}: cannot be typeset: {fault.message}")


def _fonts_for(first_seen: dict[str, str], folder: Path) -> typst.Fonts:
    """The packages' own fonts, which are the same everywhere, and the system's only if needed."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    (spare := folder / "fonts").mkdir()
    for name in SPARE_FONTS:
        shutil.copyfile(Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / name, spare / name)
    # Spaces, joiners and variation selectors draw nothing.
    unusual = sorted(
        character
        for character in first_seen
        if not (character.isspace() or "!" <= character <= "~")
        and unicodedata.category(character) != "Cf"
        and not "\ufe00" <= character <= "\ufe0f"
    )
    for use_system in (False, True):
        fonts = typst.Fonts(include_system_fonts=use_system, font_paths=[str(spare)])
        if _can_draw(unusual, fonts):
            return fonts
    missing = next(character for character in unusual if not _can_draw([character], fonts))
    if unicodedata.category(missing) in ("Cc", "Cs"):
        advice = "A Python string with TeX in it needs the prefix r."
        raise ExportError(f"{first_seen[missing]}: holds the control character {missing!r}. {advice}")
    raise ExportError(
        f"{first_seen[missing]}: no font has the character {missing} (U+{ord(missing):04X}). "
        "Install a font that has it, such as one of the Noto fonts, or remove it."
    )


def _can_draw(characters: list[str], fonts: typst.Fonts) -> bool:
    """An ordinary PDF silently shows a box for a missing glyph, whereas PDF/A forbids that."""
    try:
        probe = f"#{as_code(' '.join(characters))}".encode()
        typst.Compiler(probe, font_paths=fonts).compile(pdf_standards="a-2b", timestamp=0)
    except (typst.TypstError, UnicodeEncodeError):
        return False
    return True
