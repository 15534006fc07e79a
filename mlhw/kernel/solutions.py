"""`solution(ID)`: one question's worked answer and marking scheme, on the screen only."""

from collections.abc import Iterator

from IPython.display import display
from nbformat import NotebookNode

from helpers.bundled import bundled

from ..course.editions import QUESTION, sections
from ..course.project import ABOUT, about_notebook
from ..course.schemes import Scheme, with_points
from ..course.teaching import Teaching
from ..export.cells import tags
from ..export.source import read_notebook

NOTE = "*This is the worked solution, with the results for seed 0. It is never printed in your hand-in.*"


def solution(question: str) -> None:
    """Shows our answer to the question with this ID, such as "HW2-W2a", so that you can mark your own."""
    teaching, paths = Teaching(bundled("notebooks")), sorted(bundled("notebooks").glob("*.ipynb"))
    notebooks = [teaching.merged(read_notebook(path)).notebook for path in paths]
    notebooks.append(about_notebook(bundled(*ABOUT.parts), None))
    solved = {
        found[1]: part for each in notebooks for part in sections(each) if (found := QUESTION.match(part[0].source))
    }
    wanted = str(question).strip("() ").lower()
    matches = [name for name in solved if wanted in (name.lower(), name.lower().partition("-")[2])]
    if not matches:
        raise ValueError(f"There is no question {question!r}. The IDs are in the headings: {', '.join(solved)}.")
    for data, metadata in _outputs(solved[matches[0]]):
        display(data, raw=True, metadata={**metadata, "mlhw": {"screen": True}})


def _outputs(section: list[NotebookNode]) -> Iterator[tuple[dict, dict]]:
    scheme = Scheme.of(section)
    yield {"text/markdown": f"{NOTE}\n\n{with_points(section[0].source.replace('## ', '#### ', 1), scheme.points)}"}, {}
    for cell in section[1:]:
        if {"hints", "notebook-only", "extra"} & {*tags(cell)}:
            continue
        if cell.cell_type == "markdown":
            yield (
                {"text/markdown": f"**Marking scheme.**\n\n{scheme.text}" if "marking" in tags(cell) else cell.source},
                {},
            )
        elif "yours" in tags(cell):
            yield {"text/markdown": f"```python\n{cell.source}\n```"}, {}
        for output in cell.get("outputs", []):
            yield {kind: each for kind, each in output.data.items() if kind != "application/pdf"}, output.metadata
