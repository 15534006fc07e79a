"""Numbered figures."""

import base64
import inspect
import io
import os
from typing import Any

from IPython.display import display
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from .numbering import captioned
from .text import say

PNG_DPI = 130
SCREEN_DPI = 110


def figure(drawing: Figure, number: str | None = None, caption: str | None = None) -> None:
    """Show a figure and its caption. It is stored as PNG for the screen and as PDF for print."""
    if not isinstance(drawing, Figure):
        raise TypeError(f"figure() needs a Matplotlib Figure, such as plt.gcf(), not a {type(drawing).__name__}.")
    box = lay_out(drawing)
    images = {"application/pdf": render(drawing, box, "pdf")}
    if not os.environ.get("MLHW_PRINT_ONLY"):  # `mlhw report` sets this when it will not store the outputs
        images["image/png"] = render(drawing, box, "png")
    data = {kind: base64.b64encode(image).decode("ascii") for kind, image in images.items()}
    display(data, raw=True, metadata={"image/png": {"width": round(SCREEN_DPI * box.width)}})
    say(captioned("Figure", number, caption and inspect.cleandoc(caption)))


def lay_out(drawing: Figure) -> Bbox:
    """Lay the figure out once, and return its bounds in inches, widened where a label sticks out."""
    if drawing.canvas.manager:  # pyplot made it, and would show it again when the cell ends
        from matplotlib import pyplot

        pyplot.close(drawing)
    if engine := drawing.get_layout_engine():
        engine.execute(drawing)
        drawing.set_layout_engine("none")
    return Bbox.union([drawing.bbox_inches, drawing.get_tightbbox().padded(0.02)])


def render(drawing: Figure, box: Bbox, kind: str) -> bytes:
    undated: dict[str, Any] = {"CreationDate": None} if kind == "pdf" else {"Software": None}
    buffer = io.BytesIO()
    with rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}):
        drawing.set_layout_engine(None)  # with any engine, even "none", savefig draws everything twice
        drawing.savefig(buffer, format=kind, dpi=PNG_DPI, bbox_inches=box, metadata=undated)
    return buffer.getvalue()
