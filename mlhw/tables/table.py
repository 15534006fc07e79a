"""Load a table of features and labels, with an account of what was done to it."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from .column import columns_of
from .features import CATEGORIES, NUMBERS, categories, kind_of
from .files import blaming, read_records
from .labels import classes, typed_spellings
from .limits import MAX_CLASSES
from .notation import Notation, check_notation, notation_of
from .numerals import is_number
from .records import Records, Request
from .words import find_each, find_listed, quoted

File = str | PathLike[str]


@dataclass(frozen=True)
class Account:
    """The rows of one file that were left out, and the gaps in those that were kept."""

    blank_rows: int
    title_rows: int
    unlabelled_rows: int
    other_rows: int  # Repeats of the header, totals and footnotes.
    missing: dict[str, int]  # Only the features that have gaps.


@dataclass(frozen=True, eq=False)
class Table:
    """A user's table. The three test fields are None unless it came with test rows."""

    features: pd.DataFrame
    labels: pd.Series
    label: str
    sheet: str | None
    left_out: dict[str, str]  # The reason for each column.
    notes: tuple[str, ...]
    account: Account
    test_features: pd.DataFrame | None = None
    test_labels: pd.Series | None = None
    test_account: Account | None = None
    notations: dict[str, Notation] = field(default_factory=dict)  # Of the number columns.
    spellings: dict[Any, str] = field(default_factory=dict)  # Each class as it was typed, such as "+1" for 1.
    encoding: str | None = None  # If the user named one. It holds for later files too.


def read_table(
    path: File,
    label: str | None,
    *,
    sheet: str | None = None,
    drop: Iterable[str] = (),
    header: bool = True,
    encoding: str | None = None,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a CSV, TSV, xlsx, xls, ARFF or .mat file as (features, labels).

    Numbers are float64 and text with few values is categorical; a missing value is NaN in both.
    Identifiers, row numbers, dates, free text, empty columns and the columns in `drop` are left out,
    and `features.attrs` tells what was. `label` may be None for a .mat file. With `header=False`, the first
    row is data, and the columns are named 1, 2, … `encoding`, such as "cp1251", is that of a text file.
    """
    table = load_table(path, label, sheet=sheet, drop=drop, header=header, encoding=encoding)
    notes = list(table.notes)
    if table.test_labels is not None:
        notes.append(f"The file's {len(table.test_labels):,} test rows were left out.")
    table.features.attrs = {"left_out": table.left_out, "notes": notes, **asdict(table.account)}
    return table.features, table.labels


def load_table(
    path: File,
    label: str | None,
    *,
    sheet: str | None = None,
    drop: Iterable[str] = (),
    test: File | None = None,
    header: bool = True,
    encoding: str | None = None,
) -> Table:
    """Like `read_table`, with the rows of a `test` file typed as the training table's are."""
    request = Request("" if label is None else str(label), sheet, header, encoding)
    train, held_out = read_records(Path(path), request)
    notes = list(train.notes)
    if not header and _starts_with_names(train):
        notes.append(f"Row {train.cells.index[0]} looks like column names. If it is, leave out --no-header.")
    if test is not None:
        if held_out is not None:
            notes.append(f"The test file replaces the test rows in {train.source}.")
        held_out, _ = read_records(Path(test), replace(request, sheet=train.sheet, purpose="test"))

    names = list(train.cells.columns)
    with blaming(train.source):
        dropped = find_listed(drop, names)
        if train.label in dropped:
            raise ValueError(f"Column {train.label!r} is the label, so it cannot be dropped.")
    if train.cells[train.label].nunique() > MAX_CLASSES:  # Refuse it before the slow reading of every column.
        classes(list(columns_of(train, [train.label]).values()), notes=[])
    parts = [columns_of(train, [name for name in names if name not in dropped])]
    kinds = {
        name: "dropped on request" if name in dropped else kind_of(parts[0][name], name == names[0], notes)
        for name in names
        if name != train.label
    }
    kept = [name for name, kind in kinds.items() if kind in (NUMBERS, CATEGORIES)]
    left_out = {name: kind for name, kind in kinds.items() if kind not in (NUMBERS, CATEGORIES)}
    if not kept:
        reasons = "".join(f" {name!r}: {reason}." for name, reason in list(left_out.items())[:20])
        raise ValueError(f"{train.source}: There is no usable column beside the label.{reasons}")
    if held_out is not None:
        _align(held_out, train, kept, notes)
        parts.append(columns_of(held_out, [*kept, train.label]))

    labels = classes([part[train.label] for part in parts], notes)
    remarks: dict[str, list[str]] = {}
    typed, notations = dict[str, Any](), dict[str, Notation]()
    for name in kept:
        columns = [part[name] for part in parts]
        if kinds[name] == CATEGORIES:
            typed[name] = categories(columns, notes, remarks)
        else:
            typed[name], notations[name] = [column.numbers(remarks) for column in columns], notation_of(columns[0])
            for tested in columns[1:]:
                check_notation(tested, notations[name], remarks)
    notes += [f"{remark} in {quoted(dict.fromkeys(where), 5)}." for remark, where in remarks.items()]

    features = [pd.DataFrame({name: typed[name][i] for name in kept}) for i in range(len(parts))]
    test_part = () if held_out is None else (features[1], labels[1], _account(held_out, features[1]))
    account = _account(train, features[0])
    table = Table(features[0], labels[0], train.label, train.sheet, left_out, tuple(notes), account, *test_part)
    spellings = typed_spellings(labels[0].tolist(), parts[0][train.label].texts)
    return replace(table, notations=notations, spellings=spellings, encoding=encoding)


def _starts_with_names(records: Records) -> bool:
    """Whether each cell of the first row is text that its column never repeats."""
    columns = (column for _, column in records.cells.items())
    return all(not is_number(column.iloc[0]) and (column == column.iloc[0]).sum() == 1 for column in columns)


def _align(test: Records, train: Records, kept: list[str], notes: list[str]) -> None:
    """Reduce the test records to the training table's features and label, under its names."""
    names = list(test.cells.columns)
    with blaming(test.source):
        own = find_each([*kept, test.label], names)
    if extra := [name for name in names if name not in own and name not in train.cells.columns]:
        notes.append(f"Test columns that are not used: {quoted(extra, 10)}.")
    notes += [f"Test rows: {note}" for note in test.notes]
    test.cells = test.cells[own].set_axis([*kept, train.label], axis="columns")


def _account(records: Records, features: pd.DataFrame) -> Account:
    missing = {str(name): int(count) for name, count in features.isna().sum().items() if count}
    return Account(records.blank_rows, records.title_rows, records.unlabelled_rows, records.other_rows, missing)
