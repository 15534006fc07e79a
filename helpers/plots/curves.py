"""Something measured, against something varied."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..experiments import names
from .style import INK, MODEL_COLOURS, label_percent, label_x, panels

Panels = Mapping[str, pd.DataFrame]
"""A table for each panel, by title."""


def plot_sweeps(sweeps: Panels, over: str, model: str) -> Figure:
    """A `draw_sweep` for each title, two to a row."""
    rows = len(sweeps) // 2
    figure, all_axes = panels(2, rows, height=1.6 * rows + 0.2, sharey=True)
    for axes, (title, table) in zip(all_axes, sweeps.items(), strict=True):
        draw_sweep(axes, table, over, model)
        axes.set_title(title)
    for axes in all_axes[1::2]:
        axes.set_ylabel("")
    for axes in all_axes[:-2]:  # their ticks keep their labels, since each row can have a range of its own
        axes.set_xlabel("")
    all_axes[0].legend(loc="lower left")
    return figure


def draw_sweep(axes: Axes, table: pd.DataFrame, over: str, model: str) -> None:
    """Train and test accuracy. Several rows for one value are drawn as their mean, with a band of one s.d."""
    _mean_line(axes, table, over, "train", label="train", color=INK, linestyle="--", zorder=3)
    _mean_line(axes, table, over, "test", label="test", color=MODEL_COLOURS[model], marker="o")
    label_x(axes, over)
    label_percent(axes, "accuracy")


def plot_traces(traces: Panels) -> Figure:
    """The perceptron's accuracy by examples seen. Train and test get a row each, since they would hide each other."""
    figure, all_axes = panels(len(traces), 2, height=2.8, sharex=True, sharey=True)
    parts = {"train": ("training accuracy", INK), "test": ("test accuracy", MODEL_COLOURS[names.PERCEPTRON])}
    for axes, (part, title) in zip(all_axes, product(parts, traces), strict=True):
        label, colour = parts[part]
        axes.plot(traces[title]["seen"], traces[title][part], color=colour, linewidth=0.7, drawstyle="steps-post")
        axes.set_title(title if part == "train" else "")
        label_x(axes, "seen")
        label_percent(axes, label)
        axes.label_outer()
    return figure


def _mean_line(axes: Axes, table: pd.DataFrame, x: str, y: str, **style: Any) -> None:
    groups = table.groupby(x)[y]
    mean, sd = groups.mean(), groups.std()
    axes.plot(mean, **style)
    if sd.notna().any():
        low, high = np.clip([mean - sd, mean + sd], 0, 1)
        axes.fill_between(mean.index, low, high, color=style["color"], alpha=0.15, linewidth=0)
