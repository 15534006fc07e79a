"""What a study says of awkward tables."""

from pathlib import Path

import pytest

from mlhw import study as st
from mlhw.study.reading import folder_of, read_study
from mlhw.study.terms import in_readers_terms

CASES = Path(__file__).parents[1] / "tables" / "cases"


def test_each_category_points_towards_a_class_in_which_it_is_over_represented():
    table, study = read_study(CASES / "category-with-gaps.csv", "Final outcome")
    telling = st.telling_features(study, st.run_contest(study), count=20).set_index("Feature")
    for programme in table.features["Programme"].cat.categories:
        is_towards = table.labels == telling.loc[f"Programme = {programme}", "Towards"]
        assert is_towards[table.features["Programme"] == programme].mean() > is_towards.mean()


def test_classes_that_differ_by_a_full_stop_draw_a_warning(tmp_path):
    train, test = ((CASES / f"dot-{part}.csv").read_text() for part in ("train", "test"))
    (tmp_path / "t.csv").write_text(train + test.partition("\n")[2])
    risks = st.describe_risks(read_study(tmp_path / "t.csv", "y")[1], [], repr)
    assert "'<=9K' and '<=9K.' differ only by a full stop" in risks[0] and "'>9K' and '>9K.'" in risks[1]


def test_a_missing_file_is_reported_with_the_folders_searched(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=r"no file 'absent\.csv'") as raised:
        read_study("absent.csv", "y")
    assert f"in {tmp_path} or " in str(raised.value) and str(tmp_path / "data") in str(raised.value)
    assert folder_of("yeast.csv") == "the folder 'data'"


def test_the_command_keeps_its_options_and_the_notebook_gets_its_settings(monkeypatch):
    message = "Leave '--drop' out with --drop, or use --no-header."
    assert in_readers_terms(message) == "Leave '--drop' out with drop = [...], or use header = False."
    monkeypatch.setenv("MLHW_STUDY_COMMAND", "1")
    assert in_readers_terms(message) == message
