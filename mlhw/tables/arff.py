"""Read Weka's ARFF format."""

import csv
import re
from io import StringIO
from typing import Any
from urllib.parse import quote, unquote

import pandas as pd
from scipy.io.arff import ArffError, loadarff

from .limits import check_shape
from .records import Records, Request
from .words import UNKNOWN, distinct, find, fold, tidy

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
VALUE = re.compile(rf"(?:^\s*|\s*,\s*|\s*\t\s*)({QUOTED}|[^,\t]*?)(?=\s*,|\s*\t|\s*$)")
PLAIN_ROW = re.compile(r"[\w.,?+-]*", re.ASCII)


def is_arff(head: list[str]) -> bool:
    first = next((line.strip() for line in head if line.strip()[:1] not in ("", "%")), "")
    return bool(re.match(r"@relation\s", first, re.IGNORECASE))


def read_arff(lines: list[str], request: Request) -> Records:
    if not request.header:
        raise ValueError("An ARFF file names its columns, so leave out --no-header.")
    lines = [line.strip() for line in lines]
    rows = _data_rows(lines)
    # SciPy knows only some of the ways to quote, so it gets numbered columns, and values that need no quotes.
    declared = [found for line in lines[: min(rows) - 1] if (found := ATTRIBUTE.fullmatch(line))]
    head = [f"@attribute column{j + 1} {_plain_type(found[2])}" for j, found in enumerate(declared)]
    text = "\n".join(["@relation table", *head, "@data", *rows.values()])
    try:
        data, attributes = loadarff(StringIO(text))
    except (ArffError, ValueError, NotImplementedError, IndexError, csv.Error) as error:
        raise ValueError(f"The ARFF file cannot be read ({unquote(str(error))}). Save it as CSV.") from error

    notes: list[str] = []
    header = [tidy(_unquoted(found[1])) for found in declared]
    label = header[find(request.label, header, "column")]
    columns, nominal = dict[str, Any](), set()
    for name, key, kind in zip(distinct(header, notes), attributes.names(), attributes.types(), strict=True):
        if kind == "nominal":
            nominal.add(name)
            columns[name] = [unquote(value.decode()) for value in data[key]]
        else:
            columns[name] = data[key] if kind == "numeric" else data[key].astype(str)
    cells = pd.DataFrame(columns, index=list(rows))
    is_kept = [not request.labelled or fold(cell) not in UNKNOWN for cell in cells[label]]
    if not any(is_kept):
        raise ValueError(f"Column {label!r} holds no labels.")
    return Records(
        cells[is_kept], label, point_is_decimal=True, nominal=nominal, unlabelled_rows=is_kept.count(False), notes=notes
    )


def _data_rows(lines: list[str]) -> dict[int, str]:
    """The rows, by the numbers of their lines. SciPy would skip a row's surplus values in silence."""
    start = next((n for n, line in enumerate(lines, start=1) if line.casefold().startswith("@data")), len(lines))
    width = sum(line.casefold().startswith("@attribute") for line in lines[:start])
    rows = {n: line for n, line in enumerate(lines[start:], start=start + 1) if line[:1] not in ("", "%")}
    if not rows:
        raise ValueError("There are no rows below a line @data.")
    check_shape(len(rows), width)
    for number, line in rows.items():
        if line.startswith("{"):
            raise ValueError(f"Row {number} is in ARFF's sparse form. Save the file in the full form, or as CSV.")
        values = _plain_values(line.removesuffix(","))
        if len(values) != width:
            raise ValueError(f"Row {number} has {len(values)} values but there are {width} attributes.")
        rows[number] = ",".join(values)
    return rows


def _unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if re.fullmatch(QUOTED, text) else text


def _plain_values(text: str) -> list[str]:
    """Commas, quotation marks and letters outside ASCII travel as they do in a web address."""
    if PLAIN_ROW.fullmatch(text):
        return text.split(",")
    return [quote(_unquoted(value), safe=" ?:/+") for value in VALUE.findall(text)]


def _plain_type(declared: str) -> str:
    listed = re.match(r"\{(.*)\}", declared)
    return f"{{{','.join(_plain_values(listed[1]))}}}" if listed else declared
