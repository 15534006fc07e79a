"""What the notebooks use to show their results."""

from .audits import audit_table
from .controls import sliders
from .figures import figure
from .settings import check_settings
from .sources import course_or_stand_in, provenance
from .tables import table
from .text import answer, checked, listing, literal, say, scientific, show_source, warn

__all__ = [
    "answer",
    "audit_table",
    "check_settings",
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
