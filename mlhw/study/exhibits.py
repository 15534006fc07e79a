"""The tables of the study's PDF."""

import numpy as np
import pandas as pd

from helpers.datasets.split import Split
from helpers.experiments.scores import Result, scoreboard

from .audits import Audit, audit_table
from .contest import Contest, validation_accuracy
from .plan import Study


def checks_table(study: Study, found: Audit) -> pd.DataFrame:
    """The audit. The rank of the numbers that stand for categories would mean nothing."""
    has_text = any(len(levels) > 2 for levels in study.levels.values())
    return audit_table(found).drop(["Rank of the centred features"] if has_text else [])


def scores_table(contest: Contest) -> pd.DataFrame:
    scores = scoreboard([*contest.ranking, contest.baseline], balanced=True)
    scores.insert(1, "Cross-validated", [*map(validation_accuracy, contest.ranking), None])
    return scores


def paired_tests(contest: Contest) -> pd.DataFrame:
    def versus(result: Result, rival: Result) -> str | None:
        test = result.against(rival)
        return None if result is rival else f"{test.only_first:,} to {test.only_second:,}, {test}"

    rivals = {"Against the majority class": contest.baseline, f"Against {contest.chosen.name}": contest.chosen}
    tests = {title: {r.name: versus(r, rival) for r in contest.ranking} for title, rival in rivals.items()}
    return pd.DataFrame(tests).rename_axis("Classifier")


def confusion_matrix(result: Result, split: Split) -> pd.DataFrame:
    """Counts by true class (rows) and predicted class (columns), over every class of the split."""
    classes = split.classes
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, (classes.searchsorted(result.truth), classes.searchsorted(result.predicted)), 1)
    names = [split.class_name(label) for label in classes]
    return pd.DataFrame(counts, index=names, columns=names)
