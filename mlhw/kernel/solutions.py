"""`solution(ID)`: one question's worked answer and marking scheme, on the screen only."""

import base64
import json
import zlib
from typing import Any

from IPython.display import display

from ..course.project import NOTEBOOKS, SOLUTIONS
from .session import notebook_folder

NOTE = "*This is the worked solution{}. It is never printed in your hand-in.*"
NONE = (
    "> **No solutions.** These exercises were made without them. In a class, ask your teacher. On your own, "
    "`mlhw exercises NEW-FOLDER --with-solutions` makes a set in which `solution` shows them. If yours were made "
    "that way, run all the cells first."
)
_unpacked: dict[str, Any] = {}


def solution(question: str) -> None:
    """Shows the answer to the question with this ID, such as "HW2-W2a", or the code of the function of this name."""
    if not (worked := _unpacked or _read()):
        return _show({"text/markdown": NONE})
    wanted = str(getattr(question, "__name__", getattr(question, "name", question))).strip("() ").removeprefix("my.")
    matches = [name for name in worked["questions"] if wanted.lower() in (name.lower(), name.lower().partition("-")[2])]
    if wanted in worked["functions"]:
        outputs, functions = [], [wanted]
    elif matches:
        outputs, functions = (worked["questions"][matches[0]][part] for part in ("outputs", "functions"))
    else:
        known = ", ".join([*worked["questions"], *worked["functions"]])
        raise ValueError(f"There is no question or function {wanted!r}. These have a solution: {known}.")
    seed = f", with the results for seed {worked['seed']}" if outputs and worked["seed"] else ""
    _show({"text/markdown": NOTE.format(seed)})
    for output in outputs:
        _show(*output)
    for name in functions:
        _show({"text/markdown": f"````python\n{worked['functions'][name]}\n````"})


def unpack(packed: str) -> None:
    """A notebook that stands alone carries its solutions in a cell."""
    _unpacked.update(json.loads(zlib.decompress(base64.b64decode(packed))))


def _read() -> dict[str, Any]:
    paths = (notebook_folder() / path for path in (SOLUTIONS, NOTEBOOKS / SOLUTIONS))
    return next((json.loads(path.read_bytes()) for path in paths if path.is_file()), {})


def _show(data: dict, metadata: dict | None = None) -> None:
    display(data, raw=True, metadata={**(metadata or {}), "mlhw": {"screen": True}})
