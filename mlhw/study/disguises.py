"""Leave out the columns that are the label itself, under other names or as indicators."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import gammaln

from helpers.arrays import Array

from ..tables import Table
from ..tables.limits import MAX_CLASSES
from ..tables.words import find_listed, quoted

RENAMED, INDICATOR = "the label under other names", "indicator of a class"
FALSE_ALARMS = 0.01


def without_the_label(table: Table, keep: Iterable[str]) -> Table:
    """The table without such columns, but for those in `keep`."""
    kept = find_listed(keep, [*table.features.columns, *table.left_out])
    if unusable := sorted(kept & table.left_out.keys()):
        raise ValueError(f"--keep cannot bring back {quoted(unusable[:1])} ({table.left_out[unusable[0]]}).")
    found = {name: reason for name, reason in _disguises(table).items() if name not in kept}
    if not found:
        return table
    advice = f"If {quoted(found, 20)} will be known before the label is, use --keep."
    if len(found) == table.features.shape[1]:
        raise ValueError(f"Every feature only spells out the label. {advice}")
    return replace(
        table,
        features=table.features.drop(columns=list(found)),
        test_features=None if table.test_features is None else table.test_features.drop(columns=list(found)),
        left_out=table.left_out | found,
        notes=(*table.notes, f"Columns that spell out the label were left out. {advice}"),
    )


def could_be_luck(y: Array, columns: int) -> bool:
    """Whether one of so many columns of noise may put each class's rows side by side. Each does in C! Π n_c! / n!."""
    counts = np.unique(y, return_counts=True)[1]
    chance = np.exp(gammaln(len(counts) + 1) + gammaln(counts + 1).sum() - gammaln(len(y) + 1))
    return bool(columns * chance > FALSE_ALARMS)


def _disguises(table: Table) -> dict[str, str]:
    y, classes = pd.factorize(table.labels)
    width = table.features.shape[1]
    if could_be_luck(y, width):
        return {}
    found, indicated = dict[str, str](), dict[str, int]()
    for name, column in table.features.loc[:, table.features.nunique() <= len(classes)].items():
        codes = pd.factorize(column)[0]  # A gap has code -1. It is one more value in a tick box, and elsewhere unknown.
        filled = codes >= 0
        if _pair_off(codes, y) or (_pair_off(codes[filled], y[filled]) and not could_be_luck(y[filled], width)):
            found[str(name)] = RENAMED
        elif len(np.unique(codes)) == 2:
            indicated |= {str(name): c for c in range(len(classes)) if _pair_off(codes, y == c)}
    # One class may lack its indicator, since it is where all the others are off.
    return found | dict.fromkeys(indicated if len(set(indicated.values())) >= len(classes) - 1 else [], INDICATOR)


def _pair_off(a: Array, b: Array) -> bool:
    """Whether each code in `a` goes with exactly one class in `b`, and the reverse."""
    return len(pd.unique(a)) == len(pd.unique(b)) == len(pd.unique(a * MAX_CLASSES + b))
