"""A study in words, as Markdown. Each sentence is written only when it is true of the table."""

from collections import defaultdict

from ..datasets.tables import Account, Table
from ..notebook.text import as_text, listing, literal
from .contest import Contest
from .giveaways import Giveaway
from .plan import FOLDS, Study


def describe_table(table: Table, study: Study) -> str:
    """What was read, and what was left out."""
    split = study.split
    sheet = f", sheet {literal(table.sheet)}," if table.sheet else ""
    opening = (
        f"From {literal(split.name)}{sheet} we read {_count(len(table.labels), 'labelled row')} with "
        f"{_count(len(split.feature_names), 'feature')}. The label is {literal(table.label)}, "
        f"and it has {len(split.classes)} classes."
    )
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
    if not points:
        return f"{opening} Nothing was left out, and no value is missing."
    return "\n\n".join([opening, "\n".join(f"- {point}" for point in points)])


def describe_giveaways(giveaways: list[Giveaway]) -> str:
    points = [
        f"The label can be read off {listing(found.columns, most=50)} in {found.share:.1%} of the training rows."
        if found.predicts_label
        else f"{listing(found.columns)} can be read off the label in {found.share:.1%} of the training rows."
        for found in giveaways[:10]
    ]
    if len(giveaways) > 10:
        points.append(f"The like holds for {listing([c for found in giveaways[10:] for c in found.columns])}.")
    return " ".join(
        [
            "Some columns may give the label away.",
            *points,
            "If such a column was made from the label, or is not known when a prediction is needed, the scores "
            "are too high. Remove it with `--drop` and run the study again.",
        ]
    )


def describe_plan(table: Table, study: Study, contest: Contest) -> str:
    """How the rows were split, and how the classifiers were tuned."""
    split, n = study.split, len(study.split.y_train)
    origin = "came with the data" if table.test_account else f"are a stratified random sample (seed {study.seed})"
    sentences = [
        f"We train on {n:,} rows and test on {len(split.y_test):,}. The test rows {origin}, and play no part in "
        f"any choice. Each classifier's setting is chosen by stratified {FOLDS}-fold cross-validation on the "
        "training rows, and every step of preparation is fitted on the training folds alone."
    ]
    if not study.is_binary:
        sentences.append("Measurements are standardised.")
    if any(len(levels) == 2 for levels in study.levels.values()):
        sentences.append("A column with two values becomes one 0/1 feature.")
    if any(len(levels) > 2 for levels in study.levels.values()):
        sentences.append("Text with more than two values is one-hot encoded, and a gap leaves all its indicators off.")
    if table.account.missing or (table.test_account and table.test_account.missing):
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
    if contest.neighbour_rows < n:
        sentences.append(f"k-NN remembers a stratified sample of {contest.neighbour_rows:,}; the others train on all.")
    if contest.unconverged:
        sentences.append(f"Some fits of {listing(contest.unconverged, str)} stopped short of the optimum.")
    return " ".join(sentences)


def describe_ranking(contest: Contest) -> str:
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
        f"The highest test accuracy is {best.accuracy}, from {listing((r.name for r in leaders), str)}.",
        f"Always naming the commonest training class scores {baseline.accuracy}. {verdict} ({test}).",
    ]
    if beaten := [result.name for result in rest if best.against(result).first_wins]:
        sentences.append(f"{best.name} is significantly ahead of {listing(beaten, str)}.")
    if level := [result.name for result in rest if result.name not in beaten]:
        sentences.append(f"The lead of {best.name} over {listing(level, str)} could be chance.")
    return " ".join(sentences)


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
