"""Read a .mat file in one of the courses' layouts."""

from contextlib import suppress
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.io import whosmat
from scipy.sparse import issparse

from helpers.datasets.matfile import read_mat

from .limits import MAX_CELLS, check_shape
from .records import Records
from .words import UNKNOWN, distinct, find, fold, quoted, tidy

# Each labels variable, its data variable, and whether the examples are columns there.
LAYOUTS = {
    "labels_train": ("data_train", False),
    "trainLabels": ("trainData", True),
    "rawLabels": ("rawData", True),
    "labels_valid": ("data_valid", False),
    "testLabels": ("testData", True),
}
TEST_LABELS = {"labels_train": "labels_valid", "trainLabels": "testLabels"}


def read_matlab(path: Path, label: str | None) -> tuple[Records, Records | None]:
    """The examples that `label` labels, and the test examples that the file pairs with them."""
    shapes = {}
    with suppress(Exception), path.open("rb") as file:  # read_mat explains an unreadable file.
        shapes = {name: shape for name, shape, _ in whosmat(file)}
    for name, shape in shapes.items():
        if prod(shape) > MAX_CELLS:
            raise ValueError(f"{name} has more than the limit of {MAX_CELLS:,} cells. Keep a sample of it.")
    variables = read_mat(path)
    present = [name for name, (data, _) in LAYOUTS.items() if name in variables and data in variables]
    if not present:
        expected = ", ".join(f"{data} with {name}" for name, (data, _) in LAYOUTS.items())
        raise ValueError(f"Expected one of {expected}. The variables are {quoted(variables)}.")
    label = present[0 if label is None else find(label, present, "labels variable")]
    test = TEST_LABELS.get(label)
    return _part(variables, shapes, label), _part(variables, shapes, test) if test in present else None


def _part(variables: dict[str, Any], shapes: dict[str, tuple[int, ...]], label: str) -> Records:
    name, examples_are_columns = LAYOUTS[label]
    data, labels = (
        np.atleast_1d(value.toarray() if issparse(value) else value) for value in (variables[name], variables[label])
    )
    labels = np.atleast_1d(labels.squeeze())
    if data.dtype.kind not in "biuf" or len(shapes[name]) != 2 or labels.ndim != 1:
        raise ValueError(f"{name} must be a matrix of real numbers, and {label} a vector.")
    data = data.reshape(shapes[name])  # Reading squeezed out any axis of length one.
    data = data.T if examples_are_columns else data
    notes = []
    if len(data) != len(labels):
        if data.shape[1] != len(labels):
            raise ValueError(f"{name} has shape {shapes[name]} but {label} has {len(labels)} labels.")
        data = data.T
        notes.append(f"{name} was transposed to match {label}.")
    check_shape(*data.shape)

    numbered = [f"x{j + 1}" for j in range(data.shape[1])]
    names = [tidy(str(text)) for text in np.ravel(variables.get("feature_names", numbered))]
    if len(names) != data.shape[1]:
        raise ValueError(f"feature_names has {len(names)} names but {name} has {data.shape[1]} features.")
    cells = pd.DataFrame(data.astype(float), columns=distinct([label, *names], notes)[1:])
    cells[label] = [tidy(value) if np.size(value) else "" for value in labels.tolist()]
    cells.index += 1
    labelled = [fold(text) not in UNKNOWN for text in cells[label]]
    if not any(labelled):
        raise ValueError(f"{label} holds no labels.")
    return Records(cells[labelled], label, unlabelled_rows=labelled.count(False), notes=notes)
