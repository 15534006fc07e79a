import io

import numpy as np
import pandas as pd

from helpers import Split
from helpers.experiments import Result
from mlhw.study.exhibits import confusion_matrix
from mlhw.study.figures import plot_confusion


def test_true_classes_are_rows_and_a_label_unseen_in_training_gets_its_row_and_column():
    X, truth = np.zeros((4, 1)), np.array([1, 2, 3, 3])
    split = Split(X, np.array([1, 1, 3, 3]), X, truth, ("x",), "", "", {1: "ham"})
    counts = confusion_matrix(Result("", truth, predicted=np.array([1, 1, 3, 3])), split)
    assert counts.to_numpy().tolist() == [[1, 0, 0], [1, 0, 0], [0, 0, 2]] and counts.to_numpy().dtype.kind == "i"
    assert list(counts.index) == list(counts.columns) == ["ham", "2", "3"]


def test_names_are_not_maths_in_a_plot():
    names = [r"$\nonsense$", "_b\U000e0100"]
    plot_confusion(pd.DataFrame([[1, 0], [0, 1]], names, names)).savefig(picture := io.BytesIO(), format="svg")
    assert b"nonsense" in picture.getvalue()
