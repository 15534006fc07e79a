from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from mlhw.tables import limits, load_table, read_table

TRAIN = "a,colour,y\n1.5,red,Yes\n2,red,No\n3,blue,Yes\n"


def test_attrs_tell_what_was_left_out(save):
    X, y = read_table(str(save("id,a,b,Y\n1,2,3,u\n2,4,5,v\n3,6,7,\n")), "y", drop=" B")
    assert (X.to_dict("list"), y.name) == ({"a": [2, 4]}, "Y")
    assert X.attrs["left_out"] == {"id": "identifier", "b": "dropped on request"}
    assert X.attrs["unlabelled_rows"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"drop": ["z"]}, "The columns are 'a', 'colour', 'y'"),
        ({"drop": ["y"]}, "is the label"),
        ({"sheet": "S"}, "not a workbook"),
        ({"label": None}, "--label"),
    ],
)
def test_bad_options(load, options, message):
    with pytest.raises(ValueError, match=message):
        load(TRAIN, **options)


def test_the_test_file_is_typed_like_the_training_file(load, save):
    table = load(TRAIN, test=save("Y;extra;Colour;A\nYES;0;RED;2,5\nNo;0;green;\n", "test.csv"))
    assert table.test_features.dtypes.equals(table.features.dtypes)
    assert table.test_features.fillna({"a": -1}).to_dict("list") == {
        "a": [2.5, -1],
        "colour": ["red", "green"],
    }
    assert table.test_labels.tolist() == ["Yes", "No"]
    assert table.test_account.missing == {"a": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [("a,y\n1,Yes\n", "no column 'colour'"), ("a,colour,y\nbig,red,Yes\n", "row 2: 'big' is not")],
)
def test_a_test_file_that_does_not_fit_is_refused(load, save, text, message):
    with pytest.raises(ValueError, match=f"^test.csv: .*{message}"):
        load(TRAIN, test=save(text, "test.csv"))


def test_yeast():
    X, y = read_table(Path(__file__).parents[3] / "data" / "yeast.csv", "site")
    assert (X.shape, y.nunique(), X.attrs["left_out"]) == ((1484, 8), 10, {"protein": "identifier"})


@pytest.mark.parametrize(("limit", "value"), [("ROWS", 3), ("COLUMNS", 3), ("CELLS", 9)])
def test_limits_are_inclusive(load, monkeypatch, limit, value):
    monkeypatch.setattr(limits, f"MAX_{limit}", value)
    assert len(load("Title\n" + TRAIN).labels) == 3
    monkeypatch.setattr(limits, f"MAX_{limit}", value - 1)
    with pytest.raises(ValueError, match=f"limit of {value - 1} {limit.lower()}"):
        load(TRAIN)


def test_a_huge_file_is_refused(save, monkeypatch):
    monkeypatch.setattr("mlhw.tables.files.MAX_FILE_MB", 1)
    with pytest.raises(ValueError, match="is 2 MB and the limit is 1 MB"):
        load_table(save("x" * 2_000_000), "y")


def test_a_workbook_that_unpacks_too_far_is_refused(workbook, monkeypatch):
    monkeypatch.setattr("mlhw.tables.workbook.MAX_UNPACKED_MB", 1)
    path = workbook({"S": [["a", "y"], [1, 2]]})
    with ZipFile(path, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 2_000_000)
    with pytest.raises(ValueError, match="Unpacked, the workbook is 2 MB"):
        load_table(path, "y")


def test_a_far_cell_is_refused_but_far_formatting_is_not(workbook):
    sheets = {"S": [["a", "y"], [1, 2]]}
    with pytest.raises(ValueError, match="stray cells"):
        load_table(workbook(sheets, lambda sheet: sheet.cell(200_000, 100, "x")), "y")
    path = workbook(sheets, lambda sheet: setattr(sheet.cell(200_000, 100), "number_format", "0.0"))
    assert load_table(path, "y").labels.tolist() == [2]


def test_too_many_classes_are_refused_before_the_features_are_typed(load):
    with pytest.raises(ValueError, match="The label 'y' has 60 different values"):
        load("unusable,y\n" + "".join(f"?,{i}\n" for i in range(60)))
