import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import helpers
from helpers.datasets.synthetic import true_weights
from helpers.theory import is_separable


@given(seed=st.integers(0, 2**32))
def test_synthetic_data_meet_the_handout_for_any_seed(seed):
    clean, noisy = helpers.make_separable(seed), helpers.make_nonseparable(seed)
    assert_array_equal(helpers.linear_predict(true_weights(seed), clean.pooled[0]), clean.pooled[1])
    for (X, y), (_, corrupted) in (clean.train, noisy.train), (clean.test, noisy.test):
        assert X.shape == (100, 2) and np.sum(y != corrupted) == 10 and not is_separable(X, corrupted)
        assert min(np.bincount(labels, minlength=4).min() for labels in (y, corrupted)) >= 10


def test_spam(spam):
    assert spam.X_train.shape == (1000, 185) and spam.X_test.shape == (4000, 185) and spam.y_test.shape == (4000,)
    assert set(spam.y_train[spam.X_train[:, spam.feature_names.index("viagra")] == 1]) == {1}
    assert spam.class_name(1) == "spam"


def test_cardio_feature_names_match_the_workbook(course_file):
    course_file("Cardiotocography.mat")
    raw, (features, labels) = (
        helpers.load_raw_cardio(),
        helpers.read_table(course_file("CTG.xls"), "CLASS", sheet="Raw Data"),
    )
    assert_allclose(features[list(raw.feature_names)], raw.pooled[0])
    assert_array_equal(labels, raw.pooled[1])


def test_embedded_data():
    yeast, mail = helpers.load_yeast(), helpers.load_spamassassin()
    assert yeast.pooled[0].shape == (1484, 8) and len(yeast.classes) == 10 and np.sum(yeast.pooled[1] == "CYT") == 463
    assert mail.X_train.shape == (1000, 185) and mail.X_test.shape == (4000, 185)
    assert set(np.unique(mail.pooled[0])) == set(mail.classes) == {0, 1}
