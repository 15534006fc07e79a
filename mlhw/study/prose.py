"""A study in words, as Markdown. Each sentence is written only when it is true of the table."""

from collections import defaultdict
from itertools import chain

import numpy as np
import pandas as pd

from helpers.notebook.text import as_text, listing, literal

from ..tables import Account, Table
from .contest import Contest, validation_accuracy
from .plan import EMPTY, FOLDS, Study
from .terms import in_readers_terms


def describe_table(table: Table, study: Study) -> str:
    """What was read, and what was left out."""
    split, table = study.split, study.table  # the study may have left out more columns
    sheet = f", sheet {literal(table.sheet)}," if table.sheet else ""
    opening = (
        f"From {literal(split.name)}{sheet} we read {_count(len(table.labels), 'labelled row')} with "
        f"{_count(len(split.feature_names), 'feature')}. The label is {literal(table.label)}, "
        f"and it has {table.labels.nunique()} classes."
    )
    if table.test_labels is not None:
        opening += f" The test data add {_count(len(table.test_labels), 'labelled row')}."
    by_reason = defaultdict(list)
    for column, reason in table.left_out.items():
        by_reason[reason].append(column)
    points = [f"Left out ({reason}): {listing(columns, most=40)}." for reason, columns in by_reason.items()]
    points += _describe_rows(table.account, "")
    if table.test_account:
        points += _describe_rows(table.test_account, " in the test data")
    if text := [name for name, kind in table.features.dtypes.items() if kind == "category"]:
        points.append(f"Read as categories: {listing(text, most=40)}.")
    points += [as_text(note) for note in notes_on(study)]
    names = [split.name, table.label, *table.left_out, *split.feature_names, *split.class_names.values()]
    if any("<U+" in literal(name) for name in chain(names, *study.levels.values())):
        opening += " A character that no installed font has is shown by its Unicode number."
    if not points:
        return f"{opening} Nothing was left out, and no value is missing."
    return "\n\n".join([opening, "\n".join(f"- {point}" for point in points)])


def notes_on(study: Study) -> list[str]:
    """Each choice that was made in reading the table, as plain text."""
    kinds = "an earlier row", "a training row or an earlier test row"
    copies = [
        f"Left out {_count(count, noun)} with the same features and label as {kind}. "
        "A model could score on such copies by remembering them."
        for count, noun, kind in zip(study.copies, ["row", "test row"], kinds, strict=True)
        if count
    ]
    return [*map(in_readers_terms, study.table.notes), *copies]


def describe_plan(table: Table, study: Study, contest: Contest) -> str:
    """How the rows were split, and how the classifiers were tuned."""
    split, n = study.split, len(study.split.y_train)
    origin = "came with the data" if table.test_account else f"are a stratified random sample (seed {study.seed})"
    sentences = [
        f"We train on {n:,} rows and test on {len(split.y_test):,}. The test rows {origin}, and play no part in "
        "fitting or choosing. Each classifier's setting, and then the classifier, is chosen by stratified "
        f"{FOLDS}-fold cross-validation on the training rows, and every step of preparation is fitted on the training "
        "folds alone."
    ]
    if not study.is_binary:
        sentences.append("Measurements are standardised.")
    if any(len(levels) == 2 for levels in study.levels.values()):
        sentences.append("A column with two values becomes one 0/1 feature.")
    if any(len(levels) > 2 for levels in study.levels.values()):
        sentences.append("Text with over two values is one-hot encoded; a gap or an unseen value sets no indicator.")
    if ticks := [split.feature_names[j] for j, levels in study.levels.items() if levels[0] == EMPTY]:
        sentences.append(f"In {listing(ticks)}, all filled cells are alike, so a gap counts as a second value.")
    gaps = np.flatnonzero(np.isnan(split.pooled[0]).any(axis=0)).tolist()
    if any(len(study.levels.get(j, ())) <= 2 for j in gaps):
        sentences.append("A gap in a number or a two-valued column takes the training median.")
    if small := study.small_classes:
        sentences.append(
            f"{_count(len(small), 'class', 'es')} ({listing(small)}) had fewer than {FOLDS} training rows, too few "
            "to appear in every fold. Those rows were kept, but a score on so few says little."
        )
    if contest.tuning_rows < n:
        sentences.append(
            f"To save time, settings were chosen on a stratified sample of {contest.tuning_rows:,} training rows."
        )
    if contest.sampled:
        sampled = listing(contest.sampled.items(), lambda item: f"{item[0]} ({item[1]:,} rows)")
        sentences.append(f"The final fit also took a stratified sample for {sampled}, which can cost accuracy.")
    if contest.short_grids:
        sentences.append(
            "With so many features and classes, the weakest penalties can take minutes and were not tried."
        )
    if contest.unconverged:
        sentences.append(f"Some fits of {listing(contest.unconverged, str)} stopped short of the optimum.")
    return " ".join(sentences)


def describe_ranking(study: Study, contest: Contest) -> str:
    chosen, *rest = contest.ranking
    test, score = chosen.against(contest.baseline), validation_accuracy(chosen)
    verdict = "beats it" if test.first_wins else "does worse" if test.significant else "cannot be told apart from it"
    tied = [result.name for result in rest if validation_accuracy(result) == score]
    sentences = [
        f"We choose {chosen.name}, which has the highest cross-validated accuracy on the training rows ({score:.1%})"
        + (f", level with {listing(tied, str)}." if tied else "."),
        f"Its test accuracy is {chosen.accuracy}.",
        f"Always naming the commonest training class scores {contest.baseline.accuracy}.",
        f"{chosen.name} {verdict} ({test}).",
    ]
    if beaten := [result.name for result in rest if chosen.against(result).first_wins]:
        sentences.append(f"On the test rows it is significantly ahead of {listing(beaten, str)}.")
    if better := [result.name for result in rest if result.against(chosen).first_wins]:
        sentences.append(f"On the test rows it is significantly behind {listing(better, str)}.")
    if level := [result.name for result in rest if result.name not in beaten + better]:
        sentences.append(f"Any difference from {listing(level, str)} on the test rows could be chance.")
    if missed := [study.split.class_name(label) for label in np.setdiff1d(chosen.truth, chosen.truth[chosen.hits])]:
        sentences.append(
            f"{chosen.name} recognises no test row of class{'es' * (len(missed) > 1)} {listing(missed, most=5)}, "
            f"and its balanced accuracy is {chosen.balanced_accuracy:.1%}."
        )
    return " ".join(sentences)


def describe_errors(study: Study, contest: Contest) -> str:
    chosen, wrong = contest.chosen, ~contest.chosen.hits
    if not wrong.any():
        return f"{chosen.name} gets all {len(wrong):,} test rows right."
    pairs = pd.Series(zip(chosen.truth[wrong], chosen.predicted[wrong], strict=True)).value_counts()
    truth, guess = (literal(study.split.class_name(label)) for label in pairs.index[0])
    return (
        f"{chosen.name} gets {wrong.sum():,} of the {len(wrong):,} test rows wrong. No mistake is commoner than "
        f"taking class {truth} for class {guess}, which accounts for {pairs.iloc[0]:,} of them."
    )


def _describe_rows(account: Account, where: str) -> list[str]:
    counts = {
        "above the header": account.title_rows,
        "blank": account.blank_rows,
        "without a label": account.unlabelled_rows,
        "with a repeated header, a total or a footnote": account.other_rows,
    }
    points = []
    if rows := [f"{count:,} {kind}" for kind, count in counts.items() if count]:
        points.append(f"Rows left out{where}: {listing(rows, str)}.")
    if account.missing:
        gaps = listing(account.missing.items(), lambda item: f"{literal(item[0])} ({item[1]:,})")
        points.append(f"{_count(sum(account.missing.values()), 'missing value')}{where}, in {gaps}.")
    return points


def _count(number: int, noun: str, plural: str = "s") -> str:
    return f"{number:,} {noun}{plural * (number != 1)}"
