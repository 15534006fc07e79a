"""The quick way through a clean CSV gives what the careful way gives."""

from dataclasses import asdict

import numpy as np
import pytest

from mlhw.tables import delimited, limits, load_table

CELLS = ["", " ", "NA", "nan", "inf", "1e999", "1e3", "1.234", '"1,5"', '"2"', '"2" ', "2 ", "1_0", "0x1", "007"]
CELLS += ["true", "5%", "−3", "9" * 25, "Total", "y", "?", "a\0b", '"a\nb"', "1,2", "+4", ".5", "1d2", "٣", "#"]
LINES = ["", " ", ",,,,,", "n,x,m,c,b,y", "Total,1,2,,3,400", "Source: us", "1,2.5,3.125,red,1", "\x1a", "\u00a0"]


def rows():
    rng = np.random.default_rng(0)
    return [["n", "x", "m", "c", "b", "y"]] + [
        [str(i % 17), repr(rng.normal()), f"{1 + rng.random():.3f}", ["red", "blue"][i % 2], str(i % 2), str(i % 3)]
        for i in range(110)
    ]


@pytest.fixture
def both_ways(save, monkeypatch):
    def read(path, label, options):
        try:
            table = load_table(path, label, **options)
        except ValueError as error:
            return str(error)
        return table.features.to_csv(), table.labels.tolist(), table.notes, table.left_out, asdict(table.account)

    def compare(lines, separator=",", label="y", **options):
        path = save("".join(separator.join(line) + "\n" for line in lines))
        quick = read(path, label, options)
        with monkeypatch.context() as patch:
            patch.setattr(delimited, "read_plain", lambda *_: None)
            assert quick == read(path, label, options)

    return compare


def test_a_clean_file_takes_the_quick_way_and_keeps_every_digit(load, monkeypatch):
    monkeypatch.delattr(delimited, "to_records")
    assert load("\n".join(map(",".join, rows()))).features["x"].tolist() == [float(row[1]) for row in rows()[1:]]


@pytest.mark.parametrize("cell", CELLS)
def test_an_odd_cell(both_ways, cell):
    for row, column in [(105, 0), (105, 1), (110, 5)]:
        lines = rows()
        lines[row][column] = cell
        both_ways(lines)


@pytest.mark.parametrize("line", LINES)
def test_an_odd_line(both_ways, line):
    for place in 0, 105, 111:
        both_ways([*rows()[:place], [line], *rows()[place:]])


def test_a_parsed_column_proves_the_decimal_mark_unless_it_is_dropped(both_ways):
    both_ways(rows(), ";")
    both_ways(rows(), ";", drop=["x"])


def test_a_file_past_the_limit_is_refused_before_it_is_split(load, monkeypatch):
    monkeypatch.setattr(delimited, "MAX_ROWS", 50)
    monkeypatch.setattr(limits, "MAX_ROWS", 50)
    assert len(load("x,y\n" + "1.5,u\n" * 50 + ",\n" * 300).labels) == 50
    monkeypatch.delattr(delimited, "_read_rows")
    with pytest.raises(ValueError, match="limit of 50 rows"):
        load("x,y\n" + "1.5,u\n" * 300)


def test_without_a_header(both_ways):
    both_ways(rows()[1:], "\t", "6", header=False)
