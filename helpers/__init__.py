"""The classifiers, data and closed forms behind the notebooks, as listed in `api.py`.

They load on first use, so that the `mlhw` command does not wait for NumPy, SciPy and pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    if name == "__all__" or (not name.startswith("_") and name in __dir__()):
        return getattr(import_module(".api", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(import_module(".api", __name__).__all__)
