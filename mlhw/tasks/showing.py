"""Inputs and results as a student would type them."""

import numpy as np

from .task import Case


def show(name: str, value: object) -> str:
    """An indented assignment. A long array loses its middle, and a huge one shows only its shape."""
    prefix = f"    {name} = "
    if isinstance(value, np.random.Generator):
        return f"{prefix}np.random.default_rng({getattr(value.bit_generator.seed_seq, 'entropy', 0)})"
    if callable(value):
        return f"{prefix}{value}"
    array = np.asarray(value)
    if array.size > 370:
        return f"{prefix}...  # an array of shape {array.shape}"
    opening, closing = ("np.array(", ")") if array.ndim else ("", "")
    text = np.array2string(
        array,
        max_line_width=100,
        prefix=prefix + opening,
        separator=", ",
        threshold=200,
        formatter={"float_kind": lambda number: repr(float(f"{number:.6g}"))},
    )
    return prefix + opening + text + closing


def show_case(case: Case) -> str:
    return "\n".join(show(name, value) for name, value in case.items())
