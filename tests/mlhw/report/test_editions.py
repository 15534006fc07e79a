import pytest
from nbformat import v4

from mlhw.course.editions import has_setting, select, with_settings


@pytest.fixture
def book(notebook):
    written = notebook(
        "# 3. Written",
        ("On both.", "both"),
        "## Proof (HW2-W1)",
        ("Checked.", "extra"),
        ("## Background", "a1"),
        "More background.",
        "## Rule (A1-1a)",
    )
    return [notebook("# 1. Tasks", "## Data (HW2-T1a)", "## Going further: more", "Extra."), written]


def test_an_assignment_has_its_own_sections_in_the_notebooks_order(book, texts):
    assert texts(select(book, "a1")) == ["# 3. Written", "## Background", "More background.", "## Rule (A1-1a)"]
    assert texts(select(book, "hw2", extras=False)) == [
        *("# 1. Tasks", "## Data (HW2-T1a)"),
        *("# 3. Written", "## Proof (HW2-W1)"),
    ]


def test_the_whole_report_keeps_every_cell_in_its_order(book, texts):
    assert texts(select(book)) == texts(book)


def test_a_section_may_start_inside_a_cell_but_not_inside_code(notebook, texts):
    kept = "Text.\n```python\n## Going further\n```"
    (source,) = select([notebook("# T", f"{kept}\n\n## Going further: x\n\nExtra.\n\n## End")], extras=False)
    assert texts([source]) == ["# T", kept, "## End"]
    assert [cell.metadata.mlhw.cell for cell in source.notebook.cells] == [0, 1, 1]


def test_a_setting_is_replaced_and_the_rest_of_its_cell_is_kept():
    source = "# λ and more\nlams = [\n  1,\n]; seed = 0  # the data\nother_seed = 0"
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source, metadata={"tags": ["parameters"]})])
    changed = with_settings(notebook, seed=7, lams=[2], absent=1)
    assert changed.cells[0].source == "# λ and more\nlams = [2]; seed = 7  # the data\nother_seed = 0"
    assert notebook.cells[0].source == source
    assert has_setting(notebook, "seed") and not has_setting(notebook, "absent")
