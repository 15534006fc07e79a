"""The waits for the report, against another commit's and stock nbconvert's. Run it from the project's folder.

Each commit is measured in a fresh clone, so changes that are not committed do not count.
"""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

BUILD = "`mlhw report`"
STOCK = "`jupyter nbconvert --execute --to pdf`"
COMMANDS = {
    "The first `make report`": ["make", "report", f"PYTHON={sys.executable}"],
    BUILD: [".venv/bin/mlhw", "report"],
    "`mlhw report --no-execute`": [".venv/bin/mlhw", "report", "--no-execute"],
}


class Cost(NamedTuple):
    """Of a command and all its children together."""

    seconds: float
    processor_seconds: float
    peak_megabytes: float


def new_users_environment(clone: Path) -> dict[str, str]:
    """No downloads or list of fonts are kept from before, and Python may keep what it compiles."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    data = Path(os.environ.get("MLHW_DATA", "data")).resolve()
    return environment | {"MLHW_DATA": str(data), "PIP_NO_CACHE_DIR": "1", "MPLCONFIGDIR": f"{clone}-matplotlib"}


def measure(command: list[str], clone: Path) -> Cost:
    start, before, peak = time.perf_counter(), os.times(), 0
    log = clone.with_suffix(".log")
    with log.open("wb") as output:
        process = psutil.Popen(command, cwd=clone, env=new_users_environment(clone), stdout=output, stderr=output)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):  # a child may end while it is being counted
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"{log.read_text(errors='replace')[-2000:]}\nFailed: {' '.join(command)}")
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(time.perf_counter() - start, used, peak / 1e6)


def one_round(checkouts: dict[str, Path], with_stock: bool) -> dict[tuple[str, str], Cost]:
    """The checkouts take turns at each command."""
    with tempfile.TemporaryDirectory() as folder:
        clones = {side: Path(folder, side) for side in checkouts}
        for side, checkout in checkouts.items():
            subprocess.run(["git", "clone", checkout, clones[side]], check=True, capture_output=True)
        costs = {(name, side): measure(COMMANDS[name], clones[side]) for name in COMMANDS for side in clones}
        if with_stock:
            stock = [".venv/bin/python", "-m", "nbconvert", "--execute", "--to", "pdf", "--output-dir", folder]
            notebooks = sorted(map(str, clones["ours"].glob("notebooks/*.ipynb")))
            costs[STOCK, "ours"] = measure([*stock, *notebooks], clones["ours"])
    return costs


def print_tables(costs: dict[tuple[str, str], Cost]) -> None:
    print("| Command | Seconds | Processor seconds | Times `mlhw report` | Peak MB |\n|---|--:|--:|--:|--:|")
    for (name, side), (seconds, used, megabytes) in costs.items():
        if side == "ours":
            times = seconds / costs[BUILD, side].seconds
            print(f"| {name} | {seconds:.1f} | {used:.1f} | {times:.2f} | {megabytes:,.0f} |")
    if (BUILD, "other") in costs:
        print("\n| Command | The other commit, seconds | Ours ÷ its | The same in processor time |\n|---|--:|--:|--:|")
        for name in COMMANDS:
            ours, other = costs[name, "ours"], costs[name, "other"]
            shares = f"{ours.seconds / other.seconds:.2f} | {ours.processor_seconds / other.processor_seconds:.2f}"
            print(f"| {name} | {other.seconds:.1f} | {shares} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", nargs="?", type=Path, help="a checkout of the commit to compare with")
    parser.add_argument("--rounds", type=int, default=1, help="print the medians of this many rounds")
    parser.add_argument("--no-stock", action="store_true", help="leave out stock nbconvert")
    asked = parser.parse_args()
    has_tex = bool(shutil.which("xelatex") and shutil.which("pandoc"))
    if not has_tex:
        print("Stock nbconvert is left out: it needs pandoc and xelatex.\n")
    checkouts = {"ours": Path.cwd()} | ({"other": asked.other} if asked.other else {})
    rounds = defaultdict(list)
    for _ in range(asked.rounds):
        for key, cost in one_round(checkouts, has_tex and not asked.no_stock).items():
            rounds[key].append(cost)
    print_tables({key: Cost(*map(median, zip(*costs, strict=True))) for key, costs in rounds.items()})


if __name__ == "__main__":
    main()
