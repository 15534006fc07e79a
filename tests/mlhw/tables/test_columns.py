import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from mlhw.tables.numerals import to_number, to_numbers


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000", "1,23,456"], [1234.5, 2000, 123456]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1\u00a0234,5", "1'000"], [1234.5, 1000]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["−3", "(4.5)", "6-", "+1e3", "５４．２"], [-3, -4.5, -6, 1000, 54.2]),
        (["45%", "2,5 %", "0"], [0.45, 0.025, 0]),
        (["$1,200.50", "-$3", "4"], [1200.5, -3, 4]),
        (["TRUE", "false", ""], [1, 0, np.nan]),
        (["2", "NA", "?", "-", "None", "#DIV/0!", " "], [2] + [np.nan] * 6),
    ],
)
def test_spellings_of_numbers(column, cells, values):
    feature = column(cells).features["x"]
    assert feature.dtype == np.float64
    assert_array_equal(feature, values)


@given(st.lists(st.sampled_from(["", "1", "1.5", "1,5", "1_2", "1.234", " 2 ", "nan", "1e3", "5%", 2.5])))
def test_the_quick_reading_equals_the_plain_one(cells):
    for mark in ".,":
        assert_array_equal(to_numbers(cells, mark), np.array([to_number(c, mark) for c in cells], float))


@pytest.mark.parametrize(
    ("text", "value"),
    [("a;b;y\n1.234;2,5;u\n", 1234), ("a;b;y\n1.234;2.5;u\n", 1.234), ("a,y\n1.234,u\n", 1.234)],
)
def test_the_rest_of_the_file_settles_an_ambiguous_number(load, text, value):
    assert load(text).features["a"][0] == value


@pytest.mark.parametrize("text", ["a;y\n1.234;u\n", "a;y\n1,234;u\n", 'a,y\n"1,234",u\n'])
def test_an_unsettled_number_is_refused(load, text):
    with pytest.raises(ValueError, match=r"'a', row 2: '1.234' could have a decimal mark or a thousands"):
        load(text)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1", "2", "about 3", "4"], "row 4: 'about 3' is not a plain number"),
        (["0", "1"] * 30 + ["oops"], "row 62: 'oops' is not a plain number"),
        (["1.5", "2,5"], "row 3: '2,5' is not a plain number"),
        (["1", "2", "1_2"], "row 4: '1_2' is not a plain number"),
        ([f"{i} kg" for i in range(20)], "row 2: '0 kg' is not a plain number"),
        (["1", "-inf"], "row 3: '-inf' is infinite"),
        (["1", "1e999"], "row 3: '1e999' is infinite"),
        (["5%", "7"], "row 3: '7' is not in the same unit"),
        (["$5", "€7"], "row 3: '€7' is not in the same unit"),
    ],
)
def test_a_number_column_with_a_fault_is_refused(column, cells, message):
    with pytest.raises(ValueError, match=f"Column 'x', {message}"):
        column(cells)


def test_a_short_scale_becomes_categories_with_a_note(column):
    table = column(["1", "2", "3+"] * 5)
    assert list(table.features["x"].cat.categories) == ["1", "2", "3+"]
    assert "mixes digits and text" in table.notes[0]


@pytest.mark.parametrize("cells", [["3.1", "3.10", "3.9"], ["01", "1", "2"], ["1", "1+", "2", "2-"], ["2−", "3"]])
def test_codes_that_look_like_numbers_are_categories(column, cells):
    table = column(cells * 3)
    assert table.features["x"].tolist() == cells * 3 and "categories and not numbers" in table.notes[0]


@pytest.mark.parametrize(
    ("cells", "last", "note"),
    [(["120", "45", "3-"], -3, "closing minus"), ([*range(30), "3.1", "3.10"], 3.1, "'3.1', '3.10' were read as one")],
)
def test_among_amounts_they_stay_numbers_with_a_note(column, cells, last, note):
    table = column(cells)
    assert table.features["x"].iloc[-1] == last and note in table.notes[-1]


def test_categories_merge_case_but_not_in_codes(column):
    feature = column(["Red", "red ", "Red", "None", "?", "Aa", "AA"] * 2).features["x"]
    assert list(feature.cat.categories) == ["AA", "Aa", "None", "Red"]
    assert feature.cat.codes.tolist()[:7] == [3, 3, 3, 2, -1, 1, 0]


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("x", ["", "NA"], "empty"),
        ("PassengerId", [17, 905, 33], "identifier"),
        ("x", [f"P{i}_YEAST" for i in [0, *range(30)]], "identifier"),
        ("Ticket", [f"PC {i}" if i % 4 == 0 else i for i in range(1000, 1100)], "identifier"),
        ("No.", [1, 2, 3], "row number"),
        ("x", [f"it was fine on day {i}" for i in range(9)], "free text"),
        ("x", [f"town {i % 70}" for i in range(210)], "text with 70 different values"),
        ("visit date", [45292, 45300], "date or time"),
        *[
            ("x", [date] * 4, "date or time")
            for date in ["2024-01-31T08:00Z", "31.01.2024", "1/31/24", "31 Jan 2024", "Jan 31, 2024", "08:15"]
        ],
    ],
)
def test_columns_left_out(column, name, cells, reason):
    assert column(cells, name).left_out == {name: reason}


@pytest.mark.parametrize(
    ("name", "cells"),
    [("age", range(18, 60)), ("day", range(1, 31)), ("index", [40, 700, 95]), ("shop_id", [1, 2] * 5)],
)
def test_whole_number_features_are_kept(column, name, cells):
    assert column(cells, name).features[name].tolist() == list(cells)


def test_a_first_column_that_counts_the_rows_is_left_out(load):
    assert load("n,a,y\n" + "".join(f"{i},5,u\n" for i in range(1, 21))).left_out == {"n": "row number"}


def test_possible_serial_dates_get_a_note(column):
    assert "may hold dates" in column([45292, 45300, 45411]).notes[0]


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["1", "2.0", "-1"], [1, 2, -1]),
        (["0.5", "+0.5", "1"], ["0.5", "0.5", "1"]),
        (["3.1", "3.10", "1", "1", "1.0"], ["3.1", "3.10", "1", "1", "1"]),
        (["3.9", "3.10"], ["3.9", "3.10"]),
        (["7", "07", "70"], ["7", "07", "70"]),
        (["2-", "2", "3"], ["2-", "2", "3"]),
        (["yes", "Yes", "YES", "yes"], ["yes"] * 4),
        (["Not at all", "Not at all", "NOT AT ALL"], ["Not at all"] * 3),
        *[
            (codes, codes)
            for codes in [["Aabb", "AABB", "aabb"], ["ABc", "ABC", "abc"], ["type Aa", "type AA"], ["5 Mb", "5 MB"]]
        ],
        (["Maße", "Masse"], ["Maße", "Masse"]),
        (["None", "NA", "-", "?", "N/A", "Inf"], ["None", "NA", "-", "Inf"]),
        (["Yes", "yes ", "Yes", "No", "NO", "No"], ["Yes"] * 3 + ["No"] * 3),
        (["a", "A"], ["a", "A"]),
        (["se\u0301ve\u0300re", "sévère"], ["sévère"] * 2),
        (["9007199254740993", "9007199254740992"], ["9007199254740993", "9007199254740992"]),
    ],
)
def test_labels(load, cells, labels):
    found = load("a,y\n" + "".join(f"1,{cell}\n" for cell in cells)).labels
    assert found.tolist() == labels
    assert found.dtype == pd.Series(labels).dtype


def test_doubtful_labels_get_notes(load):
    notes = " ".join(load("a,y\n1,NA\n2,?\n3,u\n").notes)
    assert "'?' was read as no label" in notes
    assert "'NA' was read as a class" in notes


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([i / 8 for i in range(12)] * 5, "continuous"),
        (range(30), "continuous"),
        ([f"class {i}" for i in range(51)] * 3, "at most 50 classes"),
        (["1", "inf"], "infinite"),
    ],
)
def test_labels_that_are_no_classes_are_refused(load, cells, message):
    with pytest.raises(ValueError, match=message):
        load("a,y\n" + "".join(f"1,{cell}\n" for cell in cells))
