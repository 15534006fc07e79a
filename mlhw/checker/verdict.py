"""What a check finds."""

import sys
import textwrap
from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Verdict:
    """It displays as its message, and is true if the work passed. `slips` holds the mistakes that it names."""

    passed: bool
    message: str
    slips: tuple[str, ...] = ()
    written: bool = True
    borrowed: bool = False  # from our solution, so it has not passed

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def __str__(self) -> str:
        """The message, with an escape for each character that standard output cannot print."""
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        return self.message.encode(encoding, "backslashreplace").decode(encoding)


def unwritten(name: str) -> Verdict:
    advice = "Replace `raise NotImplementedError` with your code, run it, and check again."
    return Verdict(False, wrap(f"… {name} is not written yet. {advice}"), written=False)


def wrap(text: str) -> str:
    return textwrap.fill(text, 80)  # a narrow notebook breaks longer lines in mid-word
