"""Keeps the imports of earlier releases working after their code has moved. It loads the code on first use.

Nothing here is needed to follow the homework.
"""

import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import pandas as pd

# For each package: the module that had the names ("." is the package itself), where they are now, and the names.
MOVED = {
    "helpers": [
        (".cli", "mlhw.cli", "app"),
        (".datasets.tables", "mlhw.tables", "Account Table load_table read_table"),
        (".export", "mlhw.export", "ExportError TypstPDFExporter run_notebook write_pdf"),
        (".models.knn", "helpers.fast.shortlists", "knn_classify_each"),
        (".models.logreg_l1", "mlhw.released.scores", "l1_violation"),
        (".models.neighbours", "mlhw.released.neighbours", "nearest_by_definition"),
        (".models.perceptron", "helpers.fast.perceptron", "perceptron_hits"),
        (".statistics", "mlhw.released.statistics", "McNemar sign_test"),
        (".study", "mlhw.study", "Contest Study find_giveaways plan_study run_contest telling_features"),
        (".study", "mlhw.study", "describe_plan describe_ranking describe_risks describe_table"),
        (".theory", "mlhw.released.neighbours", "knn_error_chances"),
    ],
    "helpers.experiments": [
        (".", "mlhw.released.neighbours", "expected_knn sweep_knn"),
        (".", "mlhw.released.scores", "extreme_features log_likelihood_by_class log_likelihoods"),
        (".", "mlhw.released.selection", "cross_validate"),
        (".", "mlhw.released.sweeps", "learning_curve sweep_gnb sweep_perceptron"),
        (".", "mlhw.study.families", "bernoulli_nb_family gnb_mle_family knn_family logreg_l1_family"),
        (".bayes_rule", "mlhw.released.statistics", "simulate_bayes_rule"),
        (".families", "mlhw.study.families", "bernoulli_nb_family gnb_mle_family knn_family logreg_l1_family"),
        (".fresh", "mlhw.released.selection", "compare_choices"),
        (".mail", "mlhw.released.mail", "by_k knn_on_test performance shuffle_within_classes word_counts"),
        (".online", "mlhw.released.sweeps", "summarise_run"),
        (".scores", "mlhw.released.scores", "extreme_features log_likelihood_by_class log_likelihoods"),
        (".selection", "mlhw.released.selection", "cross_validate"),
        (".selection", "mlhw.study.sampling", "stratified_sample"),
        (".shift", "mlhw.released.scores", "accuracy_with_test_priors recalls"),
        (".sweeps", "mlhw.released.neighbours", "expected_knn knn_errors knn_votes sweep_knn"),
        (".sweeps", "mlhw.released.sweeps", "learning_curve sweep_gnb sweep_perceptron"),
    ],
    "helpers.notebook": [
        (".", "mlhw.released.display", "scientific"),
        (".", "mlhw.study.audits", "audit_table"),
        (".audits", "mlhw.study.audits", "audit_table"),
        (".text", "mlhw.released.display", "scientific"),
    ],
    "helpers.plots": [
        (".", "mlhw.released.display", "plot_calibration plot_descent plot_models"),
        (".curves", "mlhw.released.display", "plot_descent plot_models"),
        (".spam", "mlhw.released.display", "plot_calibration"),
    ],
}


def forward_moved_names(package: str) -> None:
    """Each package in `MOVED` calls this at the end of its `__init__.py`."""
    homes: dict[ModuleType, dict[str, str]] = {}
    for old, new, names in MOVED[package]:
        module = _old_module(package + old.rstrip("."))
        homes.setdefault(module, {}).update(dict.fromkeys(names.split(), new))
    for module, home_of in homes.items():
        _forward(module, home_of)


def _old_module(name: str) -> ModuleType:
    """The module of that name. If its file is gone, an empty module takes its place."""
    if not find_spec(name):
        parent, _, child = name.rpartition(".")
        sys.modules[name] = module_from_spec(ModuleSpec(name, loader=None))
        setattr(sys.modules[parent], child, sys.modules[name])
    return import_module(name)


def _forward(module: ModuleType, home_of: dict[str, str]) -> None:
    def find(name: str) -> Any:
        if name not in home_of:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return getattr(import_module(home_of[name]), name)

    # Python asks a module's `__getattr__` for any name that it lacks, and `import *` takes those in `__all__`.
    public = getattr(module, "__all__", [name for name in vars(module) if not name.startswith("_")])
    vars(module).update(__getattr__=find, __all__=[*public, *home_of])


def read_table(
    path: str | Path, label: str | None, *, sheet: str | None = None, drop: Iterable[str] = (), header: bool = True
) -> tuple[pd.DataFrame, pd.Series]:
    """The features and labels of a CSV, workbook, ARFF or .mat file. See `mlhw.tables.read_table`."""
    from mlhw import tables

    return tables.read_table(path, label, sheet=sheet, drop=drop, header=header)
