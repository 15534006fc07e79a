"""Reasons to distrust a study's scores, in words."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from scipy.special import bdtrc

from helpers.datasets.split import Split
from helpers.notebook.text import listing, literal
from helpers.notebook.wording import count

from ..tables.words import look_alikes
from .giveaways import Giveaway
from .plan import Study
from .terms import in_readers_terms

FALSE_ALARMS = 0.001


def describe_risks(study: Study, giveaways: list[Giveaway], form: Callable[[str], str] = literal) -> list[str]:
    """A warning for each reason to distrust the scores. `form` writes a name; `repr` suits a terminal."""
    split, risks = study.split, []
    if giveaways:
        risks.append(_describe_giveaways(giveaways, form))
    if study.table.test_account and (copies := _copied_test_rows(split)):
        risks.append(
            f"The test rows repeat the training rows: {copies:,} of the {len(split.y_test):,} have the features and "
            "the label of one. A model may simply remember those, so the test scores are likely to be too high."
        )
    for group in look_alikes(split.class_names.values()):
        risks.append(
            f"The classes {listing(group, form)} differ only by a full stop. If they are one class, spell them alike."
        )
    if len(unseen := split.y_test[~np.isin(split.y_test, split.y_train)]):
        risks.append(
            f"No training row has the label {listing(map(split.class_name, np.unique(unseen)), form)}, so every "
            f"classifier gets {count(len(unseen), 'test row')} wrong. Check that the classes are spelled alike."
        )
    train, test = split.X_train.T, split.X_test.T
    new = {j: np.sum(~np.isin(test[j], train[j]) & ~np.isnan(test[j])) for j in study.levels}
    # A rare category is often absent from the training rows; a common one points to another spelling.
    if common := [split.feature_names[j] for j, rows in new.items() if rows > max(2, len(split.y_test) / 10)]:
        risks.append(
            f"Over a tenth of the test rows have a value of {listing(common, form)} that no training row has, "
            "and about which nothing was learned. Check that the values are spelled alike."
        )
    return risks


def _describe_giveaways(giveaways: list[Giveaway], form: Callable[[str], str]) -> str:
    points = [
        f"The label can be read off {listing(found.columns, form, most=50)} in {found.share:.1%} of the training rows."
        if found.predicts_label
        else f"{listing(found.columns, form)} can be read off the label in {found.share:.1%} of the training rows."
        for found in giveaways[:10]
    ]
    if len(giveaways) > 10:
        points.append(f"The like holds for {listing([c for found in giveaways[10:] for c in found.columns], form)}.")
    drop = form(in_readers_terms("--drop"))
    return " ".join(
        [
            "Some columns may give the label away.",
            *points,
            "If such a column was made from the label, or is not known when a prediction is needed, the scores "
            f"are too high: remove it with {drop} and run the study again. Otherwise it is fair to keep.",
        ]
    )


def _copied_test_rows(split: Split) -> int:
    """How many test rows repeat a training row, label included, or 0 if chance explains them.

    Where features take few values, rows repeat anyway. The training rows show how often.
    """
    train, test = (Counter(row.tobytes() for row in np.column_stack(part) + 0.0) for part in (split.train, split.test))
    copies = sum(times for row, times in test.items() if row in train)
    usual_share = sum(times for times in train.values() if times > 1) / train.total()
    is_surprising = copies and bdtrc(copies - 1, test.total(), usual_share) < FALSE_ALARMS
    return copies if is_surprising or train == test else 0
