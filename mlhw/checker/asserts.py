"""The verdict on a teacher's own function, by the teacher's plain `assert`s."""

import ast
import io
import textwrap
from typing import Any

from ..tasks import OURS
from ..tasks.overrun import Overrun, time_limit
from .alone import alone
from .quiet import quietly
from .verdict import Verdict, unwritten, wrap

MOST_SECONDS = 10  # of processor time, for one statement
HIDDEN = "It passes the tests that you were given, but not the further ones that are used in marking."


def run_tests(name: str, namespace: dict[str, Any], tests: str, hidden: str = "") -> Verdict:
    """Runs the tests among the notebook's variables, and sets none there. A hidden failure tells nothing more."""
    if not callable(function := namespace.get(name)):
        return Verdict(False, wrap(f"… {name} is not defined. Run its cell, and check again."), written=False)
    scope = namespace | OURS | {name: function}
    with alone(function, name):
        if failure := _first_failure(tests, scope):
            return _failed(name, *failure)
        if failure := _first_failure(hidden, scope):
            is_stub = not tests.strip() and isinstance(failure[1], NotImplementedError)
            return unwritten(name) if is_stub else Verdict(False, f"✗ {name} is not right yet.\n{wrap(HIDDEN)}")
    return Verdict(True, f"✓ {name} passes its tests.")


def _first_failure(tests: str, scope: dict[str, Any]) -> tuple[str, BaseException] | None:
    """The text of the first statement that fails, and its error."""
    for statement in ast.parse(tests).body:
        code = compile(ast.Module([statement], []), "<tests>", "exec", optimize=0)
        try:
            with quietly(io.StringIO()), time_limit(MOST_SECONDS):
                exec(code, scope)
        except (Exception, SystemExit, Overrun) as error:
            return ast.get_source_segment(tests, statement) or "", error
    return None


def _failed(name: str, statement: str, error: BaseException) -> Verdict:
    if isinstance(error, NotImplementedError):
        return unwritten(name)
    if isinstance(error, Overrun):
        ending = f"It was stopped after {MOST_SECONDS} seconds. Look for a loop that never ends."
    elif isinstance(error, AssertionError):
        ending = str(error)
    else:
        ending = wrap(f"It raised {type(error).__name__}: {error}")
    lines = [f"✗ {name} is not right yet. It fails this test:", textwrap.indent(statement, "    "), ending]
    return Verdict(False, "\n".join(lines).strip())
