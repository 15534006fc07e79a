"""Neither copied rows nor a copied label may flatter a study, and distinct values stay distinct."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from mlhw import study as st
from mlhw.study.copies import find_copies
from mlhw.study.predictions import rows_to_predict
from mlhw.study.prose import notes_on
from mlhw.study.reading import read_study

CASES = Path(__file__).parents[1] / "tables" / "cases"


def case(name, **settings):
    return read_study(CASES / f"{name}.csv", "y", **settings)


def is_a_coin_toss(study):
    chosen = st.run_contest(study).chosen
    margin = 1 / np.sqrt(len(chosen.truth))  # two standard errors
    return abs(chosen.accuracy.value - 0.5) < margin and chosen.curve["accuracy"].max() < 0.5 + margin


def test_twice():
    table, study = case("twice")
    assert is_a_coin_toss(study) and study.audit().repeated_rows == 0
    assert "Left out 100 rows with the same features and label" in st.describe_table(table, study)


def test_label_copy(tmp_path):
    table, study = case("label-copy")
    assert table.left_out == {"flag": "the label under other names"} and is_a_coin_toss(study)
    assert "keep = [...]" in notes_on(study)[0]
    (new := tmp_path / "new.csv").write_text("a,b,c\n1,2,3\n")
    assert rows_to_predict(new, table, True, tmp_path / "out.csv", []).features.shape == (1, 3)
    _, kept = case("label-copy", keep=["FLAG"])
    assert st.run_contest(kept).chosen.accuracy.value == 1 and st.find_giveaways(kept)[0].columns == ("flag",)


@pytest.mark.parametrize(
    ("name", "classes"),
    [("korean", {"양성", "악성"}), ("genotypes", {"AaBb", "AABB", "aabb"}), ("versions", {"3.1", "3.10", "3.9"})],
)
def test_classes(name, classes):
    assert set(case(name)[1].labels) == classes


def test_russian():
    assert "--encoding" in case("russian")[0].notes[0]
    table, _ = case("russian", encoding="cp1251")
    assert set(table.labels) == set(pd.read_csv(CASES / "russian.csv", encoding="cp1251")["y"]) and not table.notes


@pytest.mark.parametrize(
    ("name", "column", "values"),
    [("regions", "region", ["APAC", "EU", "NA"]), ("grades", "grade", ["1", "2", "2-", "3"])],
)
def test_categories(name, column, values):
    feature = case(name)[0].features[column]
    assert list(feature.cat.categories) == values and feature.notna().all()


def copies_among(X, y):
    return find_copies(np.asarray(X, float), y, []).sum()


RECORDS = {
    "one measurement": lambda rng: rng.normal(size=(100, 1)),
    "one decimal": lambda rng: rng.normal(size=(100, 3)).round(1),
    "twenty bits": lambda rng: rng.integers(2, size=(100, 20)),
    "ten bits": lambda rng: rng.integers(2, size=(100, 10)),
    "five ratings": lambda rng: rng.integers(5, size=(100, 5)),
    "gaps": lambda rng: np.where(rng.random((100, 5)) < 0.2, np.nan, rng.normal(size=(100, 5))),
}


@pytest.mark.parametrize("kind", RECORDS)
@pytest.mark.parametrize("times", [2, 3, "resampled"])
def test_every_copy_is_found(kind, times):
    rng = np.random.default_rng(0)
    rows = rng.integers(100, size=200) if times == "resampled" else np.tile(np.arange(100), times)
    X, y = RECORDS[kind](rng)[rows], rng.integers(2, size=100)[rows]
    assert copies_among(X, y) == pd.DataFrame(X).assign(y=y).duplicated().sum()


def test_an_oversampled_class_and_a_single_copy_are_found():
    X = np.random.default_rng(0).normal(size=(100, 3))
    for extra in [0], list(range(5)) * 20:
        rows = np.array([*range(100), *extra])
        assert copies_among(X[rows], rows < 5) == len(extra)


NATURAL = {
    "six bits": lambda rng: rng.integers(2, size=(200, 6)),
    "ten bits": lambda rng: rng.integers(2, size=(300, 10)),
    "one age": lambda rng: rng.integers(18, 80, size=(300, 1)),
    "age and sex": lambda rng: rng.integers([18, 0], [80, 2], size=(300, 2)),
    "a design run twice": lambda rng: np.tile(np.indices((6, 6)).reshape(2, -1).T, (2, 1)),
    "town and country": lambda rng: rng.integers(18, size=(200, 1)) // [1, 3],
    "indicators": lambda rng: np.hstack([np.eye(5)[rng.integers(5, size=300)] for _ in range(2)]),
    "votes along party lines": lambda rng: rng.integers(2, size=(400, 1)) ^ (rng.random((400, 12)) < 0.15),
    "ten glyphs": lambda rng: rng.integers(2, size=(10, 35))[rng.integers(10, size=200)],
}


@pytest.mark.parametrize("kind", NATURAL)
@pytest.mark.parametrize("seed", range(3))
def test_rows_that_repeat_by_nature_stay(kind, seed):
    X = NATURAL[kind](np.random.default_rng(seed))
    assert copies_among(X, X.sum(axis=1) % 2) == 0


def test_xor_is_learned_also_with_a_test_file(planned):
    a, b = np.random.default_rng(0).integers(2, size=(2, 120))
    rows = pd.DataFrame({"a": a, "b": b, "y": a ^ b})
    for study in planned(dict(rows))[1], planned(dict(rows[:80]), dict(rows[80:]))[1]:
        assert study.copies == (0, 0) and st.run_contest(study).chosen.accuracy.value == 1
        assert st.describe_risks(study, []) == []
    assert "repeat the training rows: 120" in st.describe_risks(planned(dict(rows), dict(rows))[1], [])[0]


def test_a_test_file_loses_its_copies_of_training_rows(planned):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"x": rng.normal(size=130), "y": rng.choice(["u", "v"], 130)})
    _, study = planned(dict(rows[:100]), dict(rows[90:]))
    assert study.split.X_test[:, 0].tolist() == rows["x"][100:].tolist() and len(study.split.y_train) == 100
    assert notes_on(study)[0].startswith("Left out 10 test rows")
    with pytest.raises(ValueError, match="Every test row is a copy"):
        planned(dict(rows), dict(rows[:30]))


def test_only_exact_disguises_of_the_label_are_left_out(planned):
    rng, y = np.random.default_rng(0), np.repeat(range(4), 30)
    honest = {"size": y + rng.random(120) / 2, "coarse": y // 2, "nearly": np.r_[1, y[1:]]}
    renamed = {"word": np.array(["ant", "bee", "cat", "dog"])[y], "gaps": np.where(rng.random(120) < 0.2, np.nan, y)}
    indicators = {"is0": y == 0, "is1": np.where(y == 1, "x", ""), "is2": (y == 2) * 2 - 1}
    assert planned(honest | renamed | indicators | {"y": y})[1].split.feature_names == tuple(honest)
    assert "is0" in planned(honest | {"is0": y == 0, "y": y})[1].split.feature_names
    with pytest.raises(ValueError, match=r"Every feature only spells out the label.*--keep"):
        planned(renamed | {"y": y})


@pytest.mark.parametrize(("name", "message"), [("flog", "no column 'flog'"), ("a", "'a' .dropped on request")])
def test_keep_refuses_what_it_cannot_keep(name, message):
    with pytest.raises(ValueError, match=message):
        case("label-copy", keep=[name], drop=["a"])
