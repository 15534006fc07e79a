import pandas as pd

from helpers import experiments as ex


def test_each_run_is_stacked_under_its_own_seed():
    def double(seed):
        return pd.DataFrame({"value": [2 * seed]})

    assert ex.over_seeds(double, [3, 5]).to_dict("index") == {0: {"value": 6, "seed": 3}, 1: {"value": 10, "seed": 5}}
    assert ex.over_seeds(double).seed.tolist() == list(range(30))
