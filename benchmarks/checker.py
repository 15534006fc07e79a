"""How long one check takes: of our solution, of plain loops, and of a wrong function that matches no known slip.

The last is the slowest to judge, since every slip and every pair of slips is tried. Run: python benchmarks/checker.py
"""

import runpy
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from timing import alternate

import helpers
from mlhw import check
from mlhw.exercises.tasks import TASKS

LOOPS = runpy.run_path(str(Path(__file__).parents[1] / "tests/mlhw/exercises/plain_loops.py"))


def spoilt(solution: Callable[..., Any], *arguments: Any) -> Any:
    result = solution(*arguments)
    return tuple(part + 0.37 for part in result) if isinstance(result, tuple) else result + 0.37


def main() -> None:
    print(f"{'Seconds for one check':26}{'ours':>8}{'loops':>8}{'wrong':>8}")
    slowest = 0.0
    for task in TASKS:
        ours = getattr(helpers, task)
        functions = {"ours": ours, "loops": LOOPS[task], "wrong": partial(spoilt, ours)}
        timings = alternate({kind: partial(check, function, task) for kind, function in functions.items()}, rounds=3)
        assert [timing.answer.passed for timing in timings.values()] == [True, True, False]
        print(f"{task:26}" + "".join(f"{timing.seconds:8.3f}" for timing in timings.values()))
        slowest = max(slowest, *(timing.seconds for timing in timings.values()))
    print(f"The slowest check takes {slowest:.2f} s.")


if __name__ == "__main__":
    main()
