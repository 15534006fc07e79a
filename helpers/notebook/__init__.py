"""What the notebooks use to show their results."""

from .figures import figure, sliders
from .sources import course_or_stand_in, provenance
from .text import answer, checked, listing, literal, say, scientific, show_source, table, warn

__all__ = [
    "answer",
    "checked",
    "course_or_stand_in",
    "figure",
    "listing",
    "literal",
    "provenance",
    "say",
    "scientific",
    "show_source",
    "sliders",
    "table",
    "warn",
]
