"""`python -m mlhw`, which needs nothing on PATH."""

from .cli import app

app(prog_name="mlhw")
