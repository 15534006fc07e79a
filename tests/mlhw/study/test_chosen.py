"""The chosen model, and its predictions for new rows."""

import csv
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from helpers.experiments import names
from mlhw import study as st
from mlhw.study.model import UnseenValueWarning
from mlhw.study.predictions import rows_to_predict, write_predictions
from mlhw.study.prose import describe_errors
from mlhw.study.reading import read_study


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    """A table with every kind of column, whose label is 20 where x is above 1,000 and 10 elsewhere."""
    folder, rng = tmp_path_factory.mktemp("study"), np.random.default_rng(0)
    for name, n in ("train.csv", 80), ("test.csv", 40):
        y = rng.choice([10, 20], n)
        columns = {
            "x": 1000 + (y - 15) * rng.uniform(1, 2, n),
            "town": rng.choice(["Rome", "Oslo", "Bern", None], n),
            "flag": rng.choice([1_000_001, 1_000_002, np.nan], n),
            "paid": rng.choice(["x", None], n),
        }
        pd.DataFrame(columns | {"y": y}).to_csv(folder / name, index=False)
    table, study = read_study(folder / "train.csv", "y", test=folder / "test.csv")
    return table, study, st.run_contest(study), pd.read_csv(folder / "test.csv")


def test_every_model_takes_raw_columns_in_any_order_or_encoded_rows(studied):
    _, study, contest, raw = studied
    encoded = study.encode(study.split).X_test
    for result in contest.results:
        assert_array_equal(result.model.predict(raw.iloc[:, ::-1]), np.array([10, 20])[result.predicted])
        assert_array_equal(result.model.predict(encoded), result.predicted)
        assert_allclose(result.model.scores(raw), result.model.scores(encoded))


def test_rows_that_cannot_be_encoded_are_refused(studied):
    _, study, contest, raw = studied
    model = contest.chosen.model
    for method in model.predict, model.scores, model.predict_log_proba:
        with pytest.raises(ValueError, match="Give it a DataFrame"):
            method(study.split.X_test)
    with pytest.raises(ValueError, match="no column 'town'"):
        model.predict(raw.drop(columns="town"))
    with pytest.raises(ValueError, match="'x' must hold finite numbers, not 'big'"):
        model.predict(raw.assign(x="big"))


def test_an_unseen_category_counts_as_a_gap_with_a_warning(studied):
    *_, contest, raw = studied
    model = contest.chosen.model
    with pytest.warns(UnseenValueWarning, match="'Paris' in column 'town'"):
        assert_allclose(model.scores(raw.assign(town="Paris")), model.scores(raw.assign(town=None)))
    assert_allclose(model.scores(raw.assign(town=" ROME")), model.scores(raw.assign(town="Rome")))
    with pytest.warns(UnseenValueWarning, match="'X' in column 'paid'"):  # In a code, case has a meaning.
        model.scores(raw.assign(paid="X"))


def test_the_choice_follows_cross_validation_and_not_the_test_rows(studied):
    _, study, contest, _ = studied
    first = contest.results[0]
    lucky = replace(first, name=names.LOGREG, predicted=first.truth, curve=pd.DataFrame({"accuracy": [0.7]}))
    sound = replace(lucky, name=names.GNB, predicted=1 - first.truth, curve=pd.DataFrame({"accuracy": [0.6, 0.8]}))
    contest = replace(contest, results=[lucky, sound])
    assert contest.chosen is sound
    text = st.describe_ranking(study, contest)
    assert text.startswith("We choose Gaussian naive Bayes") and "significantly behind L2 logistic" in text
    assert describe_errors(study, contest).startswith("Gaussian naive Bayes gets 40 of the 40")
    assert replace(contest, results=[replace(lucky, name=names.PERCEPTRON), lucky]).chosen is lucky


def test_predictions_are_written_beside_cells_that_stay_text(studied, tmp_path):
    table, _, contest, _ = studied
    new, output = tmp_path / "new.csv", tmp_path / "out.csv"
    new.write_text("id;paid;flag;town;x;note\n007;;;Rome;992,50;=1+1\n-3;x;;Paris;1008;+SUM(A1)\n")
    notes = write_predictions(rows_to_predict(new, table, True, output, []), table, contest, output)
    assert list(csv.reader(output.read_text().splitlines())) == [
        ["id", "paid", "flag", "town", "x", "note", "predicted y"],
        ["007", "", "", "Rome", "992,50", "'=1+1", "10"],
        ["-3", "x", "", "Paris", "1008", "'+SUM(A1)", "20"],
    ]
    assert "'Paris'" in " ".join(notes) and "apostrophe" in notes[-1]


def test_predictions_replace_only_our_own_unchanged_file_and_never_an_input(studied, tmp_path):
    table, _, contest, raw = studied
    new, wanted, second = (tmp_path / name for name in ("new.csv", "out.csv", "out-2.csv"))
    raw.to_csv(new, index=False)
    rows = rows_to_predict(new, table, True, wanted, [])
    wanted.write_text("mine")
    for _ in range(2):
        wrote, kept, *_ = write_predictions(rows, table, contest, wanted)
        assert wrote.endswith("to out-2.csv.") and kept.startswith("out.csv is not")
    with pytest.raises(ValueError, match="would replace the input"):
        rows_to_predict(second, table, True, wanted, [None])
    second.write_text(edited := second.read_text() + "checked")
    assert write_predictions(rows, table, contest, wanted)[0].endswith("to out-3.csv.")
    assert (wanted.read_text(), second.read_text()) == ("mine", edited)


@pytest.mark.parametrize("classes", [["010", "007"], ["-1", "+1"], ["1.0", "2.50"]])
def test_labels_are_written_as_typed(tmp_path, classes):
    train, new, output = (tmp_path / name for name in ("train.csv", "new.csv", "out.csv"))
    train.write_text("x,y\n" + "".join(f"{i % 2 * 100 + i}.5,{classes[i % 2]}\n" for i in range(20)))
    new.write_text("x\n10\n110\n")
    table, study = read_study(train, "y")
    write_predictions(rows_to_predict(new, table, True, output, []), table, st.run_contest(study), output)
    assert output.read_text().split() == ["x,predicted", "y", f"10,{classes[0]}", f"110,{classes[1]}"]


def test_no_cell_can_become_a_formula(studied, tmp_path):
    table, _, contest, _ = studied
    new, output = tmp_path / "new.csv", tmp_path / "out.csv"
    formulas = ["+A1", "-2+3", "@x", "-inf", "+ve", "＝1", "-1e3*A1"]
    harmless = ["-3", "+4.5", "-1,5", "-1e-3", "-5%", "-$3", "-", "a=b", "a@b.org"]
    rows = pd.DataFrame({"=note": [*formulas, *harmless, "a;=1+1"], "x": 992, "town": "Rome", "flag": "", "paid": ""})
    rows.to_csv(new, index=False)
    write_predictions(rows_to_predict(new, table, True, output, []), table, contest, output)
    written = pd.read_csv(output, dtype=str)["'=note"].tolist()
    assert written == [*(f"'{cell}" for cell in formulas), *harmless, "a;'=1+1"]
