"""Classifiers side by side."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from ..experiments import Result
from .style import GREY, MODEL_COLOURS, panels, percent_ticks


def plot_scores(results: Mapping[str, Sequence[Result]], label: str = "test accuracy") -> Figure:
    """For each title, a panel with every classifier's accuracy and its 95% Wilson interval."""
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
