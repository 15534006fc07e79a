import subprocess
import sys

import pytest
from nbformat import v4, write


@pytest.mark.slow
def test_a_command_does_not_load_the_slow_parser_that_comes_with_jupyterlab(tmp_path):
    write(v4.new_notebook(cells=[v4.new_markdown_cell("# One")]), tmp_path / "one.ipynb")
    command = [sys.executable, "-X", "importtime", "-c", "from mlhw.cli import app; app()"]
    arguments = ["report", "one.ipynb", "--no-execute", "-o", "one.pdf"]
    imports = subprocess.run([*command, *arguments], cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert " jsonschema\n" in imports and " lark\n" not in imports
