import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from helpers import knn_classify, knn_leave_one_out, knn_loo_predict, knn_predict, knn_train, make_nonseparable
from helpers.fast import neighbours
from tests.references import knn_error_chances, nearest_by_definition

RNG = np.random.default_rng(0)  # for data without ties
KINDS = {
    "real": lambda X: X,
    "bits": lambda X: X > 0,
    "sparse bits": lambda X: X > 2,
    "sparse counts": lambda X: np.round(3 * X) * (X > 1.8),
    "sparse, signed": lambda X: np.round(X) * (np.abs(X) > 2.5),
    "small whole numbers": lambda X: np.round(5 * X),
    "middling whole numbers": lambda X: np.round(200 * X),
    "large whole numbers": lambda X: np.round(X) + 30_000,
    "far from the origin": lambda X: X + 1e10,
    "two distant clusters": lambda X: X + 1e9 * (X[:, :1] > 0),
    "mixed scales": lambda X: np.round(X) * np.geomspace(1e-8, 1e8, X.shape[1]),
    "all alike": np.zeros_like,
}


def test_unsigned_input_does_not_wrap():
    assert knn_predict(np.uint8([[0], [17]]), ["a", "b"], np.uint8([[16]]), [1]).tolist() == [["b"]]


def test_leave_one_out_leaves_out_the_row_and_not_its_twin():
    assert knn_loo_predict([[3], [3]], [0, 1], [1]).tolist() == [[1, 0]]


def test_a_tied_vote_goes_to_the_commonest_of_the_tied_classes():
    X = [[0], [1], [50], [60], [70], [80]]
    assert knn_predict(X, [0, 1, 1, 2, 2, 2], [[0]], [2, 1, 6]).tolist() == [[1], [0], [2]]


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
@given(seed=st.integers(0, 10**6), k=st.integers(1, 40))
def test_the_fast_search_matches_the_definition(kind, blobs, seed, k):
    rng, points = np.random.default_rng(seed), kind(blobs(seed, d=6)[0]).astype(float)
    X, queries = points[:40], points[40:]
    fast = neighbours.nearest(X, queries, k, rng)
    for query, found in zip(queries, fast, strict=True):
        distances = np.sum((X - query) ** 2, axis=1)
        assert len(set(found)) == k
        assert_allclose(distances[found], distances[nearest_by_definition(X, query, k, rng)], rtol=1e-14)


def test_neighbours_agree_with_scikit_learn(split):
    expected, _ = (
        NearestNeighbors(n_neighbors=29, algorithm="kd_tree").fit(split.X_train).kneighbors(split.X_test[:100])
    )
    found = neighbours.nearest(split.X_train, split.X_test[:100], 29, np.random.default_rng(0))
    assert_allclose(np.linalg.norm(split.X_train[found] - split.X_test[:100, None], axis=2), expected)


def test_votes_agree_with_scikit_learn(blobs):
    (X, y), queries = blobs(0, classes=2), blobs(1)[0]
    expected = [KNeighborsClassifier(k).fit(X, y).predict(queries) for k in (7, 1, 3)]
    assert_array_equal(knn_predict(X, y, queries, [7, 1, 3]), expected)


def test_leave_one_out_is_prediction_without_the_row_in_any_block_size(monkeypatch):
    (X, y), ks = make_nonseparable().train, [1, 2, 4, 9]
    expected = np.hstack([knn_predict(np.delete(X, i, 0), np.delete(y, i), X[[i]], ks) for i in range(100)])
    monkeypatch.setattr(neighbours, "MAX_BLOCK_ROWS", 7)
    assert_array_equal(knn_loo_predict(X, y, ks), expected)


@pytest.mark.parametrize("unit", [1, 0.1])
def test_ties_are_drawn_evenly_and_afresh_for_each_query(unit):
    X, queries = unit * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]), np.zeros((4000, 2))
    drawn = knn_predict(X, range(4), queries, [1], seed=0)
    assert_allclose(np.bincount(drawn[0]), 1000, atol=4 * np.sqrt(4000 * 3 / 16))
    assert_array_equal(drawn, knn_predict(X, range(4), queries, [1], seed=0))
    assert (drawn != knn_predict(X, range(4), queries, [1], seed=1)).any()


def test_draws_average_to_the_exact_chances(blobs):
    (X, y), ks, draws = blobs(3, n=30, classes=2), [1, 3, 7], 500
    chances = knn_error_chances(X > 0, y, ks)
    observed = np.mean([knn_loo_predict(X > 0, y, ks, seed) != y for seed in range(draws)], axis=0)
    assert ((chances > 0.1) & (chances < 0.9)).any()
    assert (np.abs(observed - chances) <= 5 * np.sqrt(chances * (1 - chances) / draws) + 1e-12).all()


def test_a_row_left_out_does_not_count_towards_the_size_of_its_class():
    # The first row's two neighbours disagree. Without it, class 0 has two rows and class 1 has three.
    X, y = [[0], [1], [-2], [50], [60], [70]], [0, 0, 1, 0, 1, 1]
    assert knn_loo_predict(X, y, [2])[0, 0] == 1
    assert knn_leave_one_out(X, y, [2], RNG) == np.mean(knn_loo_predict(X, y, [2]) != y)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_fast_search_matches_the_textbook_rule(blobs, classes):
    (X, y), queries, ks = blobs(0, n=41, classes=classes), blobs(1)[0], [6, 1, 2, 9]
    expected = [knn_classify(X, y, queries, k, RNG) for k in ks]
    assert_array_equal(knn_predict(X, y, queries, ks), expected)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_the_textbook_rule_finds_the_nearest_row(kind, blobs):
    points = kind(blobs(0, d=6)[0]).astype(float)
    X, queries = points[:40], points[40:]
    distances = np.sum((X - queries[:, None]) ** 2, axis=2)
    found = knn_classify(X, np.arange(40), queries, 1, RNG)
    assert_allclose(distances[np.arange(20), found], distances.min(axis=1), rtol=1e-14)


def test_the_textbook_rule_draws_ties_evenly():
    X, y, queries = np.zeros((8, 1)), np.array([1, 1, 0, 0, 0, 0, 0, 0]), np.zeros((1000, 1))
    drawn = knn_classify(X, y, queries, 1, np.random.default_rng(0))
    assert drawn.sum() == pytest.approx(250, abs=4 * np.sqrt(1000 * 3 / 16))


def test_a_three_way_tie_at_odd_k_goes_to_the_largest_class_of_the_whole_set():
    # The three nearest rows have one label each, and the far row makes class 2 the commonest.
    assert knn_classify([[0], [1], [2], [50]], [0, 1, 2, 2], [[0]], 3, RNG).tolist() == [2]


def test_the_seed_decides_the_ties_of_every_fast_search_and_is_0_unless_given():
    X, y = np.zeros((40, 1)), np.arange(40) % 2
    for predict in (
        lambda *seed: knn_predict(X, y, X, [1], *seed),
        lambda *seed: knn_loo_predict(X, y, [1], *seed),
        lambda *seed: knn_train(X, y, 1, *seed).predict(X),
    ):
        assert predict().tolist() == predict(0).tolist() != predict(1).tolist()
