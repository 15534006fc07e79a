"""The cells that the exercises add to a solved notebook's."""

import re
import textwrap
from collections.abc import Mapping, Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

PLACEHOLDER = "*Write your answer here.*"
UNWRITTEN = "raise NotImplementedError  # replace this line"
HOW_TO_ANSWER = (
    "**Your turn.** Double-click the box below and write your answer, with maths between dollar signs. "
    "A line that starts with `>` stays in the box. The empty cell after the box is for your proof or discussion."
)
SKETCH = """# Draw your sketch here, with code like the lines below.
# Or draw it on paper: double-click the empty cell above,
# and then drag your photo into it.
# import matplotlib.pyplot as plt
# fig, ax = plt.subplots()
# ax.plot([0, 1, 2], [0, 1, 0], label="a curve")
# ax.legend()
# plt.show()"""


def text_cell(name: str, source: str, *tags: str) -> NotebookNode:
    return new_markdown_cell(source, id=as_id(name), metadata={"tags": list(dict.fromkeys(tags))})


def code_cell(name: str, source: str, *tags: str, **marks: str) -> NotebookNode:
    return new_code_cell(source, id=as_id(name), metadata={"tags": list(dict.fromkeys(tags)), "mlhw": marks})


def as_id(name: str) -> str:
    """What both Jupyter and nbgrader allow, with room for a suffix."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:60]


def answer_cells(question: str, is_sketch: bool) -> list[NotebookNode]:
    box = text_cell(f"answer-{question}", f"> **Answer.** {PLACEHOLDER}", "answer")
    sketch = [code_cell(f"sketch-{question}", SKETCH, "notebook-only")] if is_sketch else []
    return [box, text_cell(f"discussion-{question}", ""), *sketch]


def prompt_cell(name: str, text: str) -> NotebookNode:
    return text_cell(f"{name}-prompt", f"**Your turn.** {text}", "notebook-only", "prompt")


def check_cell(kind: str, name: str, tests: str = "", hidden: str = "") -> NotebookNode:
    """`kind` is "task" or "cell". The import lets it speak up after a restart too."""
    more = "".join(f", {word}={_quoted(code)}" for word, code in {"tests": tests, "hidden": hidden}.items() if code)
    code = f'from mlhw import check\n\ncheck({kind}="{name}"{more})'
    return code_cell(f"check-{name}", code, "notebook-only", "check", **{kind: name})


def set_up_cell(tasks: Sequence[str], earlier: Mapping[str, str] | None) -> NotebookNode:
    """`earlier` gives the file that sets each task of the notebooks before. One that stands alone has None."""
    names = textwrap.wrap(" ".join(f'"{name}",' for name in tasks), 60)
    homes = [f'"{name}": "{file}",' for name, file in (earlier or {}).items()]
    arguments = ["globals(),", _bracketed("tasks=[", names, "],")]
    arguments.append("alone=True," if earlier is None else _bracketed("earlier={", homes, "},"))
    code = "import numpy as np\n\nfrom mlhw import check, my, solution\n\n"
    code += "# This lets the experiments run on your functions. Leave it as it is.\n"
    return code_cell("set-up", code + _bracketed("my.start(", arguments, ")"), "notebook-only", "set-up")


def filled_in(blank: str, answer: str) -> str:
    """The text of a blank cell, with `answer` in the place of its last line."""
    opening, _, last = blank.rpartition("\n")
    return f"{opening}\n{textwrap.indent(answer, last.removesuffix(UNWRITTEN))}"


def _bracketed(opening: str, lines: Sequence[str], closing: str) -> str:
    return "\n".join([opening, textwrap.indent("\n".join(lines), "    "), closing]) if lines else opening + closing


def _quoted(code: str) -> str:
    """As it was typed, where a literal allows that."""
    return repr(code) if '"""' in code else ("r" if "\\" in code else "") + f'"""\n{code}\n"""'
