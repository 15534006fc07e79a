"""Classifiers side by side."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..experiments import LOGREG, PERCEPTRON, Result
from .style import GREY, INK, MODEL_COLOURS, label_percent, label_x, legend_below, panels, percent_ticks


def plot_scores(results: Mapping[str, Sequence[Result]], label: str = "test accuracy") -> Figure:
    """For each title, a panel with every classifier's accuracy and its 95% interval."""
    names = list(dict.fromkeys(result.name for group in results.values() for result in group))
    figure, all_axes = panels(len(results), height=0.8 + 0.27 * len(names), sharex=True, sharey=True)
    for axes, (title, group) in zip(all_axes, results.items(), strict=True):
        for result in group:
            row, colour = names.index(result.name), MODEL_COLOURS.get(result.name, GREY)
            axes.hlines(row, *result.accuracy.interval, color=colour)
            axes.plot(result.accuracy.value, row, "o", color=colour, markersize=5)
        axes.set(title=title, xlabel=label, ylim=(len(names) - 0.5, -0.5))
        axes.set_yticks(range(len(names)), names)
        axes.xaxis.set_major_formatter(percent_ticks())
        axes.locator_params(axis="x", steps=[1, 2, 5, 10], nbins=12 // len(results))
        axes.grid(axis="x", alpha=0.25, linewidth=0.6)
    return figure


def plot_curves(by_epoch: ArrayLike, lams: ArrayLike, by_lam: ArrayLike) -> Figure:
    """The perceptron's (train, test) accuracies after each epoch, beside logistic regression's for each λ."""
    figure, all_axes = panels(2, height=2.1, sharey=True)
    epochs = np.arange(np.shape(by_epoch)[1]) + 1
    sweeps = (PERCEPTRON, "epochs", epochs, by_epoch), (LOGREG, "lam", np.asarray(lams), by_lam)
    for axes, (name, over, values, accuracies) in zip(all_axes, sweeps, strict=True):
        train, test = np.asarray(accuracies)[:, values.argsort()]
        axes.plot(np.sort(values), train, "--", color=INK, label="train")
        axes.plot(np.sort(values), test, "o-", color=MODEL_COLOURS[name], label="test")
        axes.set_title(name)
        axes.legend(ncols=2)
        label_x(axes, over)
        label_percent(axes, "accuracy" if axes is all_axes[0] else "")
    return figure


def plot_bars(accuracies: pd.Series) -> Figure:
    """A bar for each classifier's test accuracy."""
    figure, (axes,) = panels(height=1.2)
    colours = [MODEL_COLOURS.get(name, GREY) for name in accuracies.index]
    axes.bar_label(axes.barh(accuracies.index, accuracies, color=colours), fmt="{:.1%}", padding=3)
    axes.set(xlim=(0, 1), xlabel="test accuracy")
    axes.xaxis.set_major_formatter(percent_ticks())
    axes.invert_yaxis()
    return figure


def plot_cuts(accuracies: pd.DataFrame) -> Figure:
    """A line for each column, a classifier, through its test accuracy on each row, a cut of the file."""
    figure, (axes,) = panels(height=1.9)
    cuts = np.arange(len(accuracies)) + 1
    for name, marker in zip(accuracies.columns, "os^", strict=True):
        label = f"{name}: mean {accuracies[name].mean():.1%}"
        axes.plot(cuts, accuracies[name], marker=marker, color=MODEL_COLOURS[name], label=label)
    axes.set(xticks=cuts, xlabel="cut")
    label_percent(axes, "test accuracy")
    legend_below(figure, axes)
    return figure
