"""`my`, `check` and `solution`: what runs in a student's kernel."""

import sys

# As in `mlhw.cli`: nbformat would spend seconds on this parser, in each of a student's kernels.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
