"""Phrases whose verbs and rankings are computed, so that a sentence stays true on other data."""

from collections.abc import Mapping
from itertools import groupby

from .text import listing


def change(before: float, after: float, form: str = ".0%") -> str:
    """As in "rises from 84% to 87%". Values that print alike count as equal."""
    first, last = format(before, form), format(after, form)
    if first == last:
        return f"stays at {first}"
    return f"{'rises' if after > before else 'falls'} from {first} to {last}"


def ranking(scores: Mapping[str, float], form: str = ".0%", lowest_first: bool = False) -> str:
    """As in "A (90%), then B and C (both 80%)". Scores that print alike share a place."""
    names = sorted(scores, key=lambda name: scores[name], reverse=not lowest_first)
    places = []
    for score, group in groupby(names, lambda name: format(scores[name], form)):
        tied = list(group)
        quantifier = {1: "", 2: "both "}.get(len(tied), "all ")
        places.append(f"{listing(tied, str)} ({quantifier}{score})")
    return ", then ".join(places)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
