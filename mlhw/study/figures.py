"""The figures that only the study's PDF has."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers.experiments import Result
from helpers.plots.heatmaps import heatmap
from helpers.plots.style import INK, MODEL_COLOURS, label_percent, label_x, panels, plain


def plot_tuning(results: Sequence[Result]) -> Figure:
    """The cross-validated accuracy that chose each result's setting, with the choice ringed."""
    columns = min(len(results), 2)
    rows = -(-len(results) // columns)
    figure, all_axes = panels(columns, rows, height=1.9 * rows, sharey=True)
    for axes, result in zip(all_axes, results, strict=False):
        assert result.curve is not None
        ((over, chosen),) = result.setting.items()
        axes.plot(result.curve.set_index(over)["accuracy"].sort_index(), "o-", color=MODEL_COLOURS[result.name])
        axes.plot(chosen, result.curve["accuracy"].max(), "o", markersize=9, color=INK, fillstyle="none")
        axes.set_title(result.name)
        label_x(axes, over)
        label_percent(axes, "accuracy" if all_axes.index(axes) % columns == 0 else "")
    for axes in all_axes[len(results) :]:
        axes.remove()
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
    heatmap(axes, counts.map(lambda count: str(count) if count and not crowded else ""), shade)
    if crowded:
        axes.tick_params(labelsize=5.5)
    if longest * len(counts) > 55:
        for label in axes.get_xticklabels():
            label.set(rotation=90 if crowded else 35, rotation_mode="anchor", ha="right", va="center_baseline")
    axes.set(xlabel="predicted class", ylabel="true class")
    return figure
