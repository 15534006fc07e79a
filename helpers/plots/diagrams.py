"""Pictures that go with the derivations."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..arrays import Array
from .style import CLASS_COLOURS, CLASS_MARKERS, GREY, INK, label_percent, label_x, legend_below, panels

TEST_COLOUR = "#D55E00"


def plot_perceptron_loss() -> Figure:
    """The perceptron, hinge and 0-1 losses against the signed score."""
    figure, (axes,) = panels(height=1.7)
    axes.plot([-2, 0, 0, 2], [1, 1, 0, 0], ":", color=INK, label="0–1 loss: what we care about")
    axes.plot([-2, 1, 2], [3, 0, 0], "--", color=GREY, label="hinge loss, max(0, 1 − signed score)")
    axes.plot([-2, 0, 2], [2, 0, 0], color=TEST_COLOUR, linewidth=2, label="perceptron loss")
    axes.set(xlabel=r"signed score $y\,\mathbf{w}^\top\mathbf{x}$", ylabel="loss", xticks=range(-2, 3))
    axes.legend()
    return figure


def plot_densities(pairs: Mapping[str, tuple[Any, Any]]) -> Figure:
    """For each title, two SciPy distributions at prior ½ each. The grey area is the Bayes error."""
    figure, all_axes = panels(len(pairs), height=1.8)
    for axes, (title, pair) in zip(all_axes, pairs.items(), strict=True):
        ends = [end for density in pair for end in density.interval(0.995)]
        x = np.linspace(min(ends) - 0.5, max(ends) + 0.5, 800)
        joint = np.array([density.pdf(x) / 2 for density in pair])
        for k, style in enumerate(("-", "--")):
            axes.plot(x, joint[k], style, color=CLASS_COLOURS[k], label=f"class {k}")
        axes.fill_between(x, joint.min(axis=0), color=GREY, alpha=0.4, linewidth=0, label="Bayes error")
        axes.set(title=title, xlabel="$x$", ylim=(0, None))
    all_axes[0].set_ylabel("$p(x, y)$")
    legend_below(figure, all_axes[0])
    return figure


def plot_error_by_complexity(measured: pd.DataFrame, bayes_error: float) -> Figure:
    """A sketch of error against complexity, beside `histogram_errors` for one training-set size."""
    figure, (sketch, right) = _sketch_and_measurement()
    x = np.linspace(0, 1, 200)
    train, test = 0.75 * np.exp(-4.2 * x), 0.28 + 0.52 * np.exp(-6 * x) + 0.36 * x**2
    _error_curves(sketch, x, train, test, 0.25)
    sketch.set(xlabel="model complexity →", ylabel="error →", yticks=[0])
    _error_curves(right, measured["bins"], measured["train"], measured["test"], bayes_error)
    label_x(right, "bins")
    label_percent(right, "error")
    for axes, best in (sketch, x[test.argmin()]), (right, measured["bins"].iloc[measured["test"].argmin()]):
        axes.axvline(best, color=GREY, linewidth=1, label="most complex model supported")
    for position, text in (0.19, "underfits"), (0.72, "overfits"):
        sketch.text(position, 0.74, text, ha="center", style="italic")
    legend_below(figure, sketch)
    return figure


def plot_error_by_size(measured: pd.DataFrame, bayes_error: float) -> Figure:
    """A sketch of error against training-set size, beside `histogram_errors` for one number of bins."""
    figure, (sketch, right) = _sketch_and_measurement()
    x = np.linspace(0, 1, 200)
    _error_curves(sketch, x, 0.36 * (1 - np.exp(-5 * x)), 0.36 + 0.44 * np.exp(-5 * x), 0.25)
    sketch.annotate("", (0.95, 0.25), (0.95, 0.36), arrowprops={"arrowstyle": "<->", "shrinkA": 0, "shrinkB": 0})
    sketch.text(0.95, 0.16, "bias", ha="center", va="center", style="italic")
    sketch.set(xlabel="training-set size →", ylabel="error →", yticks=[0])
    _error_curves(right, measured["size"], measured["train"], measured["test"], bayes_error)
    label_x(right, "size")
    label_percent(right, "error")
    legend_below(figure, sketch)
    return figure


def plot_best_complexity(best: pd.DataFrame) -> Figure:
    """A sketch of training-set size against the best complexity, beside the best `bins` for each `size`."""
    figure, (sketch, right) = _sketch_and_measurement()
    x = np.linspace(0, 1, 200)
    sketch.plot(x, 0.1 + 0.8 * np.minimum(x / 0.8, 1) ** 0.5, color=TEST_COLOUR)
    sketch.set(xlabel="training-set size →", ylabel="best complexity →", xlim=(0, 1), ylim=(0, 1))
    sketch.set_yticks([0.1, 0.9], ["simplest", "most\ncomplex"])
    right.plot(best["size"], best["bins"], "o-", color=TEST_COLOUR)
    right.set(ylabel="best number of bins", ylim=(0, None))
    right.set_xlabel("training-set size")
    return figure


def plot_boundaries(X: Array, y: Array, directions: Mapping[str, Array]) -> Figure:
    """Two classes in the plane, with the line normal to each direction through the midpoint of their means."""
    figure, (axes,) = panels(height=1.8)
    classes = {label: X[y == label] for label in np.unique(y)}
    for (label, points), marker, colour in zip(classes.items(), CLASS_MARKERS, CLASS_COLOURS, strict=False):
        axes.plot(*points.T, marker, color=colour, markersize=2.5, label=f"class {label}")
    middle = np.mean([points.mean(axis=0) for points in classes.values()], axis=0)
    for (name, w), linestyle in zip(directions.items(), ("--", "-"), strict=True):
        along = np.array([-w[1], w[0]]) / np.linalg.norm(w)
        axes.axline(middle, middle + along, color=INK, linestyle=linestyle, label=name)
    axes.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
    figure.legend(loc="outside right center")
    return figure


def _sketch_and_measurement() -> tuple[Figure, list[Axes]]:
    figure, (sketch, measured) = panels(2, height=2.0)
    sketch.set(title="Sketch", xticks=[])
    measured.set_title("Measured")
    return figure, [sketch, measured]


def _error_curves(axes: Axes, x: Array, train: Array, test: Array, bayes_error: float) -> None:
    axes.plot(x, test, color=TEST_COLOUR, label="test error")
    axes.plot(x, train, "--", color=INK, label="training error")
    axes.axhline(bayes_error, color=CLASS_COLOURS[0], linestyle=":", label="Bayes error")
    axes.set_ylim(0, None)
    axes.margins(x=0)
