"""Three figures and a number format."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from helpers.arrays import Array
from helpers.experiments import LOGREG
from helpers.plots.curves import Panels, mean_line
from helpers.plots.style import GREY, MODEL_COLOURS, label_percent, label_x, legend_below, panels


def plot_models(tables: Panels, over: str, value: str, label: str) -> Figure:
    """A line for each `model`: the mean of `value` over seeds, with a band of one s.d."""
    figure, all_axes = panels(len(tables), sharey=True, height=2.5)
    for axes, (title, table) in zip(all_axes, tables.items(), strict=True):
        for (model, rows), marker in zip(table.groupby("model", sort=False), "os^Dv", strict=False):
            mean_line(axes, rows, over, value, label=model, color=MODEL_COLOURS[model], marker=marker)
        axes.set_title(title)
        label_x(axes, over)
        label_percent(axes, label if axes is all_axes[0] else "")
    legend_below(figure, all_axes[0])
    return figure


def plot_calibration(tables: Panels, event: str) -> Figure:
    """Observed share against stated probability, and how many cases each bin holds."""
    figure, (left, right) = panels(2, height=2.2)
    left.plot([0, 1], [0, 1], color=GREY, linewidth=0.8)
    for (model, table), marker in zip(tables.items(), "os^", strict=False):
        left.plot(table["stated"], table["observed"], marker=marker, color=MODEL_COLOURS[model], label=model)
        right.semilogy(table["stated"], table["count"], marker=marker, color=MODEL_COLOURS[model])
    left.set(xlabel=f"stated probability of {event}", ylabel=f"share that is {event}")
    right.set(xlabel=f"stated probability of {event}", ylabel="cases in the bin")
    legend_below(figure, left)
    return figure


def plot_descent(histories: Mapping[str, Mapping[str, Array]]) -> Figure:
    """The objective's excess over its minimum after each step of several runs."""
    figure, all_axes = panels(len(histories), sharey=True, height=2.0)
    for axes, (title, runs) in zip(all_axes, histories.items(), strict=True):
        for (name, values), style in zip(runs.items(), ("o-", "s--", "^:"), strict=False):
            axes.plot(values, style, label=name, color=MODEL_COLOURS[LOGREG], fillstyle="none")
        axes.set(title=title, xlabel="iteration", yscale="log")
        axes.locator_params(axis="x", integer=True)
    all_axes[0].set_ylabel("objective − minimum")
    legend_below(figure, all_axes[0])
    return figure


def scientific(value: float) -> str:
    """A small or large number in typeset maths."""
    mantissa, exponent = f"{value:.1e}".split("e")
    return rf"${mantissa} \times 10^{{{int(exponent)}}}$" if value else "$0$"
