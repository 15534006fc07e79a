import pytest
from jupyter_client.manager import run_kernel

from helpers.notebook import progress

SLOW_LOOP = """
import time
from helpers.notebook import progress
for _ in progress(range(3)):
    time.sleep(0.6)
"""


def test_the_items_pass_through():
    assert list(progress(letter for letter in "abc")) == ["a", "b", "c"]


@pytest.mark.slow
def test_a_reader_sees_a_line_that_is_wiped_and_a_build_gets_no_output():
    def shown(kernel, watched):
        messages = []
        kernel.execute_interactive(SLOW_LOOP, allow_stdin=watched, output_hook=messages.append, timeout=120)
        return [each["content"]["data"]["text/plain"] for each in messages if "data" in each["content"]]

    with run_kernel() as kernel:
        assert shown(kernel, watched=False) == []
        assert shown(kernel, watched=True)[-3:] == ["Working: 1 of 3 done", "Working: 2 of 3 done", ""]
