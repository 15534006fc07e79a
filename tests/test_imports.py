"""Imports run one way, so that each folder can be read knowing only those below it."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["models", "datasets", "experiments", "plots", "notebook"]


def imported_by(path):
    """The full name of all that a file imports, also inside its functions."""
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_within(package):
    """For each folder or file at the top of a package, the others that it imports."""
    graph = defaultdict(set)
    for path in (ROOT / package).rglob("*.py"):
        part = Path(path.relative_to(ROOT / package).parts[0]).stem
        graph[part] |= {name.split(".")[1] for name in imported_by(path) if name.startswith(f"{package}.")} - {part}
    return graph


@pytest.mark.parametrize("package", ["helpers", "mlhw"])
def test_no_folders_import_each_other_in_a_circle(package):
    graph = imports_within(package)
    assert sum(map(len, graph.values())) > 10
    TopologicalSorter(graph).prepare()  # raises an error that names the circle


def test_each_layer_of_helpers_imports_only_those_below_it():
    graph = imports_within("helpers")
    for height, layer in enumerate(LAYERS):
        assert graph[layer] and graph[layer].isdisjoint(LAYERS[height:]), layer


def test_only_read_table_leads_from_helpers_to_mlhw():
    files = (ROOT / "helpers").rglob("*.py")
    users = {path for path in files for name in imported_by(path) if name.partition(".")[0] == "mlhw"}
    assert users == {ROOT / "helpers" / "datasets" / "tables.py"}
