"""Find columns that may give the label away. They could be honest, so they only draw a warning."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers.arrays import Array

from .disguises import could_be_luck
from .plan import Study

FEW_VALUES = 10  # or twice the number of classes, if that is more
# The share of a blind guess's errors that must vanish. A measurement often separates classes honestly.
CODE_THRESHOLD, MEASUREMENT_THRESHOLD = 0.9, 0.98


@dataclass(frozen=True)
class Giveaway:
    """The label can be read off `columns`, or else they off the label, in `share` of the training rows."""

    columns: tuple[str, ...]
    share: float
    predicts_label: bool


def find_giveaways(study: Study) -> list[Giveaway]:
    X, y = study.split.train
    names, found = study.split.feature_names, []
    if could_be_luck(y, len(names)):
        return []
    for group in _one_hot_groups(study):
        if share := _predictability((X[:, group] == 1) @ np.arange(1, len(group) + 1), y):
            found.append(Giveaway(tuple(names[j] for j in group), share, predicts_label=True))
    grouped = {name for giveaway in found for name in giveaway.columns}
    for j, (name, column) in enumerate(zip(names, X.T, strict=True)):
        if name in grouped:
            continue
        is_code = j in study.levels or len(pd.unique(column)) <= max(FEW_VALUES, 2 * (y.max() + 1))
        if share := (_predictability(column, y) if is_code else _neighbour_agreement(column, y)):
            found.append(Giveaway((name,), share, predicts_label=True))
        elif is_code and (share := _predictability(y, column)):
            found.append(Giveaway((name,), share, predicts_label=False))
    return found


def _one_hot_groups(study: Study) -> list[list[int]]:
    """Runs of neighbouring two-valued columns of which no row has more than one on."""
    groups: list[list[int]] = []
    taken = np.ones(len(study.split.y_train), dtype=bool)
    for j in (j for j, levels in study.levels.items() if len(levels) == 2):
        is_on = study.split.X_train[:, j] == 1
        if groups and groups[-1][-1] == j - 1 and not (taken & is_on).any():
            groups[-1].append(j)
            taken |= is_on
        else:
            groups.append([j])
            taken = is_on
    return [group for group in groups if len(group) > 1]


def _predictability(clue: Array, target: Array) -> float | None:
    """How often a row's target is the commonest among the *other* rows with its clue, if suspiciously often."""
    clues, targets = (pd.factorize(values, use_na_sentinel=False)[0] for values in (clue, target))
    counts = np.zeros((clues.max() + 1, targets.max() + 2), dtype=int)
    np.add.at(counts, (clues, targets), 1)
    runner_up, commonest = np.sort(counts, axis=1)[:, -2:].T
    return _if_suspicious(commonest[commonest - 1 > runner_up].sum() / len(clues), targets, CODE_THRESHOLD)


def _neighbour_agreement(column: Array, y: Array) -> float | None:
    """How often a row has the label of the next in the column's order, if suspiciously often."""
    labels = y[np.argsort(column, kind="stable")]
    unavoidable_changes = len(np.unique(y)) - 1
    share = 1 - (np.sum(labels[1:] != labels[:-1]) - unavoidable_changes) / len(y)
    return _if_suspicious(share, y, MEASUREMENT_THRESHOLD)


def _if_suspicious(share: float, target: Array, threshold: float) -> float | None:
    blind = np.bincount(target).max() / len(target)
    return float(share) if blind < 1 and (share - blind) / (1 - blind) >= threshold else None
