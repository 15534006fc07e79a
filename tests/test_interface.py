"""Programs that follow the docs keep working. `interface.txt` lists the public names, with their arguments."""

import inspect
from importlib import import_module
from pathlib import Path

import nbformat
import numpy as np
import pdfplumber
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from typer.main import get_command

import helpers
from mlhw.cli import app
from mlhw.export import ExportError, run_notebook, write_pdf

NAMES = Path(__file__).with_name("interface.txt").read_text("utf-8").splitlines()
X, Y = [[0, 1], [0, 1], [1, 0], [1, 0], [1, 1]], ["a", "a", "b", "b", "a"]


@pytest.mark.parametrize("line", NAMES, ids=lambda line: line.partition("(")[0])
def test_a_name_takes_the_arguments_that_it_took(line):
    name, _, arguments = line.partition("(")
    module, _, member = name.rpartition(".")
    today = getattr(import_module(module), member)
    assert member in import_module(module).__all__
    if not arguments:
        return
    promised = inspect.signature(eval(f"lambda {arguments[:-1]}: None")).parameters
    signature = inspect.signature(today)
    for position, old in enumerate(promised.values()):
        new = signature.parameters[old.name]
        if old.kind != old.KEYWORD_ONLY and old.kind != old.VAR_KEYWORD:
            assert (list(signature.parameters)[position], new.kind) == (old.name, old.kind)
        if old.default is not old.empty:
            assert new.default is not new.empty and old.default in (..., new.default)
    added = [new for new in signature.parameters.values() if new.name not in promised]
    assert all(new.default is not new.empty for new in added)


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("report", "notebooks -o --output --save --no-execute --with-code --timeout"),
        ("report", "--assignment --no-extras --key --seed --keep-going"),
        ("study", "file --label -o --output --sheet --drop --test --seed --no-header --predict"),
        ("exercises", "folder --assignment --seed --nbgrader"),
        ("check", "files --timeout"),
        ("init", "folder"),
    ],
)
def test_a_command_has_the_flags_that_it_had(command, flags):
    offered = {flag for parameter in get_command(app).commands[command].params for flag in parameter.opts}
    assert set(flags.split()) <= offered


@pytest.mark.parametrize(
    ("train", "attributes"),
    [
        (lambda: helpers.perceptron_train(X, Y, 10, intercept=True, averaged=True), "weights intercept"),
        (lambda: helpers.logreg_train(X, Y, 0.1, True, start=np.ones((2, 2))), "weights intercept history"),
        (lambda: helpers.logreg_path(X, Y, [1, 0.1])[1], "weights intercept history predict_log_proba"),
        (lambda: helpers.logreg_l1_train(X, Y), "weights intercept history predict_log_proba"),
        (lambda: helpers.logreg_l1_path(X, Y, [1, 0.01])[1], "weights intercept history"),
        (lambda: helpers.logreg_l1_adaptive(X, Y, 0.01, seed=1, min_step=1e-6), "weights intercept history"),
        (lambda: helpers.gnb_train(X, Y, 1, 0.5), "prior means sigma weights intercept predict_log_proba"),
        (lambda: helpers.gnb_mle_train(X, Y, tied=True), "prior means variances predict_log_proba"),
        (lambda: helpers.bernoulli_nb_train(X, Y), "prior eta predict_log_proba"),
    ],
)
def test_a_model_has_its_documented_attributes(train, attributes):
    model = train()
    assert_array_equal(model.classes, ["a", "b"])
    assert_array_equal(model.predict([[0, 1], [1, 0]]), ["a", "b"])
    assert all(hasattr(model, name) for name in attributes.split())


def test_the_documented_functions_give_the_same_results():
    assert_array_equal(helpers.linear_predict([[1, 0], [0, 1]], X), [1, 1, 0, 0, 0])
    assert_array_equal(helpers.perceptron_update(np.zeros((2, 2)), [1, 2], 1), [[-1, 1], [-2, 2]])
    value, gradient = helpers.logreg_nll(np.zeros((2, 2)), [[1, 2]], [0], 1)
    assert_allclose([value, *gradient.ravel()], [np.log(2), -0.5, 0.5, -1, 1])
    assert_array_equal(helpers.knn_predict(X, Y, [[1, 0]], [1, 5]), [["b"], ["a"]])
    assert_array_equal(helpers.knn_loo_predict(X, Y, [1])[0, :4], Y[:4])
    assert helpers.bayes_error_uniform(0, 2, 1, 4) == pytest.approx(1 / 6)
    assert helpers.bayes_error_gaussian(0, 1, 2, 1) == pytest.approx(0.158655, abs=1e-6)


def test_a_seed_gives_the_same_synthetic_data():
    clean, noisy = helpers.make_separable(0), helpers.make_nonseparable(0)
    assert (np.bincount(clean.y_train).tolist(), np.bincount(noisy.y_test).tolist()) == (
        [13, 14, 29, 44],
        [17, 16, 39, 28],
    )
    assert clean.X_train.sum() == pytest.approx(25.0214375)


def test_a_table_is_read(tmp_path):
    (path := tmp_path / "t.csv").write_text("a,b,y\n1.5,2,u\n2.5,3,v\n3.5,5,u\n4.5,7,v\n", encoding="utf-8")
    features, labels = helpers.read_table(path, "y", sheet=None, drop=["b"])
    assert features.to_dict("list") == {"a": [1.5, 2.5, 3.5, 4.5]} and list(labels) == list("uvuv")


@pytest.mark.slow
def test_a_notebook_is_run_and_printed_from_python(tmp_path):
    cell = nbformat.v4.new_code_cell("import os; print('seed', os.environ['SEED'])")
    path, seen = tmp_path / "work.ipynb", []
    notebook = nbformat.v4.new_notebook(cells=[cell])
    executed = run_notebook(notebook, path, env={"SEED": "1"}, timeout=60, on_output=seen.append)
    write_pdf(executed, path, tmp_path / "work.pdf", with_code=False)
    with pdfplumber.open(tmp_path / "work.pdf") as pdf:
        assert seen and "seed 1" in pdf.pages[0].extract_text()
    assert issubclass(ExportError, ValueError)
