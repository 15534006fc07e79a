"""Numbered figures, and figures that follow sliders."""

import base64
import inspect
import io
from collections.abc import Callable, Sequence
from typing import Any

from IPython.display import display
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from .text import say

PNG_DPI = 130
SCREEN_DPI = 110


def figure(drawing: Figure, number: str, caption: str) -> None:
    """Show a figure and its caption. It is stored as PNG for the screen and as PDF for print."""
    box = _lay_out(drawing)
    images = {"image/png": _render(drawing, box, "png"), "application/pdf": _render(drawing, box, "pdf")}
    data = {kind: base64.b64encode(image).decode("ascii") for kind, image in images.items()}
    display(data, raw=True, metadata={"image/png": {"width": round(SCREEN_DPI * box.width)}})
    say(f"**Figure {number}.** {inspect.cleandoc(caption)}")


def sliders(draw: Callable[..., Figure], **choices: Sequence[Any]) -> None:
    """A slider for each of `draw`'s arguments, over a figure that is redrawn as they move."""
    import ipywidgets  # slow to import, and only some notebooks need it

    def redraw(_: object = None) -> None:
        drawing = draw(**{name: control.value for name, control in controls.items()})
        picture.value = _render(drawing, _lay_out(drawing), "png")

    controls = {
        name: ipywidgets.SelectionSlider(
            options=[(f"{value:.4g}", value) for value in values],
            index=len(values) // 2,
            description=name,
            layout={"width": "36em"},
        )
        for name, values in choices.items()
    }
    picture = ipywidgets.Image(format="png", layout={"max_width": "50em"})
    for control in controls.values():
        control.observe(redraw, "value")
    redraw()
    box = ipywidgets.VBox([*controls.values(), picture])
    view = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
    note = "*Run this cell in JupyterLab to get the sliders.*"
    display({"application/vnd.jupyter.widget-view+json": view, "text/markdown": note}, raw=True)


def _lay_out(drawing: Figure) -> Bbox:
    """Lay the figure out once, and return its bounds in inches, widened where a label sticks out."""
    if engine := drawing.get_layout_engine():
        engine.execute(drawing)
        drawing.set_layout_engine("none")
    return Bbox.union([drawing.bbox_inches, drawing.get_tightbbox().padded(0.02)])


def _render(drawing: Figure, box: Bbox, kind: str) -> bytes:
    undated: dict[str, Any] = {"CreationDate": None} if kind == "pdf" else {"Software": None}
    buffer = io.BytesIO()
    drawing.savefig(buffer, format=kind, dpi=PNG_DPI, bbox_inches=box, metadata=undated)
    return buffer.getvalue()
