"""Your own data. The reader is tooling, so it lives in `mlhw` and is loaded on first use."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd


def read_table(
    path: str | Path,
    label: str | None,
    *,
    sheet: str | None = None,
    drop: Iterable[str] = (),
    header: bool = True,
    encoding: str | None = None,
) -> tuple[pd.DataFrame, pd.Series]:
    """The features and labels of a CSV, workbook, ARFF or .mat file. See `mlhw.tables.read_table`."""
    from mlhw import tables

    return tables.read_table(path, label, sheet=sheet, drop=drop, header=header, encoding=encoding)
