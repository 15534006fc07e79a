import numpy as np

from helpers.datasets.split import Split
from helpers.experiments.assumptions import drop_assumptions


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
