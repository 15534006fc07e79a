"""Which fonts a document needs, and which of its characters none of them has."""

import shutil
import unicodedata
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

import typst

from .syntax import as_code

# Named one by one, because matplotlib also ships a font that draws a box for every character.
SPARE_FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "STIXGeneral.ttf")


def fonts_for(characters: Iterable[str], folder: Path) -> tuple[typst.Fonts, list[str]]:
    """The packages' own fonts, which are the same everywhere, with the system's only if needed; and what they lack."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    folder.mkdir()
    for name in SPARE_FONTS:
        shutil.copyfile(Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / name, folder / name)
    # Spaces, joiners and variation selectors draw nothing.
    unusual = sorted(
        character
        for character in characters
        if not (character.isspace() or "!" <= character <= "~")
        and unicodedata.category(character) != "Cf"
        and not "\ufe00" <= character <= "\ufe0f"
    )
    for use_system in (False, True):
        fonts = typst.Fonts(include_system_fonts=use_system, font_paths=[str(folder)])
        if _can_draw(unusual, fonts):
            return fonts, []
    return fonts, [character for character in unusual if not _can_draw([character], fonts)]


def why_missing(character: str) -> str:
    if unicodedata.category(character) in ("Cc", "Cs"):
        return f"holds the control character {character!r}. A Python string with TeX in it needs the prefix r."
    return (
        f"no font has the character {character} (U+{ord(character):04X}). "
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
