"""Decide what each column is: numbers, categories, or nothing to learn from."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from .column import USUAL_GAPS, Column
from .numerals import STEP, is_number
from .records import UNNAMED
from .words import UNKNOWN, merge_spellings, quoted, tidy

NUMBERS, CATEGORIES = "numbers", "categories"
MAX_CATEGORIES = 60
FEW = 10
MAX_STEPS = 20  # School grades run from 1+ to 6 in 16 steps.

MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    r"(\w+,? )?(\d{1,4}([-/.])\d\d?\3\d{1,4}([ t].*)?|(19|20)\d\d[-/](0\d|1[012])"
    r"|\d+:\d\d(:\d\d\S*)?( ?[ap]m)?"
    rf"|\d\w*\.?[- ]{MONTH}([-, ]+\d.*)?|{MONTH}[- ]\d.*)",
    re.IGNORECASE,
)
QUANTITY = re.compile(r"([A-Z]{3} ?|R\$ ?|[<>~≈≤≥]=? ?)?[-+−]?\d[\d.,]*(?(1)| ?[^\d\s]{1,6})")
CODE = re.compile(r"[A-Z].*\d")
ID_NAME = re.compile(r"^id\b|\b(id|identifier)$")
DATE_NAME = re.compile(r"^date\b|\b(date|datetime|timestamp)$")
DATE_RANGES = [(36_526, 49_310), (19_000_101, 20_991_231)]  # Excel's day counts for 2000–2034; YYYYMMDD.
ROW_NAME = re.compile(r"row|index|idx|obs|((row|s|sl|sr|serial|case|record|sample) ?)?(no|nr|number|#)")


def kind_of(column: Column, is_first: bool, notes: list[str]) -> str:
    """NUMBERS, CATEGORIES, or the reason to leave the column out."""
    if column.name in column.records.nominal and len(column.distinct) <= MAX_CATEGORIES:
        return CATEGORIES
    if len(column.distinct) <= MAX_STEPS and (codes := column.twins or _steps(column)):
        notes.append(f"Column {column.name!r} has {quoted(codes, 4)}, so its values are categories and not numbers.")
        return CATEGORIES
    # PassengerId and passenger_id both become "passenger id".
    name = " ".join(re.findall(r"[^\W_]+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", column.name))).casefold()
    return _kind_of_text(column, name, notes) if column.words else _kind_of_numbers(column, name, is_first, notes)


def _steps(column: Column) -> list[str]:
    """Values such as 2-, unless a fraction, a large number or a leading minus shows that the column holds amounts."""
    numbers = [text for text in map(tidy, column.spellings) if is_number(text)]
    steps = list(filter(STEP.fullmatch, numbers))
    return steps if all(text in steps or re.fullmatch(r"\d\d?", text) for text in numbers) else []


def _kind_of_numbers(column: Column, name: str, is_first: bool, notes: list[str]) -> str:
    values = column.parsed[column.codes]
    values = values[~np.isnan(values)]
    if not len(values):
        return NUMBERS if {"true", "false"} & set(map(str.casefold, column.texts)) else "empty"
    if DATE_NAME.search(name) and values.min() > 10_000:
        return "date or time"
    if np.isinf(values).any() or (values != values.round()).any():
        return NUMBERS
    different = len(np.unique(values))
    if different > 2 and any(low <= values.min() and values.max() <= high for low, high in DATE_RANGES):
        notes.append(f"Column {column.name!r} was kept as numbers, but may hold dates. If so, use --drop.")
    if ID_NAME.search(name) and (different > MAX_CATEGORIES or 2 * different > len(values)):
        return "identifier"
    if different < len(column.codes):
        return NUMBERS
    # Distinct whole numbers may well be measurements, so it takes a name or the first place as well.
    is_unnamed = name.startswith((UNNAMED, "unnamed 0"))
    is_dense = np.ptp(values) < 2 * len(values)
    steps = np.diff(values)
    counts_rows = len(values) >= 20 and values[0] in (0, 1) and steps.min() > 0 and np.mean(steps == 1) > 0.9
    if (is_first and (is_unnamed or counts_rows)) or (is_dense and (is_unnamed or ROW_NAME.fullmatch(name))):
        return "row number"
    if counts_rows:
        notes.append(f"Column {column.name!r} counts up like a row number. If it is one, use --drop.")
    return NUMBERS


def _kind_of_text(column: Column, name: str, notes: list[str]) -> str:
    texts = pd.Series(column.texts)
    counts = texts[~texts.str.casefold().isin(UNKNOWN | USUAL_GAPS)].value_counts()
    filled, different = counts.sum(), len({text.casefold() for text in counts.index})
    if counts[[bool(DATE.fullmatch(text)) for text in counts.index]].sum() > 0.8 * filled:
        return "date or time"
    if ID_NAME.search(name) and (different > MAX_CATEGORIES or 2 * different > filled):
        return "identifier"

    numbers = counts[[is_number(text) for text in counts.index]]
    numeric = counts[[text in numbers.index or bool(QUANTITY.fullmatch(text)) for text in counts.index]]
    codes = counts[[text not in numeric.index and bool(CODE.fullmatch(text)) for text in counts.index]]
    if different > MAX_CATEGORIES and len(codes) > FEW and codes.sum() >= filled / 10 and 2 * different > filled:
        return "identifier"  # Such as tickets, of which some are 113803 and others PC 17599.
    if 2 * numeric.sum() >= filled or (len(numbers) > FEW and 2 * len(numbers) > different):
        # A short scale such as 1, 2, 3+ has words too often for them to be slips.
        is_scale = different <= FEW and (numbers.empty or filled - numbers.sum() >= max(5, filled / 10))
        if not is_scale:
            return NUMBERS  # Reading it as such names the first cell that is none.
        notes.append(f"Column {column.name!r} mixes digits and text, so {quoted(counts.index)} are categories.")
        return CATEGORIES

    if different <= min(MAX_CATEGORIES, filled / 2) or different <= max(2, min(FEW, filled - 1)):
        return CATEGORIES
    if np.mean([text.count(" ") for text in counts.index]) >= 3:
        return "free text"
    return "identifier" if 2 * different > filled else f"text with {different:,} different values"


def categories(parts: Sequence[Column], notes: list[str], remarks: dict[str, list[str]]) -> list[pd.Categorical]:
    """The same column of the training and test tables, with one set of categories."""
    name = parts[0].name
    texts = [text for part in parts for text in part.texts]
    for text in sorted(set(texts) - {""}):
        if text.casefold() in UNKNOWN | USUAL_GAPS:
            reading = "missing" if text.casefold() in UNKNOWN else "a value of its own, and not as missing,"
            remarks.setdefault(f"{text!r} was read as {reading}", []).append(name)
    spelling = merge_spellings([text for text in texts if text.casefold() not in UNKNOWN], name, notes)
    levels = sorted(set(spelling.values()))
    return [pd.Categorical([spelling.get(text) for text in part.texts], levels) for part in parts]
