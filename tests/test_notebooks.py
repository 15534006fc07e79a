"""The eight notebooks as committed: their form, their stored outputs, and what each edition takes from them."""

import ast
import re
from pathlib import Path

import pytest

from mlhw.course.editions import questions, select
from mlhw.course.teaching import Teaching
from mlhw.export.cells import printed
from mlhw.export.source import read_notebook
from mlhw.report.key import answer_key
from mlhw.report.numbering import dangling, definitions, duplicates

ROOT = Path(__file__).parents[1]
BOOK = [read_notebook(path) for path in sorted((ROOT / "notebooks").glob("*.ipynb"))]
WITH_SCHEMES = list(map(Teaching(ROOT / "notebooks").merged, BOOK))
HANDOUTS = {
    "hw2": "T1a T1b T2 T3 T4 T5 T6 W1 W2a W2b W2c W2d W2e",
    "a1": "3.0 3.1a 3.1b 3.2a 3.2b 3.2c 3.2d 3.3a 3.3b 3.3c 3.3d 3.plot 1a 1b 1c 1d 1e 1f 1g 2a 2b 2c 2d 2e",
}
each_notebook = pytest.mark.parametrize("source", BOOK, ids=lambda source: source.path.stem)
each_assignment = pytest.mark.parametrize("assignment", HANDOUTS)


def prose(*sources):
    """All the Markdown that the PDF prints, typed or computed."""
    parts = []
    for cell in (source.notebook.cells[index] for source in sources for index in printed(source, with_code=False)):
        parts += [cell.source] if cell.cell_type == "markdown" else []
        parts += [output.get("data", {}).get("text/markdown", "") for output in cell.get("outputs", [])]
    return "\n\n".join(parts)


def faults(sources):
    return [*duplicates(sources), *dangling(sources)]


def code_cells(source):
    return [cell for cell in source.notebook.cells if cell.cell_type == "code"]


@each_assignment
def test_a_hand_in_asks_and_answers_its_questions_in_order_and_never_names_the_other(assignment):
    hand_in = select(BOOK, assignment)
    wanted = [f"{assignment.upper()}-{part}" for part in HANDOUTS[assignment].split()]
    assert [question for source in hand_in for question in questions(source.notebook)] == wanted
    key = prose(*answer_key(select(WITH_SCHEMES, assignment), assignment))
    assert re.findall(r"> \*\*(Question|Answer)\.\*\*", key) == ["Question", "Answer"] * len(wanted)
    assert not re.findall(r".*\b(?:A1|CSC2515)\b.*" if assignment == "hw2" else r".*\bHW2\b.*", prose(*hand_in))


@pytest.mark.parametrize("extras", [True, False])
@pytest.mark.parametrize("assignment", [None, *HANDOUTS])
def test_no_edition_has_a_duplicate_number_or_a_dangling_mention(assignment, extras):
    assert faults(select(BOOK, assignment, extras)) == []


def test_the_key_cites_only_what_it_prints():
    assert faults(answer_key(WITH_SCHEMES, None)) == []


@each_notebook
@pytest.mark.parametrize("kind", ["Figure", "Table"])
def test_numbers_are_typed_in_order_and_without_gaps(source, kind):
    numbers = [number for _, (each, number) in definitions(source) if each == kind]
    assert numbers == [f"{int(source.path.name[:2])}.{count}" for count in range(1, len(numbers) + 1)]


@each_notebook
def test_stored_outputs_are_clean_and_from_the_course_data(source):
    for cell in code_cells(source):
        assert cell.execution_count and {output.output_type for output in cell.outputs} <= {"display_data"}
    assert "Stand-in data" not in prose(source) and "## What we learned" in prose(source)


@each_notebook
def test_one_cell_at_the_top_holds_the_settings(source):
    first, *others = code_cells(source)
    assert "parameters" in first.metadata.tags
    assert not any("parameters" in cell.metadata.get("tags", []) for cell in others)
    assert {line.targets[0].id: ast.literal_eval(line.value) for line in ast.parse(first.source).body}["seed"] == 0


@each_notebook
def test_cells_are_open_and_asserts_have_messages(source):
    for cell in code_cells(source):
        assert "jupyter" not in cell.metadata, cell.source
        assert all(node.msg for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Assert))


def test_each_notebook_links_to_its_neighbours():
    for at, source in enumerate(BOOK):
        text = "".join(cell.source for cell in source.notebook.cells)
        assert all(f"]({other.path.name})" in text for other in BOOK[max(at - 1, 0) : at + 2] if other is not source)


def test_the_readme_quotes_the_stored_results():
    rows = re.findall(r"(?m)^\|.*", (ROOT / "README.md").read_text(encoding="utf-8"))
    rates = re.findall(r"\d+\.\d%(?: \([\d.–]+\))?", "\n".join(rows))
    stored = prose(*BOOK)
    assert len(rates) >= 6 and [rate for rate in rates if rate not in stored] == []
