"""Another name for `mlhw.export`."""

from mlhw.export import *  # noqa: F403
from mlhw.export import __all__ as __all__
