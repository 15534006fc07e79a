"""Something measured, against something varied."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..experiments import names
from .style import INK, MODEL_COLOURS, label_percent, label_x, legend_below, panels

Panels = Mapping[str, pd.DataFrame]
"""A table for each panel, by title."""


def plot_sweep(sweeps: Panels, over: str, model: str, height: float = 2.3) -> Figure:
    """Train and test accuracy. Tables that hold several seeds are drawn as a mean with a band of one s.d."""
    figure, all_axes = panels(len(sweeps), height=height, sharey=True)
    for axes, (title, table) in zip(all_axes, sweeps.items(), strict=True):
        dense = table[over].nunique() > 100
        train = {"linewidth": 0.6} if dense else {"linestyle": "--"}
        mean_line(axes, table, over, "train", label="train", color=INK, zorder=3, **train)
        test = {"linewidth": 0.8} if dense else {"marker": "o"}
        mean_line(axes, table, over, "test", label="test", color=MODEL_COLOURS[model], **test)
        axes.set_title(title)
        label_x(axes, over)
    label_percent(all_axes[0], "accuracy")
    for axes in all_axes[1:]:
        label_percent(axes, "")
    all_axes[0].legend()
    return figure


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


def plot_mistakes(runs: pd.DataFrame) -> Figure:
    """Each run's `mistakes` and its `bound`, against its `margin`."""
    figure, (axes,) = panels(height=2.1)
    axes.loglog(runs["margin"], runs["bound"], "v", color=INK, label="bound 2R²/γ²")
    axes.loglog(runs["margin"], runs["mistakes"], "o", color=MODEL_COLOURS[names.PERCEPTRON], label="made")
    axes.set(xlabel="margin γ", ylabel="mistakes")
    axes.set_xticks(ticks := [0.002, 0.005, 0.01, 0.02], [f"{tick:g}" for tick in ticks])
    axes.minorticks_off()
    legend_below(figure, axes)
    return figure


def mean_line(axes: Axes, table: pd.DataFrame, x: str, y: str, **style: Any) -> None:
    groups = table.groupby(x)[y]
    mean, sd = groups.mean(), groups.std()
    axes.plot(mean, **style)
    if sd.notna().any():
        low, high = np.clip([mean - sd, mean + sd], 0, 1)
        axes.fill_between(mean.index, low, high, color=style["color"], alpha=0.15, linewidth=0)
