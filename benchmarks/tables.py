"""Time `read_table` against `pandas.read_csv` on clean files: `python benchmarks/tables.py`."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from timing import alternate

from mlhw.tables import read_table

ROWS, FEATURES = 10_000, 100


def tables() -> dict[str, pd.DataFrame]:
    rng = np.random.default_rng(0)
    normal = pd.DataFrame(rng.normal(size=(ROWS, FEATURES))).add_prefix("x")
    kinds = {"full precision": normal, "four decimals": normal.round(4), "whole numbers": (100 * normal).astype(int)}
    return {name: table.assign(y=rng.choice(["u", "v", "w"], ROWS)) for name, table in kinds.items()}


def main() -> None:
    print(f"| {ROWS:,} × {FEATURES} | `read_table` | `pandas.read_csv` | Ratio |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, table in tables().items():
            table.to_csv(path, index=False)
            jobs = {"ours": partial(read_table, path, "y"), "pandas": partial(pd.read_csv, path)}
            ours, peer = alternate(jobs, rounds=5).values()
            np.testing.assert_array_equal(ours.answer[0], table.drop(columns="y"))
            print(f"| {name} | {ours.seconds:.2f} s | {peer.seconds:.2f} s | {ours.seconds / peer.seconds:.1f}× |")


if __name__ == "__main__":
    main()
