"""`mlhw report` against stock nbconvert, which needs pandoc and xelatex. Run it from the project's folder."""

import contextlib
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

import psutil


def measure(*command: str | Path) -> tuple[float, float]:
    """Seconds, and the peak of the resident megabytes of the command and all its children together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):  # a child may end while it is being counted
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"Failed: {' '.join(map(str, command))}")
    return time.perf_counter() - start, peak / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        ours = [Path(sysconfig.get_path("scripts"), "mlhw"), "report", "-o", Path(folder, "report.pdf")]
        commands = {"`mlhw report`": ours, "`mlhw report --no-execute`": [*ours, "--no-execute"]}
        if shutil.which("xelatex") and shutil.which("pandoc"):
            stock = [sys.executable, "-m", "nbconvert", "--execute", "--to", "pdf", "--output-dir", folder]
            commands["`jupyter nbconvert --execute --to pdf`"] = [*stock, *sorted(Path("notebooks").glob("*.ipynb"))]
        else:
            print("Stock nbconvert is left out: it needs pandoc and xelatex.\n")
        print("| Command | Seconds | Times `mlhw report` | Peak MB |\n|---|--:|--:|--:|")
        times = []
        for name, command in commands.items():
            seconds, megabytes = measure(*command)
            times.append(seconds)
            print(f"| {name} | {seconds:.1f} | {seconds / times[0]:.2f} | {megabytes:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
