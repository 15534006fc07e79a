"""The two lists of telling words that the spam chapter shows for each model."""

import pandas as pd

from .text import literal


def side_by_side(largest: pd.Series, smallest: pd.Series) -> pd.DataFrame:
    """Two lists of values, each indexed by its features' names, as one table."""
    sides = {"Largest": largest, "Smallest": smallest}
    columns = [side.rename(literal).rename_axis(title).reset_index(name="Value") for title, side in sides.items()]
    return pd.concat(columns, axis=1)
