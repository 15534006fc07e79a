"""Write new rows with the chosen model's predictions."""

import re
import warnings
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from ..export.files import check_writable, free_name, has_receipt, with_receipt, write_atomically
from ..tables import Table
from ..tables.table import File
from ..tables.unlabelled import NewRows, read_new_rows
from ..tables.words import distinct, tidy
from .contest import Contest
from .model import UnseenValueWarning
from .reading import locate
from .terms import one_line_errors

# Where a spreadsheet would see a formula begin. In many countries it splits a line at semicolons, not commas.
FORMULA = re.compile(
    r"""(?: ^ | (?<=[;\t\r\n]) ) (?= [\s"]* [-+=@－＋＝＠] \s*\S )
        (?! \s* [-+] [$€£¥₹]? [.,]? \d [\d.,]* (?:[eE][-+]?\d+)? \ ?[%$€£¥₹]? \s* \Z )  # a signed number is none""",
    re.VERBOSE,
)


@one_line_errors()
def rows_to_predict(
    path: File | None, table: Table, header: bool, output: File, inputs: Iterable[File | None]
) -> NewRows | None:
    """Reads the rows, if there is a file of them, and checks that `output` can take their predictions."""
    if path is None:
        return None
    if not isinstance(output, str | Path) or Path(output).suffix.lower() != ".csv":
        raise ValueError(f"The predictions must go to a file whose name ends in .csv, not {output!r}.")
    target = free_name(Path(output).expanduser(), has_receipt)
    for source in map(locate, filter(None, [path, *inputs])):
        if target.exists() and source.exists() and target.samefile(source):
            raise ValueError(f"The predictions, {target.name}, would replace the input {source.name}. Rename one.")
    check_writable([target])
    return read_new_rows(locate(path), table, header)


@one_line_errors()
def write_predictions(new: NewRows, table: Table, contest: Contest, output: File) -> list[str]:
    """Returns sentences on what was written, and on how the rows were read."""
    assert contest.chosen.model
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UnseenValueWarning)
        predicted = contest.chosen.model.predict(new.features)
    notes = [*new.notes, *(f"Warning: {w.message}" for w in caught if w.category is UnseenValueWarning)]
    header = distinct([*new.cells.columns, f"predicted {table.label}"], notes)
    labels = [table.spellings.get(label, label) for label in predicted.tolist()]
    rows = [header, *([*row, label] for row, label in zip(new.cells.to_numpy(object), labels, strict=True))]
    typed = pd.DataFrame(rows, dtype=object).map(_as_text)
    cells = typed.map(lambda cell: FORMULA.sub("'", cell))
    if not cells.equals(typed):
        notes.append("Cells that a spreadsheet would run as formulas now begin with an apostrophe.")
    wanted = Path(output).expanduser()
    if (target := free_name(wanted, has_receipt)) != wanted:
        notes.insert(0, f"{wanted.name} is not as a study left it, so it was kept.")
    write_atomically(with_receipt(target, cells.to_csv(index=False, header=False).encode()))
    return [f"Wrote {len(predicted):,} predictions of {contest.chosen.name} to {target.name}.", *notes]


def _as_text(cell: str | float) -> str:
    return cell if isinstance(cell, str) else "" if pd.isna(cell) else tidy(cell)
