"""A study in words, as Markdown. Each sentence is written only when it is true of the table."""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain

import numpy as np

from helpers.notebook.text import as_text, listing, literal

from ..tables import Account, Table
from .contest import Contest
from .giveaways import Giveaway
from .plan import EMPTY, FOLDS, Study


def describe_table(table: Table, study: Study) -> str:
    """What was read, and what was left out."""
    split = study.split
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
    points += map(as_text, table.notes)
    names = [split.name, table.label, *table.left_out, *split.feature_names, *split.class_names.values()]
    if any("<U+" in literal(name) for name in chain(names, *study.levels.values())):
        opening += " A character that no installed font has is shown by its Unicode number."
    if not points:
        return f"{opening} Nothing was left out, and no value is missing."
    return "\n\n".join([opening, "\n".join(f"- {point}" for point in points)])


def describe_risks(study: Study, giveaways: list[Giveaway], form: Callable[[str], str] = literal) -> list[str]:
    """A warning for each reason to distrust the scores. `form` writes a name; `repr` suits a terminal."""
    split, risks = study.split, []
    if giveaways:
        risks.append(_describe_giveaways(giveaways, form))
    if len(unseen := split.y_test[~np.isin(split.y_test, split.y_train)]):
        risks.append(
            f"No training row has the label {listing(map(split.class_name, np.unique(unseen)), form)}, so every "
            f"classifier gets {_count(len(unseen), 'test row')} wrong. Check that the classes are spelled alike."
        )
    train, test = split.X_train.T, split.X_test.T
    new = {j: np.sum(~np.isin(test[j], train[j]) & ~np.isnan(test[j])) for j in study.levels}
    # A rare category is often absent from the training rows; a common one points to another spelling.
    if common := [split.feature_names[j] for j, count in new.items() if count > max(2, len(split.y_test) / 10)]:
        risks.append(
            f"Over a tenth of the test rows have a value of {listing(common, form)} that no training row has, "
            "and about which nothing was learned. Check that the values are spelled alike."
        )
    return risks


def describe_plan(table: Table, study: Study, contest: Contest) -> str:
    """How the rows were split, and how the classifiers were tuned."""
    split, n = study.split, len(study.split.y_train)
    origin = "came with the data" if table.test_account else f"are a stratified random sample (seed {study.seed})"
    sentences = [
        f"We train on {n:,} rows and test on {len(split.y_test):,}. The test rows {origin}, and play no part in "
        f"fitting or tuning. Each classifier's setting is chosen by stratified {FOLDS}-fold cross-validation on the "
        "training rows, and every step of preparation is fitted on the training folds alone."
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
    best, baseline = contest.results[0], contest.baseline
    leaders = [result for result in contest.results if result.accuracy == best.accuracy]
    rest = contest.results[len(leaders) :]
    test = best.against(baseline)
    if test.first_wins:
        verdict = f"{best.name} beats it"
    elif test.significant:
        verdict = "No classifier does as well"
    else:
        verdict = f"{best.name} cannot be told apart from it"
    sentences = [
        f"The classifiers' highest test accuracy is {best.accuracy}, from {listing((r.name for r in leaders), str)}.",
        f"Always naming the commonest training class scores {baseline.accuracy}. {verdict} ({test}).",
    ]
    if beaten := [result.name for result in rest if best.against(result).first_wins]:
        sentences.append(f"{best.name} is significantly ahead of {listing(beaten, str)}.")
    if level := [result.name for result in rest if result.name not in beaten]:
        sentences.append(f"The lead of {best.name} over {listing(level, str)} could be chance.")
    if missed := [study.split.class_name(label) for label in np.setdiff1d(best.truth, best.truth[best.hits])]:
        sentences.append(
            f"{best.name} recognises no test row of class{'es' * (len(missed) > 1)} {listing(missed, most=5)}, "
            f"and its balanced accuracy is {best.balanced_accuracy:.1%}."
        )
    return " ".join(sentences)


def _describe_giveaways(giveaways: list[Giveaway], form: Callable[[str], str]) -> str:
    points = [
        f"The label can be read off {listing(found.columns, form, most=50)} in {found.share:.1%} of the training rows."
        if found.predicts_label
        else f"{listing(found.columns, form)} can be read off the label in {found.share:.1%} of the training rows."
        for found in giveaways[:10]
    ]
    if len(giveaways) > 10:
        points.append(f"The like holds for {listing([c for found in giveaways[10:] for c in found.columns], form)}.")
    return " ".join(
        [
            "Some columns may give the label away.",
            *points,
            "If such a column was made from the label, or is not known when a prediction is needed, the scores "
            f"are too high: remove it with {form('--drop')} and run the study again. Otherwise it is fair to keep.",
        ]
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
