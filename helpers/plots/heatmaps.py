"""Pictures of two-way tables."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..arrays import Array
from .style import AXIS_LABELS, INK, panels, plain


def plot_grids(sweeps: Mapping[str, pd.DataFrame]) -> Figure:
    """Accuracy in per cent over α × σ: a row of panels for each table, train beside test."""
    figure, all_axes = panels(2, len(sweeps), height=1.95 * len(sweeps) + 0.3, sharex=True, sharey=True)
    figure.set_layout_engine("constrained", hspace=0.07)
    grids = {
        f"{title}, {part}": 100 * table.pivot_table(part, "alpha", "sigma").iloc[::-1]
        for title, table in sweeps.items()
        for part in ("train", "test")
    }
    low, high = np.min(list(grids.values())), np.max(list(grids.values()))
    for axes, (title, grid) in zip(all_axes, grids.items(), strict=True):
        shade = (grid.to_numpy() - low) / max(high - low, 1)
        _heatmap(axes, grid.map("{:.0f}".format).rename(index="{:g}".format, columns="{:g}".format), shade)
        axes.set(title=title, xlabel=AXIS_LABELS["sigma"], ylabel=AXIS_LABELS["alpha"])
        axes.label_outer()
    return figure


def plot_confusion(counts: pd.DataFrame) -> Figure:
    """A confusion matrix, shaded by each count's share of its row. Past 20 classes, the shades stand alone."""
    crowded = len(counts) > 20
    names = [plain(name) for name in counts.columns]
    if len(set(names)) < len(names):  # shortening made two names alike
        rows, columns = ([f"{i}: {name}" for i, name in enumerate(axis, 1)] for axis in counts.axes)
        counts = counts.set_axis(rows).set_axis(columns, axis="columns")
    longest = max(map(len, names))
    figure, (axes,) = panels(height=min(1.5 + 0.22 * len(counts) + 0.08 * max(longest - 20, 0), 7.5))
    shade = counts.to_numpy() / np.maximum(counts.to_numpy().sum(axis=1, keepdims=True), 1)
    _heatmap(axes, counts.map(lambda count: str(count) if count and not crowded else ""), shade)
    if crowded:
        axes.tick_params(labelsize=5.5)
    if longest * len(counts) > 55:
        for label in axes.get_xticklabels():
            label.set(rotation=90 if crowded else 35, rotation_mode="anchor", ha="right", va="center_baseline")
    axes.set(xlabel="predicted class", ylabel="true class")
    return figure


def _heatmap(axes: Axes, texts: pd.DataFrame, shade: Array) -> None:
    rows, columns = (np.arange(size) for size in texts.shape)
    axes.pcolormesh(columns, rows, shade, cmap="Blues", vmin=0, vmax=1.1, edgecolors="white", linewidth=0.5)
    for (row, column), text in np.ndenumerate(texts.to_numpy()):
        colour = "white" if shade[row, column] > 0.62 else INK
        axes.text(column, row, text, ha="center", va="center", size=8, color=colour, in_layout=False)
    axes.set_xticks(columns, [plain(name) for name in texts.columns])
    axes.set_yticks(rows, [plain(name) for name in texts.index])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
