"""The plot that A1 asks for, which students draw with their own numbers."""

from collections.abc import Mapping
from itertools import cycle

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator

from ..experiments import names
from .style import CLASS_COLOURS, INK, MODEL_COLOURS, label_percent, label_x, legend_below, panels


def plot_knn(sweep: pd.DataFrame, levels: Mapping[str, tuple[float, float]] | None = None) -> Figure:
    """k-NN's `loo` and `test` error against K, with other models' (train, test) errors as horizontal lines."""
    figure, (axes,) = panels(height=2.8 if levels else 2.1)
    axes.plot(sweep["loo"], "s--", color=INK, label="k-NN, leave-one-out")
    axes.plot(sweep["test"], "o-", color=MODEL_COLOURS[names.NEIGHBOURS], label="k-NN, test")
    if levels:
        _label_levels(axes, levels, top=1.1 * sweep.max(axis=None))
    axes.xaxis.set_major_locator(FixedLocator(list(sweep.index), nbins=8 if levels else 20))
    label_x(axes, "k")
    label_percent(axes, "error")
    legend_below(figure, axes)
    return figure


def _label_levels(axes: Axes, levels: Mapping[str, tuple[float, float]], top: float) -> None:
    """Horizontal lines, named in the right margin with room between the names."""
    lines = [
        (error, f"{model}, {part}: {error:.1%}", MODEL_COLOURS.get(model, spare), style)
        for (model, errors), spare in zip(levels.items(), cycle(CLASS_COLOURS))
        for error, part, style in zip(errors, ("train", "test"), ("--", "-"), strict=True)
    ]
    top = max(top, 1.1 * max(lines)[0])
    axes.set_ylim(0, top)
    height = 0.0
    for error, text, colour, style in sorted(lines):
        height = max(error, height + top / 11)
        axes.axhline(error, color=colour, linestyle=style)
        leader = {"arrowstyle": "-", "color": colour, "linewidth": 0.6, "relpos": (0, 0.5)}
        where = axes.get_yaxis_transform()
        axes.annotate(text, (1, error), (1.04, height), where, where, leader, color=colour, va="center", size=9)
