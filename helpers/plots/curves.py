"""Something measured, against something varied."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..experiments import Result, families
from ..models.checks import Array
from .style import GREY, INK, MODEL_COLOURS, label_percent, label_x, legend_below, panels, plain

Panels = Mapping[str, pd.DataFrame]
"""A table for each panel, by title."""


def plot_sweep(sweeps: Panels, over: str, model: str) -> Figure:
    """Train and test accuracy. Tables that hold several seeds are drawn as a mean with a band of one s.d."""
    figure, all_axes = panels(len(sweeps), sharey=True)
    for axes, (title, table) in zip(all_axes, sweeps.items(), strict=True):
        dense = table[over].nunique() > 100
        train = {"linewidth": 0.6} if dense else {"linestyle": "--"}
        _line(axes, table, over, "train", label="train", color=INK, **train)
        test = {"linewidth": 0.8} if dense else {"marker": "o"}
        _line(axes, table, over, "test", label="test", color=MODEL_COLOURS[model], **test)
        axes.set_title(title)
        label_x(axes, over)
    label_percent(all_axes[0], "accuracy")
    for axes in all_axes[1:]:
        label_percent(axes, "")
    all_axes[0].legend()
    return figure


def plot_models(tables: Panels, over: str, value: str, label: str) -> Figure:
    """A line for each `model`: the mean of `value` over seeds, with a band of one s.d."""
    figure, all_axes = panels(len(tables), sharey=True, height=2.5)
    for axes, (title, table) in zip(all_axes, tables.items(), strict=True):
        for (model, rows), marker in zip(table.groupby("model", sort=False), "os^Dv", strict=False):
            _line(axes, rows, over, value, label=model, color=MODEL_COLOURS[model], marker=marker)
        axes.set_title(title)
        label_x(axes, over)
        label_percent(axes, label if axes is all_axes[0] else "")
    legend_below(figure, all_axes[0])
    return figure


def plot_tuning(results: Sequence[Result]) -> Figure:
    """The cross-validated accuracy that chose each result's setting, with the choice ringed."""
    columns = min(len(results), 2)
    rows = -(-len(results) // columns)
    figure, all_axes = panels(columns, rows, height=1.9 * rows, sharey=True)
    for axes, result in zip(all_axes, results, strict=False):
        assert result.curve is not None
        ((over, chosen),) = result.setting.items()
        _line(axes, result.curve, over, "accuracy", color=MODEL_COLOURS[result.name], marker="o")
        axes.plot(chosen, result.curve["accuracy"].max(), "o", markersize=9, color=INK, fillstyle="none")
        axes.set_title(result.name)
        label_x(axes, over)
        label_percent(axes, "accuracy" if all_axes.index(axes) % columns == 0 else "")
    for axes in all_axes[len(results) :]:
        axes.remove()
    return figure


def plot_descent(histories: Mapping[str, Mapping[str, Array]]) -> Figure:
    """The objective's excess over its minimum after each step of several runs."""
    figure, all_axes = panels(len(histories), sharey=True, height=2.3)
    for axes, (title, runs) in zip(all_axes, histories.items(), strict=True):
        for (name, values), style in zip(runs.items(), ("o-", "s--", "^:"), strict=False):
            axes.plot(values, style, label=name, color=MODEL_COLOURS[families.LOGREG], fillstyle="none")
        axes.set(title=title, xlabel="iteration", yscale="log")
        axes.locator_params(axis="x", integer=True)
    all_axes[0].set_ylabel("objective − minimum")
    legend_below(figure, all_axes[0])
    return figure


def plot_mistakes(runs: pd.DataFrame) -> Figure:
    """Each run's `mistakes` and its `bound`, against its `margin`."""
    figure, (axes,) = panels(height=2.1)
    axes.loglog(runs["margin"], runs["bound"], "v", color=INK, label="bound 2R²/γ²")
    axes.loglog(runs["margin"], runs["mistakes"], "o", color=MODEL_COLOURS[families.PERCEPTRON], label="made")
    axes.set(xlabel="margin γ", ylabel="mistakes")
    axes.set_xticks(ticks := [0.002, 0.005, 0.01, 0.02], [f"{tick:g}" for tick in ticks])
    axes.minorticks_off()
    axes.legend(loc="upper right")
    return figure


def plot_knn(
    sweep: pd.DataFrame,
    levels: Mapping[str, tuple[float, float]] | None = None,
    expected: pd.DataFrame | None = None,
) -> Figure:
    """k-NN's two error curves, with other models' (train, test) errors as lines or the exact mean as bands."""
    figure, (axes,) = panels(height=3.2 if levels else 2.5)
    colours = {"loo": INK, "test": MODEL_COLOURS[families.NEIGHBOURS]}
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
    axes.set_xticks(sweep.index)
    label_x(axes, "k")
    label_percent(axes, "error")
    legend_below(figure, axes)
    return figure


def plot_path(path: pd.DataFrame, errors: pd.DataFrame, named: Sequence[str], chosen: float) -> Figure:
    """Weights (a column per feature) and `train` and `test` error, both indexed by λ."""
    figure, (left, right) = panels(2, height=2.7, width_ratios=[3, 2])
    colour = MODEL_COLOURS[families.LOGREG_L1]
    left.plot(path.drop(columns=list(named)), color=GREY, linewidth=0.4, alpha=0.6)
    for name, style in zip(named, ("-", "--", ":", "-."), strict=False):
        left.plot(path[name], style, color=colour, label=plain(name))
    left.set_ylabel("θ₀ − θ₁")
    left.legend(loc="upper right")
    right.plot(errors["train"], "--", color=INK, label="train")
    right.plot(errors["test"], "o-", color=colour, label="test")
    right.legend(loc="lower right")
    right.set_ylim(0, 3 * errors["test"].min())
    label_percent(right, "error")
    for axes in left, right:
        axes.axvline(chosen, color=INK, linewidth=0.6)
        label_x(axes, "lam")
    return figure


def plot_calibration(tables: Panels, event: str) -> Figure:
    """Observed share against stated probability, and how many cases each bin holds."""
    figure, (left, right) = panels(2, height=2.6)
    left.plot([0, 1], [0, 1], color=GREY, linewidth=0.8)
    for (model, table), marker in zip(tables.items(), "os^", strict=False):
        left.plot(table["stated"], table["observed"], marker=marker, color=MODEL_COLOURS[model], label=model)
        right.semilogy(table["stated"], table["count"], marker=marker, color=MODEL_COLOURS[model])
    left.set(xlabel=f"stated probability of {event}", ylabel=f"share that is {event}")
    right.set(xlabel=f"stated probability of {event}", ylabel="cases in the bin")
    legend_below(figure, left)
    return figure


def _line(axes: Axes, table: pd.DataFrame, x: str, y: str, **style: Any) -> None:
    groups = table.groupby(x)[y]
    mean, sd = groups.mean(), groups.std()
    axes.plot(mean, **style)
    if sd.notna().any():
        low, high = np.clip([mean - sd, mean + sd], 0, 1)
        axes.fill_between(mean.index, low, high, color=style["color"], alpha=0.15, linewidth=0)


def _label_levels(axes: Axes, levels: Mapping[str, tuple[float, float]], top: float) -> None:
    """Horizontal lines, named in the right margin with room between the names."""
    lines = [
        (error, f"{model}, {part}: {error:.1%}", MODEL_COLOURS[model], style)
        for model, errors in levels.items()
        for error, part, style in zip(errors, ("train", "test"), ("--", "-"), strict=True)
    ]
    top = max(top, 1.1 * max(lines)[0])
    axes.set_ylim(0, top)
    height = 0.0
    for error, text, colour, style in sorted(lines):
        height = max(error, height + top / 15)
        axes.axhline(error, color=colour, linestyle=style)
        leader = {"arrowstyle": "-", "color": colour, "linewidth": 0.6, "relpos": (0, 0.5)}
        where = axes.get_yaxis_transform()
        axes.annotate(text, (1, error), (1.04, height), where, where, leader, color=colour, va="center", size=8)
