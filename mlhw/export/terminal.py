"""What a terminal shows of a text with colours, carriage returns and erase codes, as progress bars print."""

import re

ESCAPE = re.compile(r"\x1b(?:\[(?P<count>[0-?]*)[ -/]*(?P<command>[@-~])|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])")
# Data in the wrong encoding are full of these, and a browser shows none of them.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
MOVES_CURSOR = re.compile(r"\r(?!\n)|\x08|\x1b\[\d*[A-GJK]")
STROKE = re.compile(rf"{ESCAPE.pattern}|[\r\n\x08]|(?P<text>[^\r\n\x08\x1b]+)")


def on_screen(text: str) -> str:
    """The plain text that is left when all of `text` has been printed."""
    lines, row, column = [""], 0, 0
    for stroke in STROKE.finditer(text):
        line = lines[row]
        count = int(digits) if (digits := (stroke["count"] or "")[:3]).isdigit() else 0
        steps = max(count, 1)
        match "text" if stroke["text"] else stroke["command"] or stroke[0]:
            case "text":
                typed = CONTROLS.sub("", stroke["text"])
                lines[row] = line[:column].ljust(column) + typed + line[column + len(typed) :]
                column += len(typed)
            case "\x08" if column:  # Jupyter's backspace also deletes
                lines[row], column = line[: column - 1] + line[column:], column - 1
            case "\r":
                column = 0
            case "\n" | "E":
                row, column = row + steps, 0
            case "F":
                row, column = max(row - steps, 0), 0
            case "A":
                row = max(row - steps, 0)
            case "B":
                row += steps
            case "C":
                column += steps
            case "D":
                column = max(column - steps, 0)
            case "G":
                column = steps - 1
            case "K":  # erases the line: 0 from the cursor on, 1 up to the cursor, 2 all of it
                lines[row] = {0: line[:column], 1: line[column + 1 :].rjust(len(line))}.get(count, "")
            case "J" if count == 0:  # erases from the cursor to the end of the screen
                lines[row:] = [line[:column]]
        lines += [""] * (row + 1 - len(lines))
    return "\n".join(lines)
