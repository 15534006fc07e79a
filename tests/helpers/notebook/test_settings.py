import numpy as np
import pytest

from helpers.notebook import check_settings


def test_any_sequence_in_any_order_is_accepted():
    assert check_settings(seed=np.int64(3), points=40, lams=(1, 0, 1), ks=range(1, 4), sigmas=np.ones(2), lam=0) is None


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"seed": -1}, "seed must be a whole number, 0 or more, not -1"),
        ({"seed": "1"}, "not '1'"),
        ({"points": 10}, "from 40 to 5,000"),
        ({"lams": 0.1}, "lams must be a list"),
        ({"lams": []}, "lams must be a list"),
        ({"lams": [1, np.nan]}, "Each value in lams"),
        ({"lam": [0.1]}, "lam must be a number"),
        ({"sigmas": [0]}, "above 0"),
        ({"ks": [1.5]}, "whole number"),
    ],
)
def test_a_senseless_setting_is_named(setting, message):
    with pytest.raises(ValueError, match=message):
        check_settings(**setting)


def test_a_power_written_with_a_caret_is_explained():
    with pytest.raises(ValueError, match=r"not -12\. .* written 10\*\*-2"):
        check_settings(lams=[10 ^ -2, 1])
