"""Another name for `mlhw.cli`."""

from mlhw.cli import app as app
