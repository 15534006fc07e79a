"""What holds for all the classifiers."""

import dataclasses
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

import helpers

PROBABILISTIC = {
    "l2": partial(helpers.logreg_train, lam=1),
    "l2 with intercept": partial(helpers.logreg_train, lam=1, intercept=True),
    "l1": partial(helpers.logreg_l1_train, lam=0.01),
    "spherical": partial(helpers.gnb_train, alpha=1, sigma=1),
    "mle": helpers.gnb_mle_train,
    "tied": partial(helpers.gnb_mle_train, tied=True),
    "bernoulli": helpers.bernoulli_nb_train,
}
TRAINERS = PROBABILISTIC | {
    "perceptron": helpers.perceptron_train,
    "adaptive": helpers.logreg_l1_adaptive,
    "knn": partial(helpers.knn_train, k=2),
}
every_model = pytest.mark.parametrize("train", TRAINERS.values(), ids=TRAINERS)
X, Y = [[1, 0], [1, 0], [0, 1], [0, 1], [1, 1], [1, 1]], [1, 1, 3, 3, 1, 3]


@pytest.mark.parametrize(
    "train",
    [*TRAINERS.values(), partial(helpers.knn_loo_predict, ks=[1]), partial(helpers.knn_predict, queries=[[0]], ks=[1])],
)
@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[0], [np.nan]], [0, 1], "NaN or infinity, first at row 1"),
        ([[0], [np.inf]], [0, 1], "NaN or infinity"),
        (np.empty((0, 2)), [], "no rows"),
        ([], [], "no rows"),
        (np.empty((2, 0)), [0, 1], "no columns"),
        ([0, 1], [0, 1], "two dimensions"),
        ([[0], [1, 0]], [0, 1], "rectangular"),
        ([["a"], ["b"]], [0, 1], "real numbers"),
        ([[1j], [0]], [0, 1], "real numbers"),
        ([[0], [1]], [1, 1], "only one class"),
        ([[0], [1]], [0, 1, 0], "2 rows but y has 3"),
        ([[0], [1]], [[0, 1], [1, 0]], "one label a row"),
        ([[0], [1]], [0, np.nan], "missing label"),
        ([[0], [1]], ["a", None], "missing label"),
        ([[0], [1]], pd.array(["a", pd.NA], dtype="string"), "missing label"),
        ([[0], [1]], np.array([1, "a"], dtype=object), "mixes kinds"),
        ([[0], [1]], [1, "a"], "mixes kinds"),
        ([[0], [1]], ["a", np.nan], "missing label"),
        ([[0], [1]], np.ma.masked_equal([0, 1], 1), "missing label"),
        (np.ma.masked_equal([[0], [1]], 1), [0, 1], "masked.*first at row 1"),
        (pd.DataFrame({"a": pd.array([0, pd.NA]), "b": 0.5}), [0, 1], "pd.NA.*first at row 1, column 0"),
        (csr_array(np.eye(2)), [0, 1], r"sparse matrix.*X.toarray\(\)"),
    ],
)
def test_bad_input_is_refused_by_name(train, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        train(X, y)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: helpers.gnb_train(X, Y, 1, 0), "sigma must be finite and positive"),
        (lambda: helpers.gnb_train(X, Y, -1, 1), "alpha must be"),
        (lambda: helpers.logreg_train(X, Y, -1), "lam must be"),
        (lambda: helpers.logreg_train(X, Y, np.nan), "lam must be"),
        (lambda: helpers.logreg_l1_train(X, Y, -1), "lam must be"),
        (lambda: helpers.logreg_train(X, Y, [1, 2]), "lam must be one number"),
        (lambda: helpers.logreg_l1_train(X, Y, [1, 2]), "lam must be one number"),
        (lambda: helpers.logreg_l1_adaptive(X, Y, [1, 2]), "lam must be one number"),
        (lambda: helpers.gnb_train(X, Y, np.array([1, 2]), 1), "alpha must be one number"),
        (lambda: helpers.perceptron_train(X, Y, [1, 2]), "epochs must be one number"),
        (lambda: helpers.logreg_path(X, Y, []), "lams is empty"),
        (lambda: helpers.logreg_train(X, Y, 1, start=np.ones((3, 2))), r"shape \(2, 2\)"),
        (lambda: helpers.logreg_nll(np.ones((2, 2)), X, Y, 1), "class index from 0 to 1"),
        (lambda: helpers.perceptron_update(np.ones((2, 2)), [1, 0], -1), "class index"),
        (lambda: helpers.perceptron_train(X, Y, -1), "epochs must be"),
        (lambda: helpers.knn_predict(X, Y, X, [7]), "K = 7 is too large"),
        (lambda: helpers.knn_loo_predict(X, Y, [6]), "only 5 neighbours"),
        (lambda: helpers.knn_predict(X, Y, X, [0]), "at least 1"),
        (lambda: helpers.knn_predict(X, Y, X, [1.5]), "whole number"),
        (lambda: helpers.bernoulli_nb_train([[0], [2]], [0, 1]), "binary features.*2 at row 1"),
        (lambda: helpers.bernoulli_nb_train(X, Y).predict([[0.5, 0]]), "binary"),
    ],
)
def test_bad_settings_are_refused_by_name(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@every_model
def test_any_array_like_gives_the_same_model(train):
    expected = train(X, Y).scores(X)
    for features, labels in (
        (np.uint8(X), np.uint8(Y)[:, None]),
        (pd.DataFrame(X).astype(bool), pd.Series(Y)),
        (pd.DataFrame(X, dtype="Int64"), pd.array(Y)),
        (np.ma.array(X, mask=False), np.ma.array(Y)),
    ):
        assert_allclose(train(features, labels).scores(features), expected)


@every_model
def test_text_labels_come_back(train):
    model = train(X, ["yes", "yes", "no", "no", "yes", "no"])
    assert model.classes.tolist() == ["no", "yes"]
    assert model.predict([[1, 0], [0, 1]]).tolist() == ["yes", "no"]


@every_model
def test_inputs_are_untouched_and_models_immutable(train):
    features, labels = np.array(X, dtype=float), np.array(Y)
    model = train(features, labels)
    assert features.tolist() == X and labels.tolist() == Y and features.flags.writeable
    with pytest.raises(dataclasses.FrozenInstanceError):
        model.classes = None
    assert not any(value.flags.writeable for value in vars(model).values() if isinstance(value, np.ndarray))


@every_model
def test_a_query_of_the_wrong_width_is_refused(train):
    with pytest.raises(ValueError, match="3 features, but the model has 2"):
        train(X, Y).predict([[0, 0, 0]])


@pytest.mark.parametrize("train", PROBABILISTIC.values(), ids=PROBABILISTIC)
@given(seed=st.integers(0, 10**6))
def test_probabilities_sum_to_one_and_ignore_row_order(train, blobs, seed):
    features, y = blobs(seed)
    bits, order = features > 0, np.random.default_rng(seed).permutation(len(y))
    model = train(bits, y)
    p = np.exp(model.predict_log_proba(bits))
    assert_allclose(p.sum(axis=1), 1)
    assert_allclose(p[np.arange(len(y)), model.predict(bits)], p.max(axis=1))
    assert_allclose(np.exp(train(bits[order], y[order]).predict_log_proba(bits)), p, atol=1e-6)


@every_model
@pytest.mark.parametrize("names", [["a", "b"], [0, 1]])
def test_columns_are_matched_by_name(train, names):
    frame = pd.DataFrame(X, columns=names)
    model = train(frame, Y)
    assert_allclose(model.scores(frame[names[::-1]]), model.scores(X))
    assert model.predict(frame[names[::-1]])[:4].tolist() == [1, 1, 3, 3]


@every_model
def test_other_columns_are_refused_but_unnamed_ones_go_by_position(train):
    model = train(pd.DataFrame(X, columns=["a", "b"]), Y)
    assert_allclose(model.scores(pd.DataFrame(X)), model.scores(X))
    with pytest.raises(ValueError, match=r"columns \['a', 'c'\], but the model was trained on \['a', 'b'\]"):
        model.predict(pd.DataFrame(X, columns=["a", "c"]))


def test_knn_matches_the_columns_of_its_queries_by_name():
    frame = pd.DataFrame(X, columns=["a", "b"])
    assert helpers.knn_predict(frame, Y, frame[["b", "a"]][:4], [1]).tolist() == [[1, 1, 3, 3]]
