"""Processor time of `read_table` against pandas on the same files: `python benchmarks/tables.py`."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from mlhw.tables import read_table

ROWS, FEATURES, ROUNDS = 10_000, 100, 3
Job = Callable[[], object]


def files(folder: Path) -> Iterator[tuple[str, Path, Job]]:
    """Each file's description and path, and pandas's way to read it."""
    rng, csv, xlsx = np.random.default_rng(0), folder / "table.csv", folder / "table.xlsx"
    normal = pd.DataFrame(rng.normal(size=(ROWS, FEATURES))).add_prefix("x")
    labels = rng.choice(["u", "v", "w"], ROWS)
    for name, table, options in [
        ("full precision", normal, {}),
        ("four decimals", normal.round(4), {}),
        ("whole numbers", (100 * normal).astype(int), {}),
        ("semicolons and decimal commas", normal, {"sep": ";", "decimal": ","}),
    ]:
        table.assign(y=labels).to_csv(csv, index=False, **options)
        np.testing.assert_array_equal(read_table(csv, "y")[0], table)
        yield f"CSV, {name}", csv, partial(pd.read_csv, csv, **options)
    normal.assign(y=labels).to_excel(xlsx, index=False)
    np.testing.assert_allclose(read_table(xlsx, "y")[0], normal)
    yield "xlsx", xlsx, partial(pd.read_excel, xlsx, engine="calamine")
    csv.write_text("x,y\n" + "0.1234,u\n" * 3_000_000)
    yield "CSV of 3,000,000 × 2, refused", csv, partial(pd.read_csv, csv)


def seconds(job: Job) -> float:
    start = time.process_time()
    with suppress(ValueError):  # the refusal
        job()
    return time.process_time() - start


def main() -> None:
    print(f"| File, {ROWS:,} × {FEATURES} unless stated | `read_table` | pandas | Ratio |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for name, path, peer in files(Path(folder)):
            rounds = [(seconds(partial(read_table, path, "y")), seconds(peer)) for _ in range(ROUNDS)]
            ours, theirs = map(statistics.median, zip(*rounds, strict=True))
            print(f"| {name} | {ours:.2f} s | {theirs:.2f} s | {ours / theirs:.1f}× |")


if __name__ == "__main__":
    main()
