"""Released names whose code lives elsewhere. `read_table` is in `mlhw`, which loads on first use."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from .fast.perceptron import perceptron_hits
from .fast.shortlists import knn_classify_each
from .models import knn, perceptron

vars(knn).update(knn_classify_each=knn_classify_each)
vars(perceptron).update(perceptron_hits=perceptron_hits)


def read_table(
    path: str | Path, label: str | None, *, sheet: str | None = None, drop: Iterable[str] = (), header: bool = True
) -> tuple[pd.DataFrame, pd.Series]:
    """The features and labels of a CSV, workbook, ARFF or .mat file. See `mlhw.tables.read_table`."""
    from mlhw import tables

    return tables.read_table(path, label, sheet=sheet, drop=drop, header=header)
