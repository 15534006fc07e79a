"""Figures that follow sliders."""

import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from IPython.display import Image, display
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont, ImageOps

from .figures import lay_out, render

LABELS = {"lam": "λ", "alpha": "α", "sigma": "σ", "k": "K"}
HEADING_PIXELS = 26
NOTE = "If the sliders are missing or do nothing, run all the cells above first, and then this one."
# A saved slider outlives its kernel, and JupyterLab then shows an error where it stood. The note says what to do.
HIDE_DEAD_SLIDERS = """<style>
.jp-OutputArea:has(.mlhw-note) .jp-OutputArea-output.jupyter-widgets:not(:has(*)) { display: none }
</style>"""


def sliders(draw: Callable[..., Figure | bytes], start: Mapping[str, Any] | None = None, **choices: Any) -> None:
    """A slider for each of `draw`'s arguments, over the Figure or PNG that it returns for their values.

    A slider begins at its value in `start`, or else in the middle. The picture is an ordinary output, so it is saved,
    and it is headed by the values that it shows.
    """
    import ipywidgets  # slow to import, and only some notebooks need it

    def slider(name: str, values: Sequence[Any]) -> ipywidgets.SelectionSlider:
        return ipywidgets.SelectionSlider(
            options=[(_written(value), value) for value in values],
            value=(start or {}).get(name, values[len(values) // 2]),
            description=LABELS.get(name, name),
            layout={"width": "36em", "max_width": "95%"},
        )

    def picture() -> Image:
        drawing = draw(**{name: control.value for name, control in controls.items()})
        png = drawing if isinstance(drawing, bytes) else render(drawing, lay_out(drawing), "png")
        values = ",  ".join(f"{control.description} = {_written(control.value)}" for control in controls.values())
        return Image(_with_heading(png, values), format="png")

    controls = {name: slider(name, list(values)) for name, values in choices.items()}
    view = {"version_major": 2, "version_minor": 0, "model_id": ipywidgets.VBox(list(controls.values())).model_id}
    display({"application/vnd.jupyter.widget-view+json": view, "text/markdown": "*The sliders appear here.*"}, raw=True)
    shown = display(picture(), display_id=True)
    for control in controls.values():
        control.observe(lambda _: shown.update(picture()), "value")
    html = f'{HIDE_DEAD_SLIDERS}<p class="mlhw-note"><em>{NOTE}</em></p>'
    display({"text/html": html, "text/markdown": f"*{NOTE}*"}, raw=True)


def _written(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def _with_heading(png: bytes, text: str) -> bytes:
    picture = ImageOps.expand(Pillow.open(io.BytesIO(png)).convert("RGB"), (0, HEADING_PIXELS, 0, 0), "white")
    font = ImageFont.truetype(str(findfont(FontProperties())), 17)
    ImageDraw.Draw(picture).text((picture.width / 2, HEADING_PIXELS / 2), text, "black", font, anchor="mm")
    picture.save(headed := io.BytesIO(), "png", compress_level=1)
    return headed.getvalue()
