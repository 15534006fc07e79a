"""Pictures of two-way tables."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..arrays import Array
from .style import AXIS_LABELS, INK, panels, plain


def plot_grids(sweeps: Mapping[str, pd.DataFrame], spare_column: bool = False) -> Figure:
    """Accuracy in per cent over α × σ: a row of panels for each table, train beside test.

    With `spare_column`, each row ends in an empty panel for the caller to draw in.
    """
    columns = 3 if spare_column else 2
    figure, all_axes = panels(columns, len(sweeps), height=1.8 * len(sweeps) + 0.2)
    all_axes = [axes for at, axes in enumerate(all_axes) if at % columns < 2]
    grids = {
        f"{title}, {part}": (100 * table.pivot_table(part, "alpha", "sigma")).round().iloc[::-1]
        for title, table in sweeps.items()
        for part in ("train", "test")
    }
    low, high = np.min(list(grids.values())), np.max(list(grids.values()))
    for axes, (title, grid) in zip(all_axes, grids.items(), strict=True):
        shade = (grid.to_numpy() - low) / max(high - low, 1)
        heatmap(axes, grid.map("{:.0f}".format).rename(index="{:g}".format, columns="{:g}".format), shade)
        axes.set(title=title, xlabel=AXIS_LABELS["sigma"], ylabel=AXIS_LABELS["alpha"])
        axes.label_outer()
        axes.tick_params(labelbottom=True)
    return figure


def heatmap(axes: Axes, texts: pd.DataFrame, shade: Array) -> None:
    """A grid of `texts`, each on a blue whose depth is its `shade`, from 0 to 1."""
    rows, columns = (np.arange(size) for size in texts.shape)
    axes.pcolormesh(columns, rows, shade, cmap="Blues", vmin=0, vmax=1.1, edgecolors="white", linewidth=0.5)
    for (row, column), text in np.ndenumerate(texts.to_numpy()):
        colour = "white" if shade[row, column] > 0.72 else INK
        axes.text(column, row, text, ha="center", va="center", size=9, color=colour, in_layout=False)
    axes.set_xticks(columns, [plain(name) for name in texts.columns])
    axes.set_yticks(rows, [plain(name) for name in texts.index])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
