"""How the time and memory of typesetting grow with the number of captioned figures."""

import base64
import io
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from nbformat import NotebookNode, v4

from mlhw.export.document import notebook_pdf
from mlhw.export.source import Source

COUNTS = (150, 300)


def picture(height: float) -> str:
    figure, file = Figure(figsize=(6, height)), io.BytesIO()
    figure.subplots().plot([0, 1, height])
    figure.savefig(file, format="png")
    return base64.b64encode(file.getvalue()).decode()


def notebook(count: int) -> NotebookNode:
    """Sections of uneven length, so that some figures fit their page and others float."""
    rng, pictures = np.random.default_rng(0), [picture(height) for height in (2, 3, 4, 5)]
    cells = []
    for number in range(1, count + 1):
        forms = {"image/png": pictures[rng.integers(4)]}, {"text/markdown": f"**Figure {number}.** A line."}
        before, after = (
            f"See Figure {number}. " + "Some words about this line. " * rng.integers(5, 40) for _ in range(2)
        )
        cells += [
            v4.new_markdown_cell(f"## Section {number}\n{before}"),
            v4.new_code_cell(outputs=[v4.new_output("display_data", data) for data in forms]),
            v4.new_markdown_cell(after),
        ]
    return v4.new_notebook(cells=cells)


def cost(count: int) -> tuple[float, float]:
    """Processor seconds, and the process's peak megabytes as Linux counts them."""
    source = Source(notebook(count), Path("figures.ipynb"))
    start = time.process_time()
    notebook_pdf(source, with_code=False)
    return time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


if __name__ == "__main__":
    # Each has a new process, because Typst remembers what it has laid out.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        costs = list(pool.map(cost, COUNTS))
    print("| Figures | Seconds | Peak MB | Time, against the first |\n|--:|--:|--:|--:|")
    for count, (seconds, megabytes) in zip(COUNTS, costs, strict=True):
        print(f"| {count} | {seconds:.1f} | {megabytes:.0f} | {seconds / costs[0][0]:.1f}× |")
