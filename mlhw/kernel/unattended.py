"""Our own runs import this first. Nobody is there to answer Colab's dialogues, and `exit()` must end only its cell."""

import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

from IPython import get_ipython

ANSWERS: dict[str, Any] = {f"{call}.return_value": None for call in ("files.download", "drive.mount")}
ANSWERS["files.upload.return_value"] = {}

sys.modules["google"] = import_module("google") if find_spec("google") else ModuleType("google")
sys.modules["google.colab"] = vars(sys.modules["google"])["colab"] = MagicMock(**ANSWERS)
get_ipython().ask_exit = lambda: None
