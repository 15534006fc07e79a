"""Decision regions that redraw quickly enough to follow a slider."""

import io
from collections.abc import Sequence

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.image import imsave
from matplotlib.lines import Line2D

from ..datasets.split import Split
from ..models.base import Classifier
from .regions import draw_regions, frame_plane, legend_marks


class LiveRegions:
    """Pictures of one model after another on a split's training points. The axes and legend are drawn only once."""

    def __init__(self, split: Split, sure: float | None = None, more_marks: Sequence[Line2D] = ()) -> None:
        self.split, self.sure = split, sure
        figure = Figure(figsize=(5, 3.8), dpi=110)
        self.axes = figure.add_axes((0.1, 0.11, 0.585, 0.77))
        frame_plane(self.axes, split.X_train)
        figure.legend(handles=[*legend_marks(split.classes), *more_marks], loc="center right")
        self.canvas = FigureCanvasAgg(figure)
        self.canvas.draw()
        self.background = self.canvas.copy_from_bbox(figure.bbox)

    def draw(self, model: Classifier, title: str = "Training points") -> bytes:
        """The model's regions with its training and test accuracy, as a PNG."""
        draw_regions(self.axes, model, *self.split.train, self.sure)
        return self.finish(model, title)

    def finish(self, model: Classifier, title: str) -> bytes:
        """Paint what was added to the axes over the stored background, and take it off again."""
        train, test = (np.mean(model.predict(X) == y) for X, y in (self.split.train, self.split.test))
        self.canvas.restore_region(self.background)
        self.axes.draw_artist(self.axes.set_title(f"{title}\ntraining accuracy {train:.0%}, test {test:.0%}"))
        added = [*self.axes.patches, *self.axes.lines, *self.axes.collections]
        for artist in sorted(added, key=lambda artist: artist.get_zorder()):
            self.axes.draw_artist(artist)
            artist.remove()
        png = io.BytesIO()
        imsave(png, np.asarray(self.canvas.buffer_rgba()), format="png", pil_kwargs={"compress_level": 1})
        return png.getvalue()
