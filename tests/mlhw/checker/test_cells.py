"""The short cells that feed our tables and captions."""

import numpy as np
import pytest

import helpers
from helpers.bundled import bundled
from mlhw.checker.cells import check_cell
from mlhw.export.source import read_notebook
from mlhw.tasks.cells import SHORT_CELLS

LISTS = {"lams": [0.01, 1, 1000], "alphas": [0, 1000], "sigmas": np.array([0.1, 10])}
CLEAN, NOISY = helpers.make_separable(0), helpers.make_nonseparable(0)


def said(name, **variables):
    return " ".join(check_cell(name, LISTS | variables).message.split())


def results(data, epochs, every):
    sets = *data.train, *data.test
    return {
        "by_epoch": helpers.perceptron_curves(*sets, epochs, every),
        "by_lam": helpers.logreg_accuracies(*sets, LISTS["lams"]),
        "by_pair": helpers.gnb_accuracies(*sets, LISTS["alphas"], LISTS["sigmas"]),
    }


def winners(scores, per_epoch, tie=0):
    moment, lam, pair = (np.argwhere(test == test.max())[tie] for _, test in scores.values())
    return {
        "epochs": (moment[0] + 1) / per_epoch,
        "lam": LISTS["lams"][lam[0]],
        "alpha": LISTS["alphas"][pair[0]],
        "sigma": LISTS["sigmas"][pair[1]],
    }


def test_each_cell_with_sets_in_the_notebooks_has_a_check():
    cells = [cell for path in bundled("notebooks").glob("0*.ipynb") for cell in read_notebook(path).notebook.cells]
    sets = [tuple(names) for cell in cells if (names := cell.metadata.get("mlhw", {}).get("sets"))]
    assert sorted(sets) == sorted(cell.sets for cell in SHORT_CELLS.values())


@pytest.mark.parametrize(
    ("lams", "words"),
    [
        ((0, 0.5), "✓"),
        (range(1, 4), "✓"),
        (np.logspace(-3, 3), "✓"),
        (
            [10 ^ 0, 10 ^ 1, 10 ^ 2, 10 ^ 3],
            "larger than the one before. It is [10, 11, 8, 9]. In Python a power",
        ),
        ([1.0, 1.0], "is not rising"),
        ([-12, 1], "0 or more"),
        ([1, np.nan], "finite"),
        *((odd, "must be a list") for odd in (3, [], [1], "12", ["1", "2"], {1, 2}, [[1], [2, 3]], None, range(999))),
    ],
)
def test_a_range_must_be_a_rising_list(lams, words):
    assert words in said("HW2-T3:lams", lams=lams)
    assert "HW2-T3" in said("HW2-T3:lams", lams=lams)


def test_sigma_may_not_be_zero():
    assert "above 0" in said("HW2-T4:alphas", sigmas=[0, 1])
    assert "^" not in said("HW2-T4:alphas", sigmas=[0, 1, 10])


def test_a_cell_that_has_not_run_is_unwritten():
    assert not check_cell("HW2-T5:best", LISTS).written
    assert "set clean, noisy" in said("HW2-T5:best", best={})


@pytest.fixture(scope="module")
def moments():
    return {data.name: results(data, 10, 1) for data in (CLEAN, NOISY)}


@pytest.mark.parametrize("tie", [0, -1])
def test_any_of_the_tied_winners_is_right(moments, tie):
    best = {name: winners(scores, 100, tie) for name, scores in moments.items()}
    assert "✓" in said("HW2-T5:best", best=best, clean=CLEAN, noisy=NOISY)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"lam": 2}, '["lam"] is 2, which is not among the candidates, [0.01, 1, 1000]'),
        ({"lam": 1000}, "lam = 1000 is not the best of the candidates"),
        ({"epochs": 0.01}, "epochs = 0.01 is not the best"),
        ({"epochs": 311}, "not among the candidates"),
        ({"alpha": 0, "sigma": 10}, "alpha = 0 and sigma = 10 is not the best"),
        ({"lam": [1]}, "must be one number"),
        ({"accuracy": 1}, "exactly the keys"),
    ],
)
def test_a_slip_is_not_taken_for_the_best_setting(moments, change, words):
    best = {name: winners(scores, 100) | change for name, scores in moments.items()}
    assert words in said("HW2-T5:best", best=best, clean=CLEAN, noisy=NOISY)


@pytest.mark.parametrize("best", [{}, None, [1]])
def test_best_needs_an_entry_for_each_data_set(best):
    assert 'best["Separable"] =' in said("HW2-T5:best", best=best, clean=CLEAN, noisy=NOISY)


def test_results_must_be_those_of_the_three_experiments():
    right = results(NOISY, 4, 100)
    assert "✓" in said("HW2-T6:by_epoch", data=NOISY, **right)
    for change, words in [
        ({"by_lam": right["by_lam"][1]}, "whole pair"),
        ({"by_pair": right["by_pair"][::-1]}, "by_pair is not the pair"),
        ({"by_epoch": results(NOISY, 1, 10)["by_epoch"]}, "with every = 100"),
        ({"lams": [1, 2]}, "If you have changed a list"),
        ({"lams": None}, "Mend lams first"),
    ]:
        assert words in said("HW2-T6:by_epoch", data=NOISY, **right | change)


def test_the_winners_are_judged_by_the_students_own_results():
    scores = {"by_epoch": ([1, 1], [0.5, 0.6]), "by_lam": ([1, 1, 1], [0.7, 0.2, 0.7]), "by_pair": [np.eye(2)] * 2}
    best = {"epochs": 2, "lam": 1000, "alpha": 0, "sigma": 0.1}
    assert "✓" in said("HW2-T6:best", best=best, **scores)
    assert "is 50.0%, and the highest is 60.0%" in said("HW2-T6:best", best=best | {"epochs": 1}, **scores)
    assert "one accuracy for each lam" in said("HW2-T6:best", best=best, lams=[1, 2], **scores)
