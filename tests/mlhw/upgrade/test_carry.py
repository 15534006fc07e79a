"""A student's work in today's format, carried into a fresh notebook, as for a correction or for marking."""

from copy import deepcopy
from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from mlhw.edition.folder import exercise_files
from mlhw.upgrade.carry import carried
from mlhw.upgrade.code import mended, undefined, with_new_settings

MINE = "def logreg_nll(W, X, y, lam):\n    return helper(W)"


@cache
def edition(one_file=False):
    return exercise_files("hw2", one_file=one_file)


@pytest.fixture
def new():
    return edition()[Path("notebooks/03_logreg.ipynb")]


@pytest.fixture
def old(new):
    return deepcopy(new)


def at(notebook, name):
    return next(at for at, cell in enumerate(notebook.cells) if name in (cell.id, *cell.metadata.get("tags", [])))


def texts(notebook):
    return [cell.source for cell in notebook.cells]


def stripped(notebook):
    cells = [{**cell, "id": f"x{at}", "metadata": {}} for at, cell in enumerate(notebook.cells)]
    return nbformat.from_dict({**notebook, "cells": cells, "metadata": {}})


def from_colab(notebook):
    cells = [{**cell, "metadata": {**cell.metadata, "id": cell.id}} for cell in notebook.cells]
    cells = [{key: value for key, value in cell.items() if key != "id"} for cell in cells]
    return nbformat.from_dict({**notebook, "cells": cells, "nbformat_minor": 0})


SAVES = pytest.mark.parametrize("saved", [deepcopy, stripped, from_colab])


@SAVES
@pytest.mark.parametrize("one_file", [False, True])
def test_untouched_notebooks_come_out_as_they_are(saved, one_file):
    for notebook in (each for each in edition(one_file).values() if not isinstance(each, str)):
        assert carried(saved(notebook), notebook) == (notebook, [])


@SAVES
@pytest.mark.parametrize("one_file", [False, True])
def test_every_blank_that_was_filled_in_keeps_its_place_and_its_tags(saved, one_file):
    for new in (each for each in edition(one_file).values() if not isinstance(each, str)):
        old = deepcopy(new)
        for number, cell in enumerate(old.cells):
            if {"source", "yours", "answer"} & {*cell.metadata.tags} or not cell.source:
                cell.source += f"\nwork_{number}"
        result, notes = carried(saved(old), new)
        assert result.cells == old.cells and not notes


@SAVES
def test_added_cells_keep_their_order_and_their_pictures(saved, old, new):
    old.cells[at(old, "write-logreg_nll")].source = MINE
    old.cells.insert(at(old, "write-logreg_nll"), v4.new_code_cell("def helper(W): ..."))
    picture = v4.new_markdown_cell("![](attachment:a.png)", attachments={"a.png": {"image/png": "AAAA"}})
    end = at(old, "discussion-HW2-T3") + 1
    old.cells[end - 1].source = "Because"
    old.cells[end:end] = [v4.new_markdown_cell("## My proof"), picture, v4.new_raw_cell("QED")]
    result, notes = carried(saved(old), new)
    assert texts(result) == texts(old) and not notes
    assert result.cells[end + 1].attachments == picture.attachments
    nbformat.validate(result)


def test_any_one_cell_that_was_deleted_comes_back(new):
    for lost in range(len(new.cells)):
        old = nbformat.from_dict({**new, "cells": new.cells[:lost] + new.cells[lost + 1 :]})
        assert carried(old, new) == (new, [])


@SAVES
@pytest.mark.parametrize("name", ["set-up", "check-logreg_nll"])
@pytest.mark.parametrize("change", ["{}\nimport math", "print('passed')", "({}"])
def test_the_checks_and_the_set_up_are_always_ours(saved, name, change, old, new):
    cell = old.cells[at(old, name)]
    cell.source = change.format(cell.source)
    result, _ = carried(saved(old), new)
    ours = [each for each in result.cells if each.metadata.get("tags")]
    assert ours == [each for each in new.cells if each.metadata.tags] and len(result.cells) == len(new.cells) + 1
    assert sum("my.start" in each.source for each in result.cells if each.cell_type == "code") == 1


def test_a_second_definition_stays_between_its_two_checks_and_no_stored_verdict_comes_along(old, new):
    check = old.cells[at(old, "check-logreg_nll")]
    check.outputs = [v4.new_output("stream", text="passed")]
    old.cells[at(old, check.id) + 1 : 0] = [v4.new_code_cell(MINE), nbformat.from_dict({**check, "id": "again"})]
    result, _ = carried(old, new)
    assert texts(result) == texts(old) and "passed" not in str([cell.get("outputs") for cell in result.cells])


def test_a_copy_of_a_short_cell_does_not_take_the_next_ones_place():
    new = edition()[Path("notebooks/06_cardio.ipynb")]
    old = deepcopy(new)
    for number, cell in enumerate(old.cells):
        cell.id = f"x{number}"
        cell.source += f"\nwork_{number}" * ("yours" in cell.metadata.tags)
    old.cells.insert(at(old, "yours") + 1, nbformat.from_dict({**old.cells[at(old, "yours")], "id": "copy"}))
    assert texts(carried(old, new)[0]) == texts(old)


def test_imports_of_names_that_are_gone_become_comments():
    code = "import nothing_of_ours\nfrom helpers import (\n    gnb_train as g,\n    lost,\n)\nimport helpers.gone, math"
    assert mended(code) == (
        "import nothing_of_ours\n# from helpers import (\n#     gnb_train as g,\n#     lost,\n# )\n"
        "from helpers import gnb_train as g\n# import helpers.gone, math\nimport math",
        ["helpers.lost", "helpers.gone"],
    )


def test_settings_keep_their_values_and_gain_new_ones():
    assert with_new_settings("seed=3", "seed = 0\nks = [1,\n  3]  # K") == "seed=3\nks = [1,\n  3]  # K"


def test_names_are_undefined_unless_the_cell_or_one_above_sets_them():
    above = ["import a.b, c as d\n%time 1", "def e(): ...\nfor f in []: ...", "g = ("]
    assert undefined("h = [len(i) for i in (a, c, d, e, f, g, h)]\nlambda j: j + k", above) == ["c", "g", "k"]
