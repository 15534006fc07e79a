"""The courses' own data, with the labels that their files use."""

import numpy as np

from .fetch import CARDIO, RAW_CARDIO, SPAM, fetch
from .matfile import read_mat
from .split import Split

CARDIO_TRAINING_ROWS = 1276
RAW_CARDIO_FEATURES = (
    *("LBE", "LB", "AC", "FM", "UC", "ASTV", "MSTV", "ALTV", "MLTV", "DL", "DS", "DP", "DR"),
    *("Width", "Min", "Max", "Nmax", "Nzeros", "Mode", "Mean", "Median", "Variance", "Tendency"),
)
CARDIO_CLASSES = {
    1: "calm sleep",
    2: "REM sleep",
    3: "calm vigilance",
    4: "active vigilance",
    5: "shift pattern",
    6: "accel./decelerative",
    7: "decelerative",
    8: "largely decelerative",
    9: "flat-sinusoidal",
    10: "suspect",
}
CARDIO_SOURCE = "UCI Machine Learning Repository, data set 193 (J. Bernardes; Ayres de Campos et al., 2000)"


def load_spam() -> Split:
    """A1's e-mails: 1000 + 4000 rows of 185 binary features."""
    mat = read_mat(fetch(SPAM))
    return Split(
        mat["data_train"].astype(float, order="C"),
        mat["labels_train"].astype(int),
        mat["data_valid"].astype(float, order="C"),
        mat["labels_valid"].astype(int),
        feature_names=tuple(mat["feature_names"]),
        name="Roweis's e-mail",
        source="Sam Roweis's e-mail, prepared for CSC2515 at the University of Toronto",
        class_names={0: "ham", 1: "spam"},
        checksums={SPAM.name: SPAM.sha256},
    )


def load_cardio() -> Split:
    """HW2's processed cardiotocograms: 1276 + 850 rows of 22 standardised features, labels 1 to 10."""
    mat = read_mat(fetch(CARDIO))
    return Split(
        np.ascontiguousarray(mat["trainData"].T),
        mat["trainLabels"].astype(int),
        np.ascontiguousarray(mat["testData"].T),
        mat["testLabels"].astype(int),
        feature_names=tuple(name for name in RAW_CARDIO_FEATURES if name != "DR"),
        name="Cardiotocography",
        source=CARDIO_SOURCE,
        class_names=dict(CARDIO_CLASSES),
        checksums={CARDIO.name: CARDIO.sha256},
    )


def load_raw_cardio() -> Split:
    """The 23 measurements in their own units, cut where the course cuts them."""
    mat = read_mat(fetch(RAW_CARDIO))
    X, y, cut = np.ascontiguousarray(mat["rawData"].T), mat["rawLabels"].astype(int), CARDIO_TRAINING_ROWS
    return Split(
        *(X[:cut], y[:cut], X[cut:], y[cut:]),
        feature_names=RAW_CARDIO_FEATURES,
        name="Cardiotocography",
        source=CARDIO_SOURCE,
        class_names=dict(CARDIO_CLASSES),
        checksums={RAW_CARDIO.name: RAW_CARDIO.sha256},
    )
