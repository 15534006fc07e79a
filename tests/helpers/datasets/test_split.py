import numpy as np

from helpers.datasets.split import Split, with_noise_features, without_constant_features

SPLIT = Split(
    *(np.array([[-2.0], [0], [2], [2]]), np.array([0, 0, 0, 1])),
    *(np.array([[0.0], [0.4], [0.8], [3]]), np.array([0, 1, 1, 1])),
    *(("x",), "", ""),
)


def test_a_feature_is_constant_if_it_is_so_in_training():
    split = with_noise_features(SPLIT, 2)
    split.X_train[:, 1] = 7
    varying = without_constant_features(split)
    assert varying.feature_names == ("x", "noise 2")
    assert np.array_equal(varying.X_test, split.X_test[:, [0, 2]])
    assert np.array_equal(varying.X_train[:, :1], SPLIT.X_train)
