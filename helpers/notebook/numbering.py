"""Numbers for the figures and tables that a reader adds without one."""

import re
from itertools import count, product
from string import ascii_lowercase

from IPython import get_ipython

_last_typed: dict[str, str] = {}
_given: dict[tuple[str, str], tuple[object, int]] = {}  # (kind, number): the cell that showed it, and on which run


def captioned(kind: str, number: str | None, caption: str | None) -> str:
    """A caption such as "**Figure 2.3.** Text". With no number, the one after Figure 2.3 is Figure 2.3a."""
    if caption is None and not re.fullmatch(r"[\d.]+[a-z]*", str(number)):
        number, caption = None, number  # as in figure(drawing, "A caption.")
    if number is None:
        number = _unused_number(kind)
    else:
        _last_typed[kind] = str(number)
    return f"**{kind} {number}.** {caption or ''}".strip()


def _unused_number(kind: str) -> str:
    """A cell that is run again gets the numbers that it had before."""
    cell, run = _running_cell()
    earlier = [n for (k, n), (c, r) in _given.items() if cell and (k, c) == (kind, cell) and r != run]
    if kind in _last_typed:
        suffixes = ("".join(letters) for size in count(1) for letters in product(ascii_lowercase, repeat=size))
        candidates = (_last_typed[kind] + suffix for suffix in suffixes)
    else:
        candidates = (str(number) for number in count(1))
    number = earlier[0] if earlier else next(n for n in candidates if (kind, n) not in _given)
    _given[kind, number] = cell, run
    return number


def _running_cell() -> tuple[object, int]:
    """The id that Jupyter sends with a cell, if any, and the number of this run."""
    shell = get_ipython()
    request = getattr(shell, "parent_header", {})
    return request.get("metadata", {}).get("cellId"), getattr(shell, "execution_count", 0)
