"""One look for every figure: page-wide, legible in print, and safe for colour-blind readers."""

import io
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import FuncFormatter

from ..experiments import names
from ..glyphs import printable

PAGE_WIDTH = 6.3  # inches
INK, GREY = "#222222", "#888888"
CLASS_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7")
CLASS_MARKERS = ("o", "s", "^", "D")
MODEL_COLOURS = {
    names.PERCEPTRON: "#CC6677",
    names.LOGREG: "#332288",
    names.LOGREG_L1: "#117733",
    names.GNB: "#44AA99",
    names.BERNOULLI_NB: "#AA4499",
    names.NEIGHBOURS: "#997700",
    names.BASELINE: GREY,
}
AXIS_LABELS = {
    "alpha": "prior smoothing α",
    "epochs": "epochs",
    "k": "neighbours K",
    "lam": "penalty λ",
    "seen": "examples seen",
    "sigma": "spread σ",
}
LOG_AXES = {"lam", "sigma"}

# The report's text is Libertinus Serif, and its maths is Computer Modern, which comes with Matplotlib.
for font in sorted(Path(__file__).parent.glob("fonts/*.otf")):
    fontManager.addfont(font)
mpl.rcParams.update(
    {
        "font.family": ["Libertinus Serif", "DejaVu Sans"],
        "mathtext.fontset": "cm",
        "font.size": 9.5,
        "axes.titlesize": 10,
        "xtick.labelsize": 9,
        "ytick.labelsize": 9,
        "legend.fontsize": 9,
        "axes.linewidth": 0.6,
        "axes.labelpad": 2,
        "xtick.major.pad": 2,
        "legend.frameon": False,
        "figure.constrained_layout.h_pad": 0.05,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "lines.linewidth": 1.4,
        "lines.markersize": 3.5,
    }
)


class Drawing(Figure):
    """A figure that shows itself when it is the last thing in a cell."""

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.savefig(png, format="png", bbox_inches="tight")
        return png.getvalue()


def panels(columns: int = 1, rows: int = 1, height: float = 2.3, **options: Any) -> tuple[Figure, list[Axes]]:
    """A figure as wide as the page, and its axes in reading order."""
    figure = Drawing(figsize=(PAGE_WIDTH, height), layout="constrained")
    return figure, list(np.ravel(figure.subplots(rows, columns, **options)))


def label_x(axes: Axes, variable: str) -> None:
    axes.set_xlabel(AXIS_LABELS.get(variable, variable))
    if variable not in LOG_AXES:
        return
    curves = [line for line in axes.lines if line.get_transform() == axes.transData]
    drawn = np.concatenate([[], *(np.asarray(line.get_xdata(), dtype=float) for line in curves)])
    smallest = drawn[drawn > 0].min(initial=1)
    if 0 in drawn:  # a logarithmic axis has no zero, so it gets a short linear stretch
        axes.set_xscale("symlog", linthresh=10 ** np.floor(np.log10(smallest)))
    else:
        axes.set_xscale("log")
    limit = min(1e3, 1e6 * smallest)  # many decades of penalties crowd their ticks
    if smallest >= 1e-4 and np.all(drawn <= limit):  # short enough to write out
        axes.xaxis.set_major_formatter("{x:,g}")
    axes.minorticks_off()


def percent_ticks() -> FuncFormatter:
    return FuncFormatter(lambda share, _: f"{100 * share:.4g}%")


def label_percent(axes: Axes, label: str) -> None:
    axes.set_ylabel(label)
    axes.yaxis.set_major_formatter(percent_ticks())
    axes.locator_params(axis="y", steps=[1, 2, 5, 10], nbins=6)
    axes.grid(axis="y", alpha=0.25, linewidth=0.6)


def legend_below(figure: Figure, axes: Axes) -> None:
    """One legend for the whole figure, where it covers no data."""
    handles, labels = axes.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=min(len(labels), 5))


def plain(name: object, width: int = 34) -> str:
    """A user's name for something, on one short line and safe from being read as maths."""
    text = printable(str(name))
    if len(text) > width:
        text = f"{text[: width // 2]}…{text[-(width // 2 - 1) :]}"
    return text.replace("$", r"\$")
