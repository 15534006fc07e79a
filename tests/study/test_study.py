import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from helpers import study as st
from helpers.datasets.tables import load_table
from helpers.study import contest, plan


@pytest.fixture
def planned(tmp_path):
    def make(columns, test=None):
        pd.DataFrame(columns).to_csv(tmp_path / "t.csv", index=False)
        if test:
            pd.DataFrame(test).to_csv(tmp_path / "test.csv", index=False)
        table = load_table(tmp_path / "t.csv", "y", test=test and tmp_path / "test.csv")
        return table, st.plan_study(table, "t.csv")

    return make


def test_encoding_is_learned_from_the_training_rows_alone(planned):
    train = {"x": [1.5, 2.5, 3.5, None] * 3, "c": ["red", "blue", "red", None] * 3, "b": [7, 7, -1, None] * 3}
    test = {"x": [None, 1000.5], "c": ["green", "red"], "b": [None, -1], "y": ["u", "new"]}
    _, study = planned(train | {"y": ["u", "v"] * 6}, test)
    encoded = study.encode(study.split)
    assert encoded.feature_names == ("x", "c = blue", "c = red", "b = 7")
    assert_allclose(encoded.X_test, [[0, 0, 0, 1], [998 / np.sqrt(0.5), 0, 1, 0]], atol=1e-9)
    assert not study.is_binary


def test_the_split_is_stratified_shuffled_and_counts_small_classes(planned):
    y = np.repeat(["a", "b", "rare", "single"], [80, 36, 3, 1])
    table, study = planned({"x": np.random.default_rng(0).normal(size=120), "y": y})
    assert np.bincount(study.split.y_test, minlength=4).tolist() == [21, 9, 0, 0]
    assert (np.diff(study.split.y_train) < 0).any()
    assert "2 classes (`rare` and `single`) had fewer" in st.describe_plan(table, study, st.run_contest(study))


@pytest.mark.parametrize("y", [["a"] * 20, ["a"] * 17 + ["b"] * 3])
def test_too_little_to_study_is_refused(planned, y):
    with pytest.raises(ValueError, match="at least two classes with 5 training rows"):
        planned({"x": np.linspace(0.1, 1, 20), "y": y})


def test_too_wide_after_encoding_is_refused(planned, monkeypatch):
    monkeypatch.setattr(plan, "MAX_ENCODED_FEATURES", 3)
    with pytest.raises(ValueError, match="4 features, and the limit is 3"):
        planned({"c": ["north", "south", "east", "west"] * 10, "y": ["a", "b"] * 20})


def test_giveaways_are_found_and_honest_features_are_not(planned):
    rng = np.random.default_rng(0)
    y = np.repeat(range(4), 60)
    honest = {"good": y + rng.normal(scale=0.5, size=240), "coin": rng.integers(2, size=240), "flat": 0 * y}
    leaks = {"word": np.array(["ant", "bee", "cat", "dog"])[y], "score": y + rng.random(240) / 2, "coarse": y // 2}
    one_hot = {f"is{c}": (y == c) * 2 - 1 for c in range(4)}
    found = st.find_giveaways(planned(one_hot | honest | leaks | {"y": y})[1])
    expected = {tuple(one_hot): True, ("word",): True, ("score",): True, ("coarse",): False}
    assert {giveaway.columns: giveaway.predicts_label for giveaway in found} == expected


def test_noise_is_not_reported_as_a_win_and_subsampling_is_told(planned, monkeypatch):
    monkeypatch.setattr(contest, "MAX_TUNING_ROWS", 100)
    monkeypatch.setattr(contest, "MAX_NEIGHBOUR_ROWS", 150)
    table, study = planned({"flat": [1.5] * 400, "y": ["a", "a", "a", "b"] * 100})
    outcome = st.run_contest(study)
    assert "cannot be told apart" in st.describe_ranking(outcome) and st.telling_features(study, outcome).empty
    text = st.describe_plan(table, study, outcome)
    assert "sample of 100 training rows" in text and "k-NN remembers a stratified sample of 150" in text


def test_binary_features_add_bernoulli_and_the_telling_one_comes_first(planned):
    bits = np.random.default_rng(0).integers(2, size=(4, 200))
    y = np.where(bits[1] | bits[2] & bits[3], "yes", "no")
    _, study = planned({"noise": bits[0], "strong": bits[1], "weak": bits[2], "y": y})
    outcome = st.run_contest(study)
    assert "Bernoulli naive Bayes" in [result.name for result in outcome.results]
    assert st.telling_features(study, outcome).iloc[0, :3].tolist() == ["strong = 1", "yes", "no"]
