"""Compare and show names and other text as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

# A workbook or a .mat file can hold a true number; every other cell is text.
Cell = str | float

INVISIBLE = re.compile("[\0\x1a\u200b\u200e\u200f\ufeff]")

# These never name a class or a category. "None", "NA" and "-" may.
UNKNOWN = {"", "?", "n/a", "nan", "<na>", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}


def tidy(cell: Cell) -> str:
    """The cell as text, with single plain spaces and one encoding of each accent."""
    if not isinstance(cell, str):
        return str(cell).removesuffix(".0")
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def fold(cell: Cell) -> str:
    return tidy(cell).casefold()


def quoted(names: Iterable[Cell], limit: int = 60) -> str:
    """Names in quotation marks, for a plain-text message."""
    shown = [repr(name if len(name) <= 60 else name[:59] + "…") for name in map(tidy, names)]
    return ", ".join(shown[:limit]) + (f" and {len(shown) - limit:,} more" if len(shown) > limit else "")


def matches(name: str, names: Sequence[str]) -> list[int]:
    """Where `name` is. Case counts only if it must, as between columns b and B."""
    exact = [i for i, other in enumerate(names) if tidy(other) == tidy(name)]
    return exact or [i for i, other in enumerate(names) if fold(other) == fold(name)]


def find(name: str, names: Sequence[str], what: str) -> int:
    found = matches(name, names)
    if not found:
        raise ValueError(f"There is no {what} {name!r}. The {what}s are {quoted(filter(None, names))}.")
    if len(found) > 1:
        raise ValueError(f"{len(found)} {what}s are named {name!r}. Rename all but one.")
    return found[0]


def find_each(wanted: Sequence[str], names: Sequence[str]) -> list[str]:
    """The spelling in `names` of each wanted column."""
    found = [names[find(name, names, "column")] for name in wanted]
    if shared := [name for name, count in Counter(found).items() if count > 1]:
        raise ValueError(f"Column {quoted(shared)} stands for two columns of the training table. Give it both.")
    return found


def look_alikes(texts: Iterable[str]) -> list[list[str]]:
    """Groups of texts that differ only by a full stop at the end."""
    groups: dict[str, list[str]] = {}
    for text in sorted(texts):
        groups.setdefault(text.removesuffix("."), []).append(text)
    return [group for group in groups.values() if len(group) > 1]


def distinct(names: Sequence[str], notes: list[str]) -> list[str]:
    """Number the repeats of a name: AC, AC (2)."""
    taken, result = set(names), []
    for i, name in enumerate(names):
        if name in names[:i]:
            name = next(new for n in range(2, len(names) + 2) if (new := f"{name} ({n})") not in taken)
            taken.add(name)
        result.append(name)
    if renamed := [new for new, old in zip(result, names, strict=True) if new != old]:
        notes.append(f"Repeated column names were numbered: {quoted(renamed, 10)}.")
    return result


def merge_spellings(texts: Sequence[str], column: str, notes: list[str]) -> dict[str, str]:
    """Map each text to the commonest of its spellings that differ only in case."""
    groups: dict[str, list[str]] = {}
    for text, _ in Counter(texts).most_common():
        groups.setdefault(text.casefold(), []).append(text)
    spelling: dict[str, str] = {}
    for key, group in groups.items():
        is_code = len(key) <= 2 and key != "no"  # Case is meaningful in letters and genotypes: AA, Aa, aa.
        spelling |= {text: text if is_code else group[0] for text in group}
        if len(group) > 1:
            outcome = "were kept apart" if is_code else f"were all read as {group[0]!r}"
            notes.append(f"In column {column!r}, {quoted(group)} {outcome}.")
    for group in look_alikes(set(spelling.values())):
        notes.append(f"In column {column!r}, {quoted(group)} differ only by a full stop, and were kept apart.")
    return spelling
