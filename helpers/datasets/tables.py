"""Another name for `mlhw.tables`."""

from mlhw.tables import *  # noqa: F403
from mlhw.tables import __all__ as __all__
