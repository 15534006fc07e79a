"""Pictures of the plane and of two-way tables."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..models.base import Classifier, ProbabilisticClassifier
from ..models.checks import Array
from .style import AXIS_LABELS, CLASS_COLOURS, CLASS_MARKERS, INK, PAGE_WIDTH, legend_below, panels, plain

REACH = 3.4  # of the axes, enough for standard normal points


def plot_regions(
    views: Mapping[str, tuple[Classifier, Array, Array]],
    columns: int | None = None,
    ringed: str | None = "misclassified",
    sure: float | None = None,
) -> Figure:
    """For each title, a model's decision regions under labelled 2-D points; those that it gets wrong are ringed.

    With `sure`, the regions are darker where the model gives a class at least that probability.
    """
    columns = columns or len(views)
    rows = len(views) // columns
    height = rows * min(PAGE_WIDTH / columns + 0.05, 2.5 if rows == 1 else 2.15) + 0.6
    figure, all_axes = panels(columns, rows, height, sharex=True, sharey=True)
    figure.set_layout_engine("compressed")
    reach = max(REACH, *(np.abs(X).max() + 0.2 for _, X, _ in views.values()))
    for axes, (title, (model, X, y)) in zip(all_axes, views.items(), strict=True):
        _shade(axes, model, reach, sure)
        for label, colour, marker in zip(model.classes, CLASS_COLOURS, CLASS_MARKERS, strict=False):
            axes.scatter(*X[y == label].T, sizes=[9], color=colour, marker=marker, linewidth=0, label=f"class {label}")
        wrong = model.predict(X) != y
        axes.scatter(*X[wrong].T, sizes=[42], facecolor="none", edgecolor=INK, linewidth=0.7, label=ringed)
        axes.set(title=title, aspect="equal", xlabel="$x_1$", ylabel="$x_2$", xticks=[-2, 0, 2], yticks=[-2, 0, 2])
        axes.label_outer()
    legend_below(figure, all_axes[0])
    return figure


def plot_grids(sweeps: Mapping[str, pd.DataFrame]) -> Figure:
    """Accuracy in per cent over α × σ: a row of panels for each table, train beside test."""
    figure, all_axes = panels(2, len(sweeps), height=1.95 * len(sweeps) + 0.3, sharex=True, sharey=True)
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
        axes.tick_params(axis="x", labelrotation=90 if crowded else 35, labelrotation_mode="xtick")
    axes.set(xlabel="predicted class", ylabel="true class")
    return figure


def _shade(axes: Axes, model: Classifier, reach: float, sure: float | None) -> None:
    side = np.linspace(-reach, reach, 90)
    points = np.dstack(np.meshgrid(side, side)).reshape(-1, 2)
    scores = model.scores(points).T.reshape(-1, len(side), len(side))
    scores = scores - 1e-12 * np.arange(len(scores))[:, None, None]  # ties go to the first class
    for c, colour in enumerate(CLASS_COLOURS[: len(scores)]):
        layers = [scores[c] - np.delete(scores, c, axis=0).max(axis=0)]
        if sure and isinstance(model, ProbabilisticClassifier):
            layers.append(np.exp(model.predict_log_proba(points)[:, c]).reshape(len(side), -1) - sure)
        for layer in layers:
            axes.contourf(side, side, layer, levels=[0, np.inf], colors=[colour], alpha=0.16)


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
