"""A figure and a number format."""

from matplotlib.figure import Figure

from helpers.plots.curves import Panels, mean_line
from helpers.plots.style import MODEL_COLOURS, label_percent, label_x, legend_below, panels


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


def scientific(value: float) -> str:
    """A small or large number in typeset maths."""
    mantissa, exponent = f"{value:.1e}".split("e")
    return rf"${mantissa} \times 10^{{{int(exponent)}}}$" if value else "$0$"
