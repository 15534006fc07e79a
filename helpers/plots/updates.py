"""The perceptron just after a mistake: its regions, its weight vectors and the point that moved them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..arrays import Array
from ..datasets.split import Split
from .live import LiveRegions
from .regions import as_model, draw_regions, frame_plane, legend_marks
from .style import CLASS_COLOURS, INK, panels

RING: dict[str, Any] = {"linestyle": "", "marker": "o", "markersize": 10, "fillstyle": "none", "color": INK}
History = Sequence[tuple[int, Array]]
"""The number of examples seen and the weights, at the start and after each mistake."""


def plot_updates(split: Split, history: History) -> Figure:
    """A panel for each mistake, with the training points seen so far."""
    figure, all_axes = panels(len(history) - 1, height=2.7)
    seen, _ = history[-1]
    for number, axes in enumerate(all_axes, start=1):
        frame_plane(axes, split.X_train[:seen])
        axes.set_title(_draw_update(axes, split, history, number))
        axes.label_outer()
    marks = [*legend_marks(split.classes, outlined=None), Line2D([], [], label="cause of the update", **RING)]
    figure.legend(handles=marks, loc="outside lower center", ncols=len(marks), handletextpad=0.2)
    return figure


def live_updates(split: Split, history: History) -> Callable[[int], bytes]:
    """For a slider: a function from the number of a mistake, counted from 1, to its picture."""
    view = LiveRegions(split, more_marks=[Line2D([], [], label="cause of the update", **RING)])
    return lambda mistake: view.finish(as_model(history[mistake][1]), _draw_update(view.axes, split, history, mistake))


def _draw_update(axes: Axes, split: Split, history: History, number: int) -> str:
    """Returns a title, which says so if the weight vectors had to be shortened to fit."""
    (_, before), (seen, W) = history[number - 1], history[number]
    row = (seen - 1) % len(split.y_train)
    x, label = split.X_train[row], split.y_train[row]
    shrink = int(np.ceil(np.abs(W).max() / axes.get_xlim()[1])) or 1
    draw_regions(axes, as_model(W), split.X_train[:seen], split.y_train[:seen])
    in_data_units: dict[str, Any] = {"angles": "xy", "scale_units": "xy", "scale": shrink, "minlength": 0}
    axes.quiver(*np.zeros_like(W), *W, color=CLASS_COLOURS, width=0.012, **in_data_units)
    axes.plot(*x, zorder=4, **RING)
    title = f"Class {label}, taken for class {np.argmax(x @ before)}"
    return title if shrink == 1 else f"{title} (arrows 1:{shrink})"
