"""Turn the label column into classes."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from .column import NO_NUMBER, Column
from .limits import MAX_CLASSES
from .numerals import SIGN, STEP, idle_zeros
from .words import merge_spellings, quoted, tidy

FEW_CLASSES = 10


def classes(parts: Sequence[Column], notes: list[str]) -> list[pd.Series]:
    """The labels of the training and test tables, spelled alike: integers if all are whole and unpadded, else text."""
    name = parts[0].name
    numbers = np.concatenate([part.parsed[part.codes] for part in parts])
    texts = [text for part in parts for text in part.texts]
    is_numeric = not np.isnan(numbers).any() and not any(SIGN.search(t) or STEP.fullmatch(t) for t in set(texts))
    if is_numeric:
        for part in parts:
            part.numbers(remarks={})  # Refuses infinite and ambiguous numbers.
        is_numeric = np.abs(numbers).max() < 2**53  # Longer codes would lose digits.
    is_whole = is_numeric and not (numbers % 1).any()
    if is_numeric:
        labels = pd.Series(numbers.astype("int64") if is_whole else map(tidy, numbers.tolist()), name=name)
        labels = _with_their_zeros(labels, parts, texts, notes)
    else:
        labels = pd.Series(texts, name=name).map(merge_spellings(texts, name, notes))
        if doubtful := sorted(text for text in labels.unique() if text.casefold() in NO_NUMBER):
            notes.append(f"The label {quoted(doubtful)} was read as a class. Empty it if it means unknown.")

    found = labels.unique()
    seldom_repeats = 2 * len(found) > len(numbers)
    is_continuous = is_numeric and not is_whole
    if len(found) > MAX_CLASSES or (len(found) > FEW_CLASSES and (seldom_repeats or is_continuous)):
        raise ValueError(
            f"{parts[0].records.source}: The label {name!r} has {len(found):,} different values in "
            f"{len(numbers):,} rows ({quoted(found[:4])}, …), so it looks like "
            f"{'a continuous measurement' if is_numeric else 'an identifier'} rather than a class. "
            f"Choose another column, or group its values into at most {MAX_CLASSES} classes."
        )
    cut = len(parts[0].codes)
    return [labels.iloc[:cut], labels.iloc[cut:].reset_index(drop=True)][: len(parts)]


def _with_their_zeros(labels: pd.Series, parts: Sequence[Column], texts: list[str], notes: list[str]) -> pd.Series:
    """Codes such as 007 and 3.10 stay as typed. A spreadsheet drops such zeros, so 7 in another file is still 007."""
    zeros = [{text: idle_zeros(text, part.mark) for text in set(part.texts)} for part in parts]
    keys: list[Any] = labels.tolist()
    if twins := [text for part in parts for text in part.twins]:
        notes.append(f"In column {labels.name!r}, {quoted(dict.fromkeys(twins))} were kept apart.")
        padding = [found[text] for part, found in zip(parts, zeros, strict=True) for text in part.texts]
        keys = list(zip(keys, padding, strict=True))
    if len(set(keys)) < len(set(texts)):
        notes.append(f"In column {labels.name!r}, spellings of one number, like 1 and 1.0, are one class.")
    if not twins and not any(map(any, zeros[0].values())):
        return labels
    typed = typed_spellings(keys, texts) | typed_spellings(keys, parts[0].texts)
    return pd.Series([typed[key] for key in keys], name=labels.name)


def typed_spellings(labels: Sequence[Any], texts: Sequence[str]) -> dict[Any, str]:
    """The commonest spelling of each class, in as many rows as there are `texts`."""
    return dict(pair for pair, _ in reversed(Counter(zip(labels, texts, strict=False)).most_common()))
