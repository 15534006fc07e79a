"""Functions that have passed, saved with all that they use, for the notebooks that follow."""

import functools
import io
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import cloudpickle

from ..export.files import write_atomically

Function = Callable[..., Any]


class Cache:
    """Git and nbgrader leave `__pycache__` behind. Our own runs name an empty folder to use instead."""

    def __init__(self, notebooks: Path) -> None:
        self._folder = Path(os.environ.get("MLHW_FUNCTIONS") or notebooks / "__pycache__" / "mlhw")

    def save(self, name: str, pickled: bytes) -> None:
        with suppress(OSError):
            write_atomically({self._path(name): pickled})

    def forget(self, name: str) -> None:
        with suppress(OSError):
            self._path(name).unlink()

    def load(self, name: str) -> Function | None:
        try:
            return pickle.loads(self._path(name).read_bytes())
        except Exception:  # loading can raise anything, as when a package that the function uses has changed
            return None

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.{sys.implementation.cache_tag}.pickle"  # code suits one version of Python


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, functools._lru_cache_wrapper):  # it would be stored by name, which means nothing elsewhere
            return functools.cache, (value.__wrapped__,)
        return super().reducer_override(value)


def snapshot(function: Function, notebooks: Path) -> bytes:
    """The function as it is now, with its helpers, its variables, and the modules that lie beside the notebooks."""
    for module in list(sys.modules.values()):
        if (file := getattr(module, "__dict__", {}).get("__file__")) and Path(file).parent == notebooks:
            cloudpickle.register_pickle_by_value(module)
    _Pickler(pickled := io.BytesIO()).dump(function)
    return pickled.getvalue()
