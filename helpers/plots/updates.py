"""The perceptron just after a mistake: its regions, its weight vectors and the point that moved them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..datasets.split import Split
from ..experiments.online import Update
from .live import LiveRegions
from .regions import draw_regions, frame_plane, legend_marks
from .style import CLASS_COLOURS, INK, panels

RING: dict[str, Any] = {"linestyle": "", "marker": "o", "markersize": 10, "fillstyle": "none", "color": INK}


def plot_updates(split: Split, updates: Sequence[Update]) -> Figure:
    """A panel for each update, with the training points seen so far."""
    figure, all_axes = panels(len(updates), height=2.75, sharex=True, sharey=True)
    figure.set_layout_engine("compressed")
    for axes, update in zip(all_axes, updates, strict=True):
        frame_plane(axes, split.X_train[: updates[-1].seen])
        axes.set_title(_draw_update(axes, split, update))
        axes.label_outer()
    marks = [*legend_marks(split.classes), _ring_mark()]
    figure.legend(handles=marks, loc="outside lower center", ncols=len(marks), handletextpad=0.2, columnspacing=1)
    return figure


def live_updates(split: Split, updates: Sequence[Update]) -> Callable[[int], bytes]:
    """For a slider: a function from the number of an update, counted from 1, to its picture."""
    view = LiveRegions(split, more_marks=[_ring_mark()])
    return lambda update: view.finish(updates[update - 1].model, _draw_update(view.axes, split, updates[update - 1]))


def _draw_update(axes: Axes, split: Split, update: Update) -> str:
    """Returns a title, which says so if the weight vectors had to be shortened to fit."""
    W = update.model.weights
    shrink = int(np.ceil(np.abs(W).max() / axes.get_xlim()[1])) or 1
    draw_regions(axes, update.model, split.X_train[: update.seen], split.y_train[: update.seen])
    in_data_units: dict[str, Any] = {"angles": "xy", "scale_units": "xy", "scale": shrink, "minlength": 0}
    axes.quiver(*np.zeros_like(W), *W, color=CLASS_COLOURS, width=0.012, **in_data_units)
    axes.plot(*split.X_train[update.row], zorder=4, **RING)
    return f"Update {update.number} (example {update.seen})" + (f", scale 1:{shrink}" if shrink > 1 else "")


def _ring_mark() -> Line2D:
    return Line2D([], [], label="latest mistake", **RING)
