"""What the notebooks use to show their results."""

from .audits import audit_table
from .figures import figure, sliders
from .sources import course_or_stand_in, provenance
from .text import answer, checked, listing, literal, say, scientific, show_source, table, warn

__all__ = [
    "answer",
    "audit_table",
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
