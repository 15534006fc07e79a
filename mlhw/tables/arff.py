"""Read Weka's ARFF format."""

import csv
import html
import re
from io import StringIO
from typing import Any

import pandas as pd
from scipy.io.arff import ArffError, loadarff

from .limits import check_shape
from .records import Records, Request
from .words import UNKNOWN, distinct, find, fold, tidy

QUOTED = re.compile(r"""'(\\.|[^'\\])*'|"(\\.|[^"\\])*\"""")


def is_arff(head: list[str]) -> bool:
    first = next((line.strip() for line in head if line.strip()[:1] not in ("", "%")), "")
    return bool(re.match(r"@relation\s", first, re.IGNORECASE))


def read_arff(lines: list[str], request: Request) -> Records:
    if not request.header:
        raise ValueError("An ARFF file names its columns, so leave out --no-header.")
    lines = [line.strip() for line in lines]
    rows = _data_rows(lines)
    # SciPy keeps categories as ASCII, so other letters travel as character references.
    text = "\n".join(lines).replace("&", "&amp;").encode("ascii", "xmlcharrefreplace").decode()
    try:
        data, attributes = loadarff(StringIO(text))
    except (ArffError, ValueError, NotImplementedError, IndexError, csv.Error) as error:
        raise ValueError(f"The ARFF file cannot be read ({html.unescape(str(error))}). Save it as CSV.") from error

    notes: list[str] = []
    header = [tidy(html.unescape(name)) for name in attributes.names()]
    label = header[find(request.label, header, "column")]
    columns, nominal = dict[str, Any](), set()
    for name, key, kind in zip(distinct(header, notes), attributes.names(), attributes.types(), strict=True):
        if kind == "nominal":
            nominal.add(name)
            columns[name] = [html.unescape(value.decode()) for value in data[key]]
        else:
            columns[name] = data[key] if kind == "numeric" else data[key].astype(str)
    cells = pd.DataFrame(columns, index=rows)
    is_kept = [not request.labelled or fold(cell) not in UNKNOWN for cell in cells[label]]
    if not any(is_kept):
        raise ValueError(f"Column {label!r} holds no labels.")
    return Records(
        cells[is_kept], label, point_is_decimal=True, nominal=nominal, unlabelled_rows=is_kept.count(False), notes=notes
    )


def _data_rows(lines: list[str]) -> list[int]:
    """The numbers of the lines that hold rows. SciPy would skip a row's surplus values in silence."""
    start = next((n for n, line in enumerate(lines, start=1) if line.casefold().startswith("@data")), len(lines))
    width = sum(line.casefold().startswith("@attribute") for line in lines[:start])
    rows = {n: line for n, line in enumerate(lines[start:], start=start + 1) if line[:1] not in ("", "%")}
    if not rows:
        raise ValueError("There are no rows below a line @data.")
    check_shape(len(rows), width)
    for number, line in rows.items():
        if line.startswith("{"):
            raise ValueError(f"Row {number} is in ARFF's sparse form. Save the file in the full form, or as CSV.")
        bare = QUOTED.sub("_", line).removesuffix(",")
        if (count := (bare.count(",") or bare.count("\t")) + 1) != width:
            raise ValueError(f"Row {number} has {count} values but there are {width} attributes.")
    return list(rows)
