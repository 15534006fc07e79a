"""Refuse a settings cell that makes no sense, before anything is computed from it."""

import math
from collections.abc import Callable, Collection
from numbers import Integral, Real
from typing import Any

MOST_VALUES = 200
POWERS = "In Python a power is written 10**-2, and 10^-2 means something else."

_NON_NEGATIVE = "a number, 0 or more", Real, lambda value: 0 <= value < math.inf
_RULES: dict[str, tuple[str, type, Callable[[Any], bool]]] = {
    "seed": ("a whole number, 0 or more", Integral, lambda value: value >= 0),
    "points": ("a whole number from 40 to 5,000", Integral, lambda value: 40 <= value <= 5000),
    "lam": _NON_NEGATIVE,
    "lams": _NON_NEGATIVE,
    "alphas": _NON_NEGATIVE,
    "sigmas": ("a number above 0", Real, lambda value: 0 < value < math.inf),
    "ks": ("a whole number from 1 to 999", Integral, lambda value: 1 <= value <= 999),
}
_LISTS = {"lams", "alphas", "sigmas", "ks"}


def check_settings(**settings: Any) -> None:
    for name, setting in settings.items():
        wanted, kind, allowed = _RULES[name]
        if name in _LISTS and not _is_list(setting):
            raise ValueError(f"{name} must be a list of 1 to {MOST_VALUES} values, such as [1, 3], not {setting!r}.")
        for value in setting if name in _LISTS else [setting]:
            if not (isinstance(value, kind) and allowed(value)):
                subject = f"Each value in {name}" if name in _LISTS else name
                hint = f" {POWERS}" if name in _LISTS and isinstance(value, int) and value < 0 else ""
                raise ValueError(f"{subject} must be {wanted}, not {value!r}. Change it where it is set.{hint}")


def _is_list(setting: Any) -> bool:
    return isinstance(setting, Collection) and not isinstance(setting, str) and 0 < len(setting) <= MOST_VALUES
