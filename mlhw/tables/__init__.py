"""From a user's CSV, workbook, ARFF or .mat file to a clean, typed table. The rules are in docs/tables.md.

`files` picks the reader that turns a file into `Records`; `features` and `labels` give its
columns their types; `table` joins the steps.
"""

from .table import Account, Table, load_table, read_table

__all__ = ["Account", "Table", "load_table", "read_table"]
