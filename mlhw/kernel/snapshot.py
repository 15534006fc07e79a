"""A function as it is at one moment, with all that it uses, in a form that another process can load."""

import functools
import io
import marshal
from collections.abc import Callable
from types import CodeType
from typing import Any

import cloudpickle

Function = Callable[..., Any]
Namespace = dict[str, Any]


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, functools._lru_cache_wrapper):  # it would be stored by name, which means nothing elsewhere
            return functools.cache, (value.__wrapped__,)
        if isinstance(value, CodeType):  # cloudpickle may drop the file's name, which a verdict needs to quote a line
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def snapshot(function: Function, namespace: Namespace, instead: Namespace) -> bytes:
    """The pickled function, which sees the values in `instead` in place of those in its `namespace`."""
    actual = namespace.copy()
    namespace.update(instead)
    try:
        _Pickler(file := io.BytesIO()).dump(function)
    finally:
        namespace.update(actual)
        for name in instead.keys() - actual.keys():
            del namespace[name]
    return file.getvalue()
