"""Test rows and new rows are read as the training rows were, or refused."""

import pytest

from mlhw.tables import load_table
from mlhw.tables.unlabelled import read_new_rows


@pytest.fixture(params=["test", "predict"])
def later(request, save):
    """Column x of a second file, read beside a training file. A file is a path, or the cells of x."""

    def read(*files):
        train, new = (
            save("x,y\n" + "".join(f'"{cell}",u\n' for cell in file), name) if isinstance(file, list) else file
            for file, name in zip(files, ["train.csv", "new.csv"], strict=True)
        )
        if request.param == "test":
            return load_table(train, "y", test=new).test_features["x"].tolist()
        return read_new_rows(new, load_table(train, "y")).features["x"].tolist()

    return read


@pytest.mark.parametrize(
    ("train", "new", "message"),
    [
        (["18%", "9%"], ["5", "80"], "row 3: '80' is not in the same unit as the training table's '18%'.*per cent"),
        (["18%", "9%"], ["0.5"], "per cent"),
        (["18", "9"], ["0", "5%"], "row 3: '5%' is not in the same unit as the training table's '18'"),
        (["18.5", "9.5"] * 60, ["5%"], "the training table's '18.5'"),
        (["9", "$18"], ["€5"], "one currency"),
        (["1.234,5", "9,5"], ["1.500"], "'1.500' could have a decimal point"),
    ],
)
def test_another_notation_is_refused(later, train, new, message):
    with pytest.raises(ValueError, match=rf"^new\.csv: Column 'x', .*{message}"):
        later(train, new)


@pytest.mark.parametrize(
    ("train", "new", "values"),
    [
        (["18%", "9%"], ["5 %", "0"], [0.05, 0]),
        (["18%", "9%"], ["0"], [0]),
        (["$18", "$9"], ["5"], [5]),
        (["1,5", "9,5"], ["2.5", "1.500"], [2.5, 1.5]),
        (["1.5", "9.5"], ["1.500"], [1.5]),
    ],
)
def test_a_notation_that_leaves_no_doubt_is_read(later, train, new, values):
    assert later(train, new) == values


def test_a_workbook_holds_percentages_as_fractions(later, workbook):
    fractions = workbook({"s": [["x", "y"], [0.05, "u"], [0.8, "u"]]})
    assert later(["18%", "9%"], fractions) == [0.05, 0.8] and later(fractions, ["5%"]) == [0.05]
    with pytest.raises(ValueError, match="'80' is not in the same unit"):
        later(["18%", "9%"], workbook({"s": [["x", "y"], [5, "u"], [80, "u"]]}))


@pytest.fixture
def unnamed(load, save):
    return lambda train, label, new: read_new_rows(save(new, "new.csv"), load(train, label, header=False), header=False)


@pytest.mark.parametrize("end", ["", ","])
def test_a_trailing_comma_never_shifts_the_columns(unnamed, end):
    first, last = f"0,1.5,2.5{end}\n1,3.5,4.5{end}\n", f"1.5,2.5,0{end}\n3.5,4.5,1{end}\n"
    with pytest.raises(ValueError, match="trailing comma"):
        unnamed(first, "1", "0.1,2.9,\n")
    for new in "0.1,2.9\n", "1,0.1,2.9\n", "?,0.1,2.9,\n":
        assert unnamed(first, "1", new).features.to_numpy().tolist() == [[0.1, 2.9]]
    for new in "0.1,2.9\n", "0.1,2.9,\n", "0.1,2.9,1\n", "0.1,2.9,1,\n":
        rows = unnamed(last, "3", new)
        assert rows.features.to_numpy().tolist() == [[0.1, 2.9]] and not rows.notes


def test_an_extra_column_in_the_label_s_stead_draws_a_warning(unnamed):
    (note,) = unnamed("1.5,2.5,u\n3.5,4.5,v\n", "3", "17,0.1,2.9\n").notes
    assert note.startswith("Warning: Column 3 was taken for the label's, but holds '2.9'")


def test_padded_codes_stay_as_typed_also_where_a_spreadsheet_has_dropped_the_zeros(load, save):
    table = load("x,y\n1.5,010\n2.5,007\n", test=save("x,y\n1.5,7\n2.5,7\n3.5,10\n", "test.csv"))
    assert table.labels.tolist() == ["010", "007"] and table.test_labels.tolist() == ["007", "007", "010"]


def test_codes_stay_apart_if_either_file_holds_both(load, save):
    table = load("x,y\n1.5,3.1\n2.5,3.9\n", test=save("x,y\n1.5,3.1\n2.5,3.10\n", "test.csv"))
    assert table.labels.tolist() == ["3.1", "3.9"] and table.test_labels.tolist() == ["3.1", "3.10"]


def test_a_feature_that_was_left_empty_draws_a_warning(load, save):
    new = read_new_rows(save("a,b,tick\n1,,\n2,,\n", "new.csv"), load("a,b,tick,y\n1.5,2.5,1,u\n3.5,4.5,,v\n"))
    assert new.notes == ["Warning: No row has a value in 'b', though every training row has one."]
