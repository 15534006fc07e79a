"""Compare and show names and other text as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

# A workbook or a .mat file can hold a true number; every other cell is text.
Cell = str | float

INVISIBLE = re.compile("[\0\x1a\u200b\u200e\u200f\ufeff]")
DOUBLED_LETTERS = re.compile(r"(?:(.)\1+)+")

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


def find_listed(entries: Iterable[str | int] | str, names: Sequence[str]) -> set[str]:
    """The columns named in entries such as "A,B". An entry that is itself a column's name stays whole."""
    wanted: list[str] = []
    for entry in map(str, entries if isinstance(entries, Iterable) and not isinstance(entries, str) else [entries]):
        wanted += [entry] if matches(entry, names) else filter(str.strip, entry.split(","))
    return {names[find(name, names, "column")] for name in wanted}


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


def are_one_value(spellings: Sequence[str]) -> bool:
    """Whether these are the same words in lower case, capitalised or in capitals. In a code, case has a meaning."""
    runs = [["".join(run) for is_letter, run in groupby(text, str.isalpha) if is_letter] for text in spellings]
    is_plain = all(run in (run.lower(), run.capitalize(), run.upper()) for found in runs for run in found)
    differ_in_words = len({tuple(filter(_is_word, found)) for found in runs}) == len(spellings)
    return len({text.lower() for text in spellings}) == 1 and is_plain and differ_in_words


def _is_word(letters: str) -> bool:
    """Not so a symbol such as Co or CO, nor a genotype such as Aabb."""
    return letters.lower() == "no" or (len(letters) > 2 and not DOUBLED_LETTERS.fullmatch(letters.lower()))


def merge_spellings(texts: Sequence[str], column: str, notes: list[str]) -> dict[str, str]:
    """Map each text to the commonest spelling of its value."""
    groups: dict[str, list[str]] = {}
    for text, _ in Counter(texts).most_common():
        groups.setdefault(text.lower(), []).append(text)
    spelling: dict[str, str] = {}
    for group in groups.values():
        is_one = are_one_value(group)
        spelling |= {text: group[0] if is_one else text for text in group}
        if len(group) > 1:
            outcome = f"were all read as {group[0]!r}" if is_one else "differ only in case, and were kept apart"
            notes.append(f"In column {column!r}, {quoted(group)} {outcome}.")
    for group in look_alikes(set(spelling.values())):
        notes.append(f"In column {column!r}, {quoted(group)} differ only by a full stop, and were kept apart.")
    return spelling
