import pandas as pd
import pytest

from mlhw.study import plan_study
from mlhw.tables import load_table


@pytest.fixture
def planned(tmp_path):
    def make(columns, test=None, keep=()):
        pd.DataFrame(columns).to_csv(tmp_path / "t.csv", index=False)
        if test:
            pd.DataFrame(test).to_csv(tmp_path / "test.csv", index=False)
        table = load_table(tmp_path / "t.csv", "y", test=test and tmp_path / "test.csv")
        return table, plan_study(table, "t.csv", keep=keep)

    return make
