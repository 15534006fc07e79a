"""What the notebooks use to show their results."""

from .cautions import plain_warnings
from .controls import sliders
from .figures import figure
from .settings import check_settings
from .sources import course_or_stand_in, provenance
from .tables import table
from .text import answer, checked, listing, literal, say, show_source, warn
from .wording import change, ranking

__all__ = [
    "answer",
    "change",
    "check_settings",
    "checked",
    "course_or_stand_in",
    "figure",
    "listing",
    "literal",
    "plain_warnings",
    "provenance",
    "ranking",
    "say",
    "show_source",
    "sliders",
    "table",
    "warn",
]
