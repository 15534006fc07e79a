"""`mlhw mark` on classes of finished HW2 folders, against as many runs of `mlhw check`. It needs bubblewrap.

Run: python benchmarks/marking.py [SIZE...]    The sizes default to 4 and 30.
"""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
MLHW = Path(sysconfig.get_path("scripts"), "mlhw")


def measure(*command: str | Path) -> tuple[float, float, float]:
    """The seconds, and the peak megabytes of the command's own process and of all its processes."""
    start, own, total = time.perf_counter(), 0, 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            sizes = [each.memory_info().rss for each in [process, *process.children(recursive=True)]]
            own, total = max(own, sizes[0]), max(total, sum(sizes))
        time.sleep(0.2)
    assert process.returncode == 0, command
    return time.perf_counter() - start, own / 1e6, total / 1e6


def main(sizes: list[int]) -> None:
    print("| Submissions | `mlhw mark` (s) | As many `mlhw check` (s) | Ratio | Its own memory (MB) | All (MB) |")
    print("|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        measure(MLHW, "exercises", finished := Path(scratch, "hw2"), "--assignment", "hw2")
        measure(sys.executable, ROOT / "tests/finish.py", finished)
        check = sorted(measure(MLHW, "check", finished)[0] for _ in range(3))[1]
        for size in sizes:
            for student in range(size):
                shutil.copytree(finished, Path(scratch, f"class-{size}", f"student{student}"))
            seconds, own, total = measure(MLHW, "mark", f"{scratch}/class-{size}", "-o", f"{scratch}/marks-{size}")
            ratio = seconds / (size * check)
            print(f"| {size} | {seconds:.0f} | {size * check:.0f} | {ratio:.2f} | {own:.0f} | {total:.0f} |")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [4, 30])
