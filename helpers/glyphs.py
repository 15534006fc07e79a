"""Names from users' data can hold any character, and a page can show only those that some font has."""

from functools import cache

import matplotlib as mpl
from matplotlib import font_manager


def printable(text: str) -> str:
    """The text on one line. A character that no installed font has is spelled out, as in `<U+1F600>`."""
    return "".join(c if _can_draw(c) else f"<U+{ord(c):04X}>" for c in " ".join(text.split()))


@cache
def _can_draw(character: str) -> bool:
    """Whether some font has the character. If the usual one does not, that font becomes a fallback for plots."""
    if not character.isprintable():
        return False
    if character.isascii() or _has("DejaVu Sans", character):
        return True
    regular = {font.name for font in font_manager.fontManager.ttflist if (font.style, font.weight) == ("normal", 400)}
    # Last Resort has a placeholder box for every character.
    family = next((name for name in sorted(regular) if "Last Resort" not in name and _has(name, character)), None)
    if family and family not in mpl.rcParams["font.family"]:
        mpl.rcParams["font.family"] = [*mpl.rcParams["font.family"], family]
    return family is not None


def _has(family: str, character: str) -> bool:
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties(family=[family])))
    return ord(character) in font.get_charmap()
