"""Decision regions in the plane."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ..arrays import Array
from ..models.base import Classifier, LinearClassifier, ProbabilisticClassifier
from .style import CLASS_COLOURS, CLASS_MARKERS, INK, PAGE_WIDTH, panels

MARKER_SIZE = 3.4


def plot_regions(
    views: Mapping[str, tuple[Classifier | Array, Array, Array]],
    columns: int | None = None,
    ringed: str | None = "misclassified",
    sure: float | None = None,
    tallest: float = 2.5,
    truth: Array | None = None,
) -> Figure:
    """For each title, a model's decision regions under labelled 2-D points; those that it gets wrong are outlined.

    A weight matrix can stand for a model. `ringed` names the outlined points in the legend. With `sure`, the regions
    are darker where the model gives a class at least that probability. A single row is at most `tallest` inches high.
    The boundaries of the weight matrix `truth` are dashed.
    """
    columns = columns or len(views)
    rows = len(views) // columns
    room_beside = columns <= 2  # for the legend, which otherwise goes below
    height = rows * min(PAGE_WIDTH / columns + 0.05, tallest if rows == 1 else 2.3) + (0.25 if room_beside else 0.6)
    figure, all_axes = panels(columns, rows, height, sharex=True, sharey=True)
    figure.set_layout_engine("compressed")
    every_point = np.vstack([X for _, X, _ in views.values()])
    for axes, (title, (rule, X, y)) in zip(all_axes, views.items(), strict=True):
        model = as_model(rule) if isinstance(rule, np.ndarray) else rule
        frame_plane(axes, every_point)
        draw_regions(axes, model, X, y, sure, size=MARKER_SIZE if columns > 2 else 4.2)
        if truth is not None:
            _dash_edges(axes, truth)
        axes.set_title(title)
        axes.label_outer()
    figure.legend(
        handles=legend_marks(model.classes, ringed),
        loc="outside right center" if room_beside else "outside lower center",
        ncols=1 if room_beside else 6,
        handletextpad=0,
    )
    return figure


def _dash_edges(axes: Axes, W: Array) -> None:
    angles = np.linspace(0, 2 * np.pi, 3600, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    winners = np.argmax(circle @ W, axis=1)
    edges = circle[winners != np.roll(winners, 1)]
    for end in 2 * axes.get_xlim()[1] * edges:
        axes.plot([0, end[0]], [0, end[1]], "--", color=INK, linewidth=1.1)


def planes(*titles: str, reach: float, height: float = 2.1) -> tuple[Figure, list[Axes]]:
    """For a sketch: a square piece of the plane under each title, with no ticks, out to `reach` from the origin."""
    figure, all_axes = panels(len(titles), height=height)
    for axes, title in zip(all_axes, titles, strict=True):
        _square(axes, reach, ticks=[])
        axes.set_title(title)
    return figure, all_axes


def draw_points(axes: Axes, X: Array, y: Array, size: float = MARKER_SIZE) -> None:
    """Each class, counted from 0, in its own colour and shape."""
    for label in np.unique(y):
        colour, marker = CLASS_COLOURS[label], CLASS_MARKERS[label]
        axes.plot(*X[y == label].T, marker, color=colour, markersize=size, markeredgewidth=0)


def frame_plane(axes: Axes, X: Array) -> None:
    """Square axes around the origin that hold every point."""
    reach = max(2.5, np.abs(X).max() + 0.2)
    tick = 2 if reach < 6 else 2 * (reach // 3)  # a student's data can have any scale
    _square(axes, reach, ticks=[-tick, 0, tick])


def _square(axes: Axes, reach: float, ticks: list[float]) -> None:
    axes.set(aspect="equal", xticks=ticks, yticks=ticks, xlim=(-reach, reach), ylim=(-reach, reach))
    axes.set_xlabel("x₁", style="italic")
    axes.set_ylabel("x₂", style="italic")


def draw_regions(
    axes: Axes, model: Classifier, X: Array, y: Array, sure: float | None = None, size: float = MARKER_SIZE
) -> None:
    """A wrong point gets an outline no larger than itself, so that neighbours stay apart in a small panel."""
    _shade(axes, model, sure)
    wrong = model.predict(X) != y
    for label, colour, marker in zip(model.classes, CLASS_COLOURS, CLASS_MARKERS, strict=False):
        style: dict[str, Any] = {"color": colour, "markersize": size}
        axes.plot(*X[(y == label) & ~wrong].T, marker, markeredgewidth=0, **style)
        axes.plot(*X[(y == label) & wrong].T, marker, markeredgewidth=0.8, markeredgecolor=INK, zorder=3, **style)


def legend_marks(classes: Array, outlined: str | None = "misclassified") -> list[Line2D]:
    marks = [
        Line2D([], [], linestyle="", marker=marker, color=colour, label=f"class {label}")
        for label, colour, marker in zip(classes, CLASS_COLOURS, CLASS_MARKERS, strict=False)
    ]
    if outlined:
        marks.append(Line2D([], [], linestyle="", marker="o", color=INK, fillstyle="none", label=outlined))
    return marks


def as_model(W: Array) -> LinearClassifier:
    return LinearClassifier(np.arange(W.shape[1]), W, np.zeros(W.shape[1]))


def _shade(axes: Axes, model: Classifier, sure: float | None) -> None:
    side = np.linspace(*axes.get_xlim(), 90)
    points = np.dstack(np.meshgrid(side, side)).reshape(-1, 2)
    scores = model.scores(points).T
    scores = scores - 1e-12 * np.arange(len(scores))[:, None]  # ties go to the first class
    for c, colour in enumerate(CLASS_COLOURS[: len(scores)]):
        _fill_where_positive(axes, side, scores[c] - np.delete(scores, c, axis=0).max(axis=0), colour)
    if sure and isinstance(model, ProbabilisticClassifier):
        for probability, colour in zip(np.exp(model.predict_log_proba(points).T), CLASS_COLOURS, strict=False):
            _fill_where_positive(axes, side, probability - sure, colour)


def _fill_where_positive(axes: Axes, side: Array, values: Array, colour: str) -> None:
    """What `axes.contourf` does, without the colour map that takes most of its time."""
    contours = contour_generator(side, side, values.reshape(len(side), -1), fill_type="OuterCode")
    for corners, codes, *_ in zip(*contours.filled(0, np.inf), strict=True):
        axes.add_artist(PathPatch(Path(corners, codes), facecolor=colour, alpha=0.16, linewidth=0))
