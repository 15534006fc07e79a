"""Another name for `mlhw.study`."""

from mlhw.study import *  # noqa: F403
from mlhw.study import __all__ as __all__
