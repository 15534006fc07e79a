import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mlhw import study as st
from mlhw.study import contest, plan
from mlhw.study.figures import plot_confusion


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


@pytest.mark.parametrize("y", [["a"] * 20, ["a"] * 19 + ["b"]])
def test_too_little_to_study_is_refused(planned, y):
    with pytest.raises(ValueError, match=r"two classes with 2 training rows each\. The classes .* are 'a: 1[45]'"):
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
    found = st.find_giveaways(planned(one_hot | honest | leaks | {"y": y}, keep=[*one_hot, "word"])[1])
    expected = {tuple(one_hot): True, ("word",): True, ("score",): True, ("coarse",): False}
    assert {giveaway.columns: giveaway.predicts_label for giveaway in found} == expected


def test_noise_is_not_reported_as_a_win_and_subsampling_is_told(planned, monkeypatch):
    monkeypatch.setattr(contest, "MAX_TUNING_ROWS", 100)
    monkeypatch.setattr(contest, "MAX_NEIGHBOUR_ROWS", 150)
    monkeypatch.setattr(contest, "MAX_LOGREG_WORK", 400)
    monkeypatch.setattr(contest, "MANY_WEIGHTS", 1)
    table, study = planned({"flat": [1.5] * 400, "y": ["a", "a", "a", "b"] * 100})
    outcome = st.run_contest(study)
    assert "cannot be told apart" in st.describe_ranking(study, outcome) and st.telling_features(study, outcome).empty
    text = st.describe_plan(table, study, outcome)
    assert "sample of 100 training rows" in text and "L1 logistic regression (200 rows) and k-NN (150 rows)" in text
    assert (
        "weakest penalties" in text and min(r.curve["lam"].min() for r in outcome.results if "lam" in r.setting) > 9e-4
    )


def test_binary_features_add_bernoulli_and_the_telling_one_comes_first(planned):
    bits = np.random.default_rng(0).integers(2, size=(4, 200))
    y = np.where(bits[1] | bits[2] & bits[3], "yes", "no")
    _, study = planned({"noise": bits[0], "strong": bits[1], "weak": bits[2], "y": y})
    outcome = st.run_contest(study)
    assert "Bernoulli naive Bayes" in [result.name for result in outcome.results]
    assert st.telling_features(study, outcome).iloc[0, :3].tolist() == ["strong = 1", "yes", "no"]


def test_a_textbook_table_of_fourteen_rows_is_studied(planned):
    _, study = planned({"wind": ["weak", "strong"] * 7, "y": ["yes"] * 9 + ["no"] * 5})
    assert len(st.run_contest(study).results) == 6


def test_test_rows_that_share_no_class_with_training_are_refused(planned):
    with pytest.raises(ValueError, match=r"classes 'high', 'low', but the test rows have 'high\.', 'low\.'"):
        planned({"x": [1.5, 2.5] * 5, "y": ["low", "high"] * 5}, {"x": [1.5, 2.5], "y": ["low.", "high."]}, keep="x")


def test_unseen_classes_and_common_unseen_categories_draw_warnings(planned):
    train = {"sex": ["male", "female"] * 10, "town": ["Rome", "Oslo"] * 10, "y": ["u", "v"] * 10}
    test = {"sex": ["M", "F"] * 3, "town": ["Bern", None, *["Rome"] * 4], "y": [*"uvuvww"]}
    table, study = planned(train, test, keep="sex,town")
    classes, categories = st.describe_risks(study, [], repr)
    assert "label 'w', so every classifier gets 2 test rows wrong" in classes
    assert "a value of 'sex' that no training row has" in categories
    assert "it has 2 classes. The test data add 6 labelled rows." in st.describe_table(table, study)


def test_a_tick_box_keeps_its_information(planned):
    table, study = planned({"paid": ["x", None] * 20, "sent": [None, 1] * 20, "y": ["u", "v"] * 20}, keep="paid,sent")
    outcome = st.run_contest(study)
    assert outcome.results[0].accuracy.value == 1
    text = st.describe_plan(table, study, outcome)
    assert "In `paid` and `sent`, all filled cells are alike" in text and "median" not in text


def test_luck_among_many_columns_and_few_rows_is_no_giveaway(planned):
    noise = np.random.default_rng(0).normal(size=(300, 12))
    _, study = planned({f"x{j}": column for j, column in enumerate(noise)} | {"y": ["u", "v"] * 6})
    assert st.find_giveaways(study) == []


def test_a_class_that_is_never_recognised_is_named_even_if_tuning_barely_sees_it(planned, monkeypatch):
    monkeypatch.setattr(contest, "MAX_TUNING_ROWS", 50)
    _, study = planned({"flat": [1.5] * 400, "y": ["fine"] * 392 + ["fraud"] * 8})
    text = st.describe_ranking(study, st.run_contest(study))
    assert "no test row of class `fraud`, and its balanced accuracy is 50.0%" in text


def test_scaling_with_the_test_rows_is_seen_beside_a_two_valued_column(planned):
    rng = np.random.default_rng(0)
    raw = pd.DataFrame({"x": rng.normal(size=40), "flag": rng.integers(2, size=40)})
    assert planned(dict((raw - raw.mean()) / raw.std()) | {"y": ["u", "v"] * 20})[1].audit().scaled_with_test_rows
    assert not planned(dict(raw) | {"y": ["u", "v"] * 20})[1].audit().scaled_with_test_rows


@pytest.mark.parametrize("count", [2, 12, pytest.param(50, marks=pytest.mark.slow)])
def test_long_class_names_fit_the_confusion_matrix_and_stay_distinct(count):
    names = [f"Most of the time I would say {i} rather than anything else" for i in range(count)]
    figure = plot_confusion(pd.DataFrame(np.eye(count, dtype=int), names, names))
    figure.draw_without_rendering()
    labels = figure.axes[0].get_xticklabels()
    assert len({label.get_text() for label in labels}) == count
    assert figure.axes[0].bbox.size.min() * 72 / figure.dpi / count > labels[0].get_size()
