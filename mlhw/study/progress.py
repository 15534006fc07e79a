"""A study's progress as plain text, which `mlhw study` passes on to the terminal."""

from textwrap import fill

from helpers.experiments.scores import Result
from helpers.notebook.text import listing

from ..tables import Table
from .contest import Contest, validation_accuracy
from .giveaways import Giveaway
from .plan import Study
from .prose import notes_on
from .risks import describe_risks


def print_reading(table: Table, study: Study, giveaways: list[Giveaway], folder: str) -> None:
    split = study.split
    print(f"Found {split.name!r} in {folder}.")
    rows = len(split.pooled[1]) + sum(study.copies)
    print(f"Read {rows:,} rows, {len(split.feature_names)} features and {len(split.classes)} classes.")
    if table.left_out:
        print(fill(f"Left out {listing(table.left_out.items(), lambda item: f'{item[0]!r} ({item[1]})')}."))
    for note in notes_on(study):
        print(fill(note, break_on_hyphens=False))
    for risk in describe_risks(study, giveaways, repr):
        print(fill(f"Warning: {risk}", break_on_hyphens=False))


def print_tested(result: Result) -> None:
    print("Tuned and tested", result.name)


def print_ranking(contest: Contest) -> None:
    print(f"\n  {'':<24}{'Cross-validated':<17}Test accuracy, with its 95% interval")
    for result in contest.ranking:
        mark = "  chosen" if result is contest.chosen else ""
        print(f"  {result.name:<24}{validation_accuracy(result):<17.1%}{result.accuracy}{mark}")
    print(f"  {contest.baseline.name:<41}{contest.baseline.accuracy}")
