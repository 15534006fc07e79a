"""Decision regions in the plane."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..arrays import Array
from ..models.base import Classifier, ProbabilisticClassifier
from .style import CLASS_COLOURS, CLASS_MARKERS, INK, PAGE_WIDTH, legend_below, panels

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
