"""The figures of the spam chapter."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator

from ..experiments import names
from .style import CLASS_COLOURS, GREY, INK, MODEL_COLOURS, label_percent, label_x, legend_below, panels, plain


def plot_knn(
    sweep: pd.DataFrame,
    levels: Mapping[str, tuple[float, float]] | None = None,
    expected: pd.DataFrame | None = None,
) -> Figure:
    """k-NN's two error curves, with other models' (train, test) errors as lines or the exact mean as bands."""
    figure, (axes,) = panels(height=2.8 if levels else 2.1)
    colours = {"loo": INK, "test": MODEL_COLOURS[names.NEIGHBOURS]}
    for part, name, style in ("loo", "leave-one-out", "s--"), ("test", "test", "o-"):
        if expected is None:
            axes.plot(sweep[part], style, color=colours[part], label=f"k-NN, {name}")
            continue
        mean, sd = expected[part], expected[f"{part}_sd"]
        axes.plot(mean, style[1:], color=colours[part], label=f"{name}, expected")
        axes.fill_between(mean.index, mean - sd, mean + sd, color=colours[part], alpha=0.15, linewidth=0)
        axes.plot(sweep[part], style[0], color=colours[part], label=f"{name}, one draw")
    if levels:
        _label_levels(axes, levels, top=1.1 * sweep.max(axis=None))
    axes.xaxis.set_major_locator(FixedLocator(list(sweep.index), nbins=8 if levels else 20))
    label_x(axes, "k")
    label_percent(axes, "error")
    legend_below(figure, axes)
    return figure


def plot_path(path: pd.DataFrame, errors: pd.DataFrame, named: Sequence[str], chosen: float) -> Figure:
    """Weights (a column per feature) and `train` and `test` error, both indexed by λ."""
    figure, (left, right) = panels(2, height=2.3, width_ratios=[3, 2])
    colour = MODEL_COLOURS[names.LOGREG_L1]
    left.plot(path.drop(columns=list(named)), color=GREY, linewidth=0.4, alpha=0.6)
    for name, style in zip(named, ("-", "--", ":", "-."), strict=False):
        left.plot(path[name], style, color=colour, label=plain(name))
    left.set_ylabel("θ₀ − θ₁")
    if named:
        left.legend(loc="upper right")
    right.plot(errors["train"], "--", color=INK, label="train")
    right.plot(errors["test"], "o-", color=colour, label="test")
    right.legend(loc="lower right")
    right.set_ylim(0, 3 * errors["test"].min())
    label_percent(right, "error")
    for axes in left, right:
        if chosen > 0:  # a log axis has no place for zero
            axes.axvline(chosen, color=INK, linewidth=0.6)
        label_x(axes, "lam")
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
        axes.annotate(text, (1, error), (1.04, height), where, where, leader, color=colour, va="center", size=8)
