import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from helpers.datasets.split import Split, without_constant_features
from helpers.experiments.assumptions import drop_assumptions, smoothed_gnb_family


def test_only_whitening_separates_two_thin_slanted_clouds():
    """The classes lie along x₁ = x₂ and x₁ = x₂ + 2. Going by x₁ alone gets one end of each wrong."""
    cloud = np.array([[-4.1, -4], [-3.9, -4], [3.9, 4], [4.1, 4]])
    X, y = np.vstack([cloud, cloud + np.array([2, 0])]), np.repeat([0, 1], 4)
    found = drop_assumptions(
        Split(
            X,
            y,
            np.array([[3.0, 3], [-1, -3], [-3, -3], [5, 5]]),
            np.array([0, 1, 0, 0]),
            ("x1", "x2"),
            "Slanted",
            "by hand",
        )
    )
    assert found.train.tolist() == [0.5, 0.5, 1]
    assert found.test.tolist() == [0.25, 0.25, 1]


@pytest.mark.parametrize("smoothing", [0.003, 0.3])
def test_smoothing_is_scikit_learns_var_smoothing(split, smoothing):
    ours = smoothed_gnb_family([smoothing]).train(*split.train, smoothing=smoothing)
    theirs = GaussianNB(var_smoothing=smoothing).fit(*split.train)
    assert ours.predict_log_proba(split.X_test) == pytest.approx(theirs.predict_log_proba(split.X_test), abs=1e-3)


def test_whitening_is_linear_discriminant_analysis(cardio):
    varying = without_constant_features(cardio)  # scikit-learn would scale up the rounding errors in DS
    theirs = LinearDiscriminantAnalysis().fit(*varying.train).score(*varying.test)
    assert drop_assumptions(cardio).test["whitened"] == pytest.approx(theirs, abs=0.003)
