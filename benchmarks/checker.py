"""How long one check takes: of loops over rows, of plain loops, and of a wrong function.

The last matches no known slip, and is the slowest to judge, since every slip and every pair of slips is tried.
Run: python benchmarks/checker.py
"""

import runpy
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from timing import alternate

from mlhw.checker.judge import check
from mlhw.tasks import TASKS

SOLUTIONS = Path(__file__).parents[1] / "tests/mlhw/checker"
ROWS, LOOPS = (runpy.run_path(str(SOLUTIONS / name)) for name in ("row_loops.py", "plain_loops.py"))


def spoilt(solution: Callable[..., Any], *arguments: Any) -> Any:
    result = solution(*arguments)
    parts = [1.37 * np.asarray(part) - 7.3 for part in (result if isinstance(result, tuple) else [result])]
    return tuple(parts) if len(parts) > 1 else parts[0]


def main() -> None:
    print(f"{'Seconds for one check':26}{'rows':>8}{'loops':>8}{'wrong':>8}")
    slowest = 0.0
    for task in TASKS:
        loops = LOOPS.get(task, ROWS[task])  # a formula has no plainer form
        functions = {"rows": ROWS[task], "loops": loops, "wrong": partial(spoilt, ROWS[task])}
        timings = alternate({kind: partial(check, function, task) for kind, function in functions.items()}, rounds=3)
        assert [timing.answer.passed for timing in timings.values()] == [True, True, False]
        print(f"{task:26}" + "".join(f"{timing.seconds:8.3f}" for timing in timings.values()))
        slowest = max(slowest, *(timing.seconds for timing in timings.values()))
    print(f"The slowest check takes {slowest:.2f} s.")


if __name__ == "__main__":
    main()
