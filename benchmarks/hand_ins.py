"""A finished hand-in of each assignment, with functions that loop over rows, against the full solved report."""

import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
MLHW = Path(sysconfig.get_path("scripts"), "mlhw")
ROUNDS = 3


def seconds(*command: str | Path, folder: Path = ROOT) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = {"The solved report": ROOT}
        for assignment in "hw2", "a1":
            folders[f"A student's {assignment.upper()}"] = folder = Path(scratch, assignment)
            seconds(MLHW, "exercises", folder, "--assignment", assignment)
            seconds(sys.executable, ROOT / "tests/finish.py", folder)
        build = MLHW, "report", "-o", Path(scratch, "report.pdf")
        rounds = [[seconds(*build, folder=folder) for folder in folders.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print("| Build | Seconds | Times the solved report |\n|---|--:|--:|")
    for name, median in zip(folders, medians, strict=True):
        print(f"| {name} | {median:.1f} | {median / medians[0]:.2f} |")


if __name__ == "__main__":
    main()
